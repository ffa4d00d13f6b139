package dev.ferrule.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferrule.Device;
import dev.ferrule.UnavailableException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A JVM loads the library once, so each case starts its own. */
@Timeout(120)
class LoaderTest {
    private static final URL JAR = Loader.class.getProtectionDomain().getCodeSource().getLocation();

    @TempDir
    Path folder;

    private record Outcome(int status, String output) {
        static Outcome of(Process process) throws IOException, InterruptedException {
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            return new Outcome(process.waitFor(), output);
        }

        void assertHas(int expectedStatus, String... phrasesOfOneLine) {
            assertEquals(expectedStatus, status, output);
            assertTrue(output.lines().anyMatch(line -> List.of(phrasesOfOneLine).stream().allMatch(line::contains)),
                    output);
            assertFalse(output.contains("\tat "), output);
        }
    }

    private static Process java(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java",
                "-Xcheck:jni", "--enable-native-access=ALL-UNNAMED", "-Dferrule.backend=host"));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).redirectErrorStream(true).start();
    }

    private static String jar() throws Exception {
        return Path.of(JAR.toURI()).toString();
    }

    private static Outcome info(String option) throws Exception {
        return Outcome.of(java(option, "-jar", jar(), "info"));
    }

    private static Outcome run(String option, Class<?> main) throws Exception {
        return Outcome.of(java(option, "-cp", System.getProperty("java.class.path"), main.getName()));
    }

    @Test
    void fourJvmsShareAFolderAndLeaveNothingInIt() throws Exception {
        List<Process> processes = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            processes.add(java("-Djava.io.tmpdir=" + folder, "-jar", jar(), "info"));
        }
        for (Process process : processes) {
            Outcome.of(process).assertHas(0, "host");
        }
        assertEquals(List.of(), List.of(folder.toFile().list()));
    }

    @Test
    void twoClassLoadersEachGetTheLibrary() throws Exception {
        run("-Djava.io.tmpdir=" + folder, TwoLoaders.class).assertHas(0, "devices: [1, 1]");
        assertEquals(List.of(), List.of(folder.toFile().list()));
    }

    @Test
    void loadsAsANamedModule() throws Exception {
        Outcome.of(java("-p", jar(), "-m", "dev.ferrule", "info")).assertHas(0, "host");
    }

    @Test
    void anInstalledLibraryNeedsNoTemporaryFolder() throws Exception {
        Path library = folder.resolve("libferrule.so");
        try (InputStream platform = Loader.class.getResourceAsStream("platforms.txt");
                InputStream packed = Loader.class.getResourceAsStream(
                        new String(platform.readAllBytes(), StandardCharsets.UTF_8) + "/libferrule.so")) {
            Files.copy(packed, library);
        }
        for (Path chosen : List.of(library, folder)) {
            Outcome.of(java("-Dferrule.library.path=" + chosen, "-Djava.io.tmpdir=" + folder.resolve("absent"),
                    "-jar", jar(), "info")).assertHas(0, "host");
        }
    }

    @Test
    void aWrongLibraryPathIsExplained() throws Exception {
        info("-Dferrule.library.path=" + folder).assertHas(1, "libferrule.so does not exist", "ferrule.library.path");
        Path text = Files.writeString(folder.resolve("text.so"), "not a library");
        info("-Dferrule.library.path=" + text).assertHas(1, "Cannot load", "text.so", "ferrule.library.path");
        Path other = Path.of(System.getProperty("java.home"), "lib", "libverify.so");
        info("-Dferrule.library.path=" + other).assertHas(1, "does not belong", "ferrule.library.path");
    }

    @Test
    void anUnusableTemporaryFolderIsExplained() throws Exception {
        info("-Djava.io.tmpdir=" + folder.resolve("absent")).assertHas(1, "absent", "-Djava.io.tmpdir");
    }

    @Test
    void anUnsupportedPlatformIsExplained() throws Exception {
        info("-Dos.arch=vax").assertHas(1, "linux-vax", "it has: linux-", "ferrule.library.path");
    }

    @Test
    void aFailureIsKeptForLaterCalls() throws Exception {
        run("-Dferrule.library.path=" + folder, Retry.class).assertHas(0, "gpu: false, then: ", "does not exist");
    }

    @Test
    void anUnknownCommandGetsTheUsage() throws Exception {
        Outcome.of(java("-jar", jar(), "inf")).assertHas(2, "Usage:", "info");
    }

    static final class TwoLoaders {
        public static void main(String[] arguments) throws Exception {
            URL[] path = {JAR};
            ClassLoader parent = ClassLoader.getPlatformClassLoader();
            try (var first = new URLClassLoader(path, parent); var second = new URLClassLoader(path, parent)) {
                System.out.println("devices: " + List.of(count(first), count(second)));
            }
        }

        private static Object count(ClassLoader loader) throws ReflectiveOperationException {
            return loader.loadClass("dev.ferrule.Device").getMethod("count").invoke(null);
        }
    }

    static final class Retry {
        public static void main(String[] arguments) {
            System.out.print("gpu: " + Device.isGpuAvailable());
            System.clearProperty("ferrule.library.path");
            try {
                Device.count();
            } catch (UnavailableException e) {
                System.out.println(", then: " + e.getMessage());
            }
        }
    }
}
