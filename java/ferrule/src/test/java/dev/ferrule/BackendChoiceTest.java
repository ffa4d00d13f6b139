package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class BackendChoiceTest extends DeviceFixture {
    /** Runs in a JVM of its own, since the choice is made once. */
    static final class Probe {
        public static void main(String[] args) {
            try (Device device = Device.open()) {
                System.out.println(device.backend());
            } catch (FerruleException e) {
                System.out.println(e.getClass().getSimpleName() + ": " + e.getMessage());
            }
            System.out.println("available: " + Device.isGpuAvailable());
        }
    }

    private static List<String> probe(String backend) throws IOException, InterruptedException {
        return ChildJvm.run(Probe.class.getName(), "-Dferrule.backend=" + backend);
    }

    @Test
    void aDeviceTellsWhatItIs() {
        assertEquals(Device.isGpuAvailable() ? Backend.CUDA : Backend.HOST, device.backend());
        assertEquals(0, device.ordinal());
        assertFalse(device.name().isBlank());
    }

    @Test
    void anOrdinalWithoutADeviceIsRefused() {
        for (int ordinal : new int[] {-1, Device.count()}) {
            assertMentions(assertThrows(InvalidArgumentException.class, () -> Device.open(ordinal)).getMessage(),
                ordinal);
        }
    }

    @Test
    void theHostCanBeForced() throws Exception {
        assertEquals(List.of("HOST", "available: false"), probe("host"));
    }

    @Test
    void aMissingDriverIsNamedInTheFirstLine() throws Exception {
        List<String> lines = probe("cuda");
        assumeFalse(lines.contains("CUDA"), "a GPU is present");
        assertTrue(lines.get(0).matches("UnavailableException: .*libcuda\\.so\\.1.*"), lines.toString());
        assertEquals("available: false", lines.get(lines.size() - 1));
    }

    @Test
    void anUnknownBackEndIsRefused() throws Exception {
        List<String> lines = probe("opencl");
        assertTrue(lines.get(0).startsWith("InvalidArgumentException: "), lines.toString());
        assertMentions(lines.get(0), "ferrule.backend", "opencl", "cuda", "host");
    }
}
