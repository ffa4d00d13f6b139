package dev.ferrule;

import static dev.ferrule.DeviceFixture.assertMentions;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MemoryLimitTest {
    static final class Greedy {
        public static void main(String[] arguments) {
            try (Device device = Device.open()) {
                System.out.println(device.memory().totalBytes());
                device.allocate(3 << 20).close();
                try (DevicePointer held = device.allocate(2 << 20)) {
                    device.allocate(held.bytes()).close();
                }
            } catch (FerruleException e) {
                System.out.println(e.getClass().getSimpleName() + " " + e.getMessage());
            }
        }
    }

    private static List<String> under(String limit) throws Exception {
        return ChildJvm.run(Greedy.class.getName(), "-Dferrule.memory.limit=" + limit);
    }

    @ParameterizedTest
    @ValueSource(strings = {"3m", "3072K", " 3145728"})
    void theLimitIsTheDevicesSize(String limit) throws Exception {
        List<String> lines = under(limit);
        assertEquals("3145728", lines.get(0));
        assertMentions(lines.get(1), "OutOfDeviceMemoryException", "2097152 bytes requested", "2097152 live",
            "1048576 free");
    }

    /** No block has the size of an earlier one. It prints the most that was held, and how far the process grew. */
    static final class Churning {
        public static void main(String[] arguments) throws IOException {
            try (Device device = Device.open()) {
                DenseMatrix.filled(device, Precision.DOUBLE, 1, 1, 1).close();
                long before = ChildJvm.status("VmHWM");
                long most = 0;
                for (int rows = 2000; rows < 2060; rows++) {
                    try (DenseMatrix matrix = DenseMatrix.filled(device, Precision.DOUBLE, rows, 1000, 1)) {
                        most = Math.max(most, matrix.device().memory().liveBytes() + device.memory().cachedBytes());
                    }
                }
                System.out.println(most + "\n" + (ChildJvm.status("VmHWM") - before));
            }
        }
    }

    @Test
    void theLimitCoversWhatIsCached() throws Exception {
        List<String> lines = ChildJvm.run(Churning.class.getName(), "-Dferrule.memory.limit=64m");
        assertTrue(Long.parseLong(lines.get(0)) <= 64 << 20, lines.toString());
        assertTrue(Long.parseLong(lines.get(1)) <= 80 << 20, lines.toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.5g", "99999999999g"})
    void anUnreadableLimitIsRefused(String limit) throws Exception {
        assertMentions(under(limit).get(0), "InvalidArgumentException", "ferrule.memory.limit", limit);
    }
}
