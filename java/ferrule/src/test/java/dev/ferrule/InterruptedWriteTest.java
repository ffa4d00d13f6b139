package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A write that a whole process does not live to finish, or has no disk for. */
class InterruptedWriteTest {
    @TempDir
    Path folder;
    private Path file;

    /** Writes 8 GB, so that it is always stopped first. */
    static final class Endless {
        public static void main(String[] arguments) {
            CsrData zeros = CsrData.of(46_000, 46_000, new int[46_001], new int[0], new double[0]);
            try {
                MatrixMarket.write(Path.of(arguments[0]), zeros, MatrixMarket.Layout.ARRAY, MatrixMarket.Field.REAL,
                    MatrixMarket.Symmetry.GENERAL);
            } catch (IOException e) {
                System.out.println(e.getMessage());
            }
        }
    }

    @BeforeEach
    void writeTheEarlierFile() throws IOException {
        file = Files.writeString(folder.resolve("a.mtx"), "earlier");
    }

    @Test
    void aFullDiskLeavesTheEarlierFile() throws Exception {
        Process writer = start("ulimit -f 40000");
        List<String> lines = writer.inputReader().lines().toList();
        assertTrue(lines.toString().contains(file + ": File too large"), lines.toString());
        assertOnlyTheEarlierFileIsLeftBy(writer);
    }

    @Test
    void aKilledProcessLeavesTheEarlierFile() throws Exception {
        Process writer = start(":");
        try {
            while (!hasWrittenSome(writer)) {
                assertTrue(writer.isAlive(), "the writer ended before it wrote");
                Thread.sleep(10);
            }
        } finally {
            writer.destroyForcibly();
        }
        assertOnlyTheEarlierFileIsLeftBy(writer);
    }

    private Process start(String preparation) throws IOException {
        return new ProcessBuilder("sh", "-c", preparation + "; exec \"$@\"", "sh",
            System.getProperty("java.home") + "/bin/java", "-cp", System.getProperty("java.class.path"),
            Endless.class.getName(), file.toString()).redirectErrorStream(true).start();
    }

    private boolean hasWrittenSome(Process writer) {
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/" + writer.pid() + "/fd"))) {
            for (Path descriptor : descriptors.toList()) {
                if (Files.readSymbolicLink(descriptor).startsWith(folder.toRealPath())
                        && Files.size(descriptor) > DeviceFixture.MIB) {
                    return true;
                }
            }
            return false;
        } catch (IOException closedMeanwhile) {
            return false;
        }
    }

    private void assertOnlyTheEarlierFileIsLeftBy(Process writer) throws Exception {
        writer.waitFor();
        assertEquals("earlier", Files.readString(file));
        try (Stream<Path> names = Files.list(folder)) {
            assertEquals(List.of(file), names.toList());
        }
    }
}
