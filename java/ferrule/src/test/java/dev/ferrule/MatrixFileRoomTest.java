package dev.ferrule;

import static dev.ferrule.DeviceFixture.assertMentions;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a read may take of the heap, of the device and of the host. */
class MatrixFileRoomTest {
    @TempDir
    Path folder;

    /** Reads each file in the way that its name says. Its last line is how far the resident memory rose, in MiB. */
    static final class Reads {
        public static void main(String[] arguments) throws IOException {
            try (Device device = Device.open()) {
                long before = ChildJvm.status("VmHWM");
                for (String name : System.getProperty("files").split("\n")) {
                    try {
                        System.out.println(read(device, Path.of(name)) + " rows");
                    } catch (FerruleException e) {
                        System.out.println(e);
                    }
                }
                System.out.println(ChildJvm.status("VmHWM") - before >> 20);
            }
        }

        private static int read(Device device, Path file) throws IOException {
            String way = file.getFileName().toString().replaceAll("\\d.*", "");
            if (way.equals("heap")) {
                return MatrixMarket.read(file).rows();
            }
            try (DeviceMatrix matrix = way.equals("dense") ? DenseMatrix.read(device, Precision.DOUBLE, file)
                    : way.equals("sparse") ? SparseMatrix.read(device, Precision.DOUBLE, file)
                    : BoolMatrix.read(device, file)) {
                return matrix.rows();
            }
        }
    }

    private final List<String> files = new ArrayList<>();

    private String file(String way, String layout, String content) throws IOException {
        files.add(Files.writeString(Files.createTempFile(folder, way, ".mtx"),
            "%%MatrixMarket matrix " + layout + " real general\n" + content + "\n").toString());
        return files.get(files.size() - 1);
    }

    private List<String> readAll(String options) throws Exception {
        List<String> all = new ArrayList<>(List.of(options.split(" ")));
        all.add("-Dfiles=" + String.join("\n", files));
        return ChildJvm.run(Reads.class.getName(), all.toArray(String[]::new));
    }

    private static void assertRoseAtMost(int mebibytes, List<String> lines) {
        assertTrue(Long.parseLong(lines.get(lines.size() - 1)) <= mebibytes, lines.toString());
    }

    @Test
    void whatCannotFitIsRefusedFromItsHeader() throws Exception {
        String tall = file("heap", "coordinate", "268435456 1 0");
        String array = file("heap", "array", "7000 7000\nnever read");
        String sparse = file("sparse", "coordinate", "268435456 1 0");
        String bool = file("bool", "coordinate", "9999 9999 9000000\nnever read");
        String dense = file("dense", "coordinate", "3000 3000 1\nnever read");
        String full = file("sparse", "coordinate", "9999 9999 3000000\nnever read");
        List<String> lines = readAll("-Xmx64m -XX:+UseG1GC -XX:+ExitOnOutOfMemoryError -Dferrule.memory.limit=32m");
        assertMentions(lines.get(0), "MatrixFormatException", tall, "line 2", "1073741828 bytes", 64 << 20);
        assertMentions(lines.get(1), "MatrixFormatException", array, "7000 x 7000", "588028004 bytes");
        assertMentions(lines.get(2), "OutOfDeviceMemoryException", sparse, "1073741828 bytes", (32 << 20) + " free");
        assertMentions(lines.get(3), "OutOfDeviceMemoryException", bool);
        assertMentions(lines.get(4), "OutOfDeviceMemoryException", dense, "72000000 bytes");
        assertMentions(lines.get(5), "OutOfDeviceMemoryException", full, "36040000 bytes");
        assertRoseAtMost(32, lines);
    }

    @ParameterizedTest
    @ValueSource(strings = {"+", "-"})
    void garbageLeavesRoomButAnArrayTooLongForTheCollectorIsRefused(String sign) throws Exception {
        file("heap", "coordinate", "9000000 1 0");
        file("heap", "coordinate", "9000000 1 0");
        String longest = file("heap", "coordinate", "13000000 1 0");
        List<String> lines = readAll("-Xmx64m -XX:+UseSerialGC -XX:" + sign + "DisableExplicitGC");
        assertEquals(List.of("9000000 rows", "9000000 rows"), lines.subList(0, 2));
        assertMentions(lines.get(2), "MatrixFormatException", longest, "52000004 bytes");
    }

    /** Each result has 128 MiB, and only the first fits its heap. Transfers take 64 MiB, but a second copy fails. */
    @ParameterizedTest
    @CsvSource({"heap, coordinate, 33554432 1 0, 0, 256m", "sparse, coordinate, 33554432 1 0, 0, 32m",
        "dense, coordinate, 4096 4096 0, 0, 32m", "dense, array, 4096 4096, 16777216, 32m"})
    void aReadCostsLittleMoreThanItsResult(String way, String layout, String size, int ones, String heap)
            throws Exception {
        file(way, layout, size + "\n1".repeat(ones));
        List<String> lines = readAll("-Dferrule.backend=host -Dferrule.memory.limit=129m -Xmx" + heap);
        assertEquals(size.split(" ")[0] + " rows", lines.get(0));
        assertRoseAtMost(224, lines);
    }
}
