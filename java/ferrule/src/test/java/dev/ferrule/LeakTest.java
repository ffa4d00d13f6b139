package dev.ferrule;

import static dev.ferrule.DeviceFixture.assertMentions;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is never closed. */
@Timeout(180)
class LeakTest {
    /** Prints each report, and the methods of this class through which the object was made. */
    static final class Forgetful {
        public static void main(String[] arguments) throws InterruptedException {
            Semaphore reports = new Semaphore(0);
            Logger logger = Logger.getLogger("dev.ferrule");
            logger.setFilter(report -> {
                StackTraceElement[] origin = report.getThrown() == null ? new StackTraceElement[0]
                    : report.getThrown().getStackTrace();
                System.out.println(report.getLevel() + " " + report.getMessage() + Arrays.stream(origin)
                    .filter(frame -> frame.getClassName().contains("Forgetful")).map(StackTraceElement::getMethodName)
                    .toList());
                reports.release();
                return false;
            });
            try (Device device = Device.open()) {
                DevicePointer inner = device.allocate(16).withByteOffset(8);
                DenseMatrix.zeros(device, Precision.SINGLE, 2, 2).close();
                Scope.run(() -> DenseMatrix.zeros(device, Precision.SINGLE, 4, 4));
                for (int round = 0; round < 20; round++) {
                    forget(device);
                }
                do {
                    System.gc();
                    Thread.sleep(10);
                } while (device.memory().liveBytes() > 16 || !reports.tryAcquire(Integer.getInteger("reports")));
                device.upload(new int[] {1, 2}, inner);
                System.out.println("live " + device.memory().liveBytes());
                inner.withByteOffset(-8).close();
            }
            Reference.reachabilityFence(logger);
        }

        private static void forget(Device device) {
            Device.open();
            device.allocate(1000);
            DenseMatrix.zeros(device, Precision.SINGLE, 3, 5);
        }
    }

    @Test
    void itIsFreedAndReportedOnce() throws Exception {
        List<String> lines = ChildJvm.run(Forgetful.class.getName(), "-Dreports=1");
        assertEquals(List.of("live 16"), lines.subList(1, lines.size()));
        assertMentions(lines.get(0), "WARNING", "never closed", "-Dferrule.debug.leaks=true");
    }

    @Test
    void thePropertyReportsEachPlaceOfAllocation() throws Exception {
        List<String> lines = ChildJvm.run(Forgetful.class.getName(), "-Dreports=3", "-Dferrule.debug.leaks=true");
        assertEquals(List.of("WARNING A Device [forget, main]", "WARNING A DevicePointer [forget, main]",
            "WARNING A matrix [forget, main]", "live 16"),
            lines.stream().map(line -> line.replaceAll("was never closed.*\\.", "")).sorted().toList());
    }

    /** Each loop goes through several times the limit. Only the call has the operand that it is working on. */
    static final class Loops {
        public static void main(String[] arguments) {
            Logger.getLogger("").setLevel(java.util.logging.Level.OFF);
            Device device = Device.open();
            System.out.println(switch (System.getProperty("loop")) {
                case "dense" -> flips(device);
                case "scope" -> inScope(device);
                case "threads" -> IntStream.range(0, 4).parallel().mapToDouble(id -> flips(Device.open())).min()
                    .orElseThrow();
                case "sparse" -> transposes(device);
                default -> pointers(device);
            });
        }

        private static double flips(Device device) {
            DenseMatrix x = DenseMatrix.filled(device, Precision.DOUBLE, 512, 512, 7);
            for (int step = 0; step < 200; step++) {
                x = x.times(-0.5).times(2);
            }
            return x.sum() / (512 * 512);
        }

        @SuppressWarnings("try")
        private static double inScope(Device device) {
            try (Scope scope = Scope.open()) {
                return flips(device);
            }
        }

        private static double transposes(Device device) {
            SparseMatrix x = SparseMatrix.identity(device, Precision.DOUBLE, 100_000).times(7);
            for (int step = 0; step < 100; step++) {
                x = x.transpose();
                x.toBool();
            }
            return x.sum() / x.rows();
        }

        private static double pointers(Device device) {
            int[] value = {7};
            for (int step = 0; step < 200; step++) {
                DevicePointer inner = Device.open().allocate(2 << 20).withByteOffset(64);
                device.upload(value, inner);
                device.download(inner, value);
            }
            return value[0];
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"dense", "scope", "threads", "sparse", "pointers"})
    void aLoopThatClosesNothingRunsUnderALimit(String loop) throws Exception {
        assertEquals(List.of("7.0"), ChildJvm.run(Loops.class.getName(), "-Dloop=" + loop, "-Dferrule.memory.limit=64m",
            "-Djava.util.concurrent.ForkJoinPool.common.parallelism=4"));
    }
}
