package dev.ferrule;

import static dev.ferrule.DeviceFixture.assertMentions;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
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

    @ParameterizedTest
    @ValueSource(strings = {"1.5g", "99999999999g"})
    void anUnreadableLimitIsRefused(String limit) throws Exception {
        assertMentions(under(limit).get(0), "InvalidArgumentException", "ferrule.memory.limit", limit);
    }
}
