package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledIfEnvironmentVariable;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FullDeviceTest {
    static final class Filling {
        private static final int VALUES = 5_000_000;
        private static final Pattern FIGURES =
            Pattern.compile("(\\d+) bytes requested, with (\\d+) live, (\\d+) cached and (\\d+) free");

        public static void main(String[] arguments) {
            Device device = Device.open();
            CudaSupportFunctions math = CudaSupportFunctions.of(Precision.SINGLE);
            DenseMatrix unit = DenseMatrix.identity(device, Precision.DOUBLE, 600);
            // No transfer has run, so the download below also has to set up its staging with the device full.
            DenseMatrix threes = DenseMatrix.filled(device, Precision.SINGLE, VALUES, 1, 3);
            DevicePointer floats = device.allocate((long) Float.BYTES * VALUES);
            device.clear(floats, floats.bytes());
            Deque<DevicePointer> blocks = new ArrayDeque<>();
            String message = "";
            for (long bytes = 1L << 36; bytes >= 1024; ) {
                try {
                    blocks.add(device.allocate(bytes));
                } catch (OutOfDeviceMemoryException e) {
                    message = e.getMessage();
                    bytes /= 2;
                }
            }
            MemoryUsage full = device.memory();
            Matcher figures = FIGURES.matcher(message);
            assertTrue(figures.find(), message);
            assertEquals(List.of("1024", "" + full.liveBytes()), List.of(figures.group(1), figures.group(2)));
            assertTrue(Long.parseLong(figures.group(4)) < full.totalBytes() / 100, message);
            System.out.println(message + " (of " + full.totalBytes() + ")");

            double[] values = new double[VALUES];
            Arrays.fill(values, 1);
            math.deviceToHost(device, floats, values, true);
            assertArrayEquals(new double[VALUES], values);
            assertTrue(Arrays.stream(threes.toArray()).allMatch(value -> value == 3));
            assertThrows(OutOfDeviceMemoryException.class, () -> unit.times(unit));
            // A library that starts now finds no room for itself either.
            assertWorksOrLacksMemory(() -> unit.solve(unit, unit));
            assertWorksOrLacksMemory(() -> math.cublasdot(device, VALUES, floats, 1, floats, 1));
            assertEquals(full.liveBytes(), device.memory().liveBytes());

            blocks.remove().close();
            assertEquals(600, unit.times(unit).solve(unit).sum());
            assertEquals(0, math.cublasdot(device, VALUES, floats, 1, floats, 1));
        }

        private static void assertWorksOrLacksMemory(Runnable call) {
            try {
                call.run();
            } catch (OutOfDeviceMemoryException e) {
                System.out.println(e.getMessage());
            }
        }
    }

    @Test
    @DisabledIfEnvironmentVariable(named = "FERRULE_FILL_GPU", matches = "1")
    void workGoesOnAfterTheLimitIsReached() throws Exception {
        System.out.println(ChildJvm.run(Filling.class.getName(), "-Dferrule.memory.limit=400m"));
    }

    @Test
    @EnabledIfEnvironmentVariable(named = "FERRULE_FILL_GPU", matches = "1", disabledReason = "needs a GPU to itself")
    void workGoesOnAfterTheGpuIsFull() throws Exception {
        System.out.println(ChildJvm.run(Filling.class.getName(), "-Dferrule.backend=cuda"));
    }
}
