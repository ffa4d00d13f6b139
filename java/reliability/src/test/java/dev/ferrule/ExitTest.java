package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import jcuda.Pointer;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaMemcpyKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A JVM ends with status 0 and prints nothing, whatever is in flight. A crash would print, and a hang times out. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ExitTest {
    static final class Busy {
        private static final int VALUES = 8_000_000;

        /** Each prepares its data, and gives a step that a daemon thread repeats. */
        private static final List<Function<Device, Runnable>> WORK = List.of(
            device -> {
                double[] values = new double[VALUES];
                DenseMatrix x = DenseMatrix.zeros(device, Precision.SINGLE, VALUES, 1);
                return () -> x.set(values).toArray(values);
            },
            device -> {
                Pointer x = new Pointer();
                Pointer host = Pointer.to(new double[VALUES]);
                JCuda.cudaMalloc(x, 8L * VALUES);
                return () -> JCuda.cudaMemcpy(host, x, 8L * VALUES, cudaMemcpyKind.cudaMemcpyDeviceToHost);
            },
            device -> {
                int order = device.backend() == Backend.CUDA ? 4000 : 300;
                DenseMatrix x = DenseMatrix.normal(device, Precision.DOUBLE, order, order, 0, 1, 1);
                return () -> x.solve(x).close();
            },
            device -> {
                SparseMatrix x = SparseMatrix.identity(device, Precision.DOUBLE, 500_000);
                return () -> x.times(x).close();
            },
            device -> {
                // On a GPU this waits longer than the JVM waits for a thread in native code.
                int order = device.backend() == Backend.CUDA ? 6000 : 100;
                DenseMatrix x = DenseMatrix.zeros(device, Precision.DOUBLE, order, order);
                DenseMatrix y = x.copy();
                return () -> {
                    for (int i = 0; i < 100; i++) {
                        x.times(x, y);
                    }
                    device.synchronize();
                };
            });

        public static void main(String[] arguments) throws InterruptedException {
            Abuse.enableJCuda();
            boolean isWarm = Boolean.getBoolean("warm");
            CountDownLatch started = new CountDownLatch(WORK.size());
            List<Runnable> steps = WORK.stream().map(work -> work.apply(Device.open())).toList();
            // Cold threads are still loading NVIDIA's libraries when the end comes.
            if (isWarm) {
                steps.subList(0, steps.size() - 1).forEach(Runnable::run);
            }
            for (Runnable step : steps) {
                Thread daemon = new Thread(() -> {
                    started.countDown();
                    while (true) {
                        step.run();
                    }
                });
                daemon.setDaemon(true);
                daemon.start();
            }
            started.await();
            Thread.sleep(50);
            System.out.println("leaving");
            if (Boolean.getBoolean("exit")) {
                System.exit(0);
            }
        }
    }

    @Test
    void theJvmEndsCleanlyWithWorkInFlight() {
        Abuse.onThreads(4, id -> assertEquals(List.of("leaving"), assertDoesNotThrow(() -> ChildJvm.run(
            Busy.class.getName(), "-Dexit=" + (id % 2 == 0), "-Dwarm=" + (id < 2), "-Dferrule.memory.limit=4g"),
            "case " + id), "case " + id));
    }
}
