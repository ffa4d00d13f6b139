package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The host back end, when the system has no more to give. */
@Timeout(180)
class HostShortageTest {
    /** Runs a job with ever more address space to spare, until that is enough. */
    static final class Squeezed {
        private static final int WIDE = 4_000_000;

        @SuppressWarnings("try")
        public static void main(String[] arguments) throws Exception {
            try (Device device = Device.open(); Scope scope = Scope.open()) {
                DoubleSupplier job = job(device, System.getProperty("job"));
                double expected = job.getAsDouble();
                int shortages = 0;
                for (long spare = 12 << 20; ; spare += 6 << 20) {
                    device.trim();
                    limitAddressSpace(Long.toString(ChildJvm.status("VmSize") + spare));
                    try {
                        System.out.println(job.getAsDouble() - expected + (shortages > 0 ? " off, short" : " off"));
                        return;
                    } catch (OutOfDeviceMemoryException e) {
                        shortages++;
                    } finally {
                        limitAddressSpace("unlimited");
                    }
                }
            }
        }

        private static DoubleSupplier job(Device device, String name) {
            int[] ids = IntStream.range(0, 2000).map(i -> i * 1999).toArray();
            SparseMatrix wide = SparseMatrix.oneHot(device, Precision.DOUBLE, ids, WIDE);
            SparseMatrix column = SparseMatrix.oneHot(device, Precision.DOUBLE, new int[ids.length], 1);
            DenseMatrix ones = DenseMatrix.filled(device, Precision.DOUBLE, WIDE, 1, 1);
            DenseMatrix square = DenseMatrix.normal(device, Precision.DOUBLE, 1500, 1500, 0, 1, 1);
            // All the matrices stay reachable, so that a collection makes no room.
            Map<String, DoubleSupplier> jobs = Map.of(
                "product", () -> column.times(column.transpose()).times(wide).sum(),
                "gramTimes", () -> wide.gramTimes(ones).sum(),
                "transpose", () -> wide.transpose().plus(wide.transpose()).sum(),
                "solve", () -> Math.round(square.solve(square.times(square).rowSums()).sum()));
            return () -> {
                double[] result = new double[1];
                Scope.run(() -> result[0] = jobs.get(name).getAsDouble());
                return result[0];
            };
        }

        private static void limitAddressSpace(String bytes) throws IOException, InterruptedException {
            String self = Long.toString(ProcessHandle.current().pid());
            assertEquals(0, new ProcessBuilder("prlimit", "--pid", self, "--as=" + bytes + ":").start().waitFor());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"product", "gramTimes", "transpose", "solve"})
    void aShortageIsAnExceptionAndSpoilsNothing(String job) throws Exception {
        assertEquals(List.of("0.0 off, short"), ChildJvm.run(Squeezed.class.getName(), "-Djob=" + job,
            "-Dferrule.backend=host", "-Xmx64m", "-XX:+UseSerialGC", "-Xint"));
    }
}
