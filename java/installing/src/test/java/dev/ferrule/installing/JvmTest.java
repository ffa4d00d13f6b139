package dev.ferrule.installing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The surroundings that {@code LoaderTest} cannot make with the one JVM that it has. */
class JvmTest {
    private static final String MAIN = "dev.ferrule.internal.Main";

    /** A Java 25 or later that a variable such as JAVA_HOME_25 names, or that is installed beside this one. */
    private static Path newJava() throws IOException {
        try (Stream<Path> siblings = Files.list(Path.of(System.getProperty("java.home")).getParent())) {
            Stream<Path> named = System.getenv().entrySet().stream()
                .filter(variable -> variable.getKey().startsWith("JAVA_HOME")).map(found -> Path.of(found.getValue()));
            for (Path home : Stream.concat(named, siblings).toList()) {
                Path release = home.resolve("release");
                if (Files.isRegularFile(release)
                        && Files.readString(release).matches("(?s).*JAVA_VERSION=\"(2[5-9]|[3-9]\\d).*")) {
                    return home.resolve("bin/java");
                }
            }
        }
        return abort("there is no Java 25: install one beside this JDK, or set JAVA_HOME_25");
    }

    private static void assertQuiet(Run run) {
        assertFalse(run.succeeded().hasLine("backend: host").output().contains("WARNING"), run.output());
    }

    @Test
    void theMainExampleRunsOnJava25WithoutAFlag() throws Exception {
        assertQuiet(Run.of(newJava(), "-Xcheck:jni", "-jar", Run.DIST.resolve("ferrule-examples.jar"))
            .solvedLeastSquares());
    }

    @Test
    void theDocumentedFlagsSatisfyJava25() throws Exception {
        assertQuiet(Run.of(newJava(), "--enable-native-access=ALL-UNNAMED", "-cp", Run.JAR, MAIN, "info"));
        assertQuiet(Run.of(newJava(), "--enable-native-access=dev.ferrule", "--add-modules", "dev.ferrule.jcuda",
            "-p", Run.JAR + ":" + Run.DIST.resolve("ferrule-jcuda.jar"), "-m", "dev.ferrule", "info"));
    }

    @Test
    void deniedNativeAccessIsExplained() throws Exception {
        Run run = Run.of(newJava(), "--illegal-native-access=deny", "-cp", Run.JAR, MAIN, "info");
        assertEquals(1, run.firstLine().hasLine("--enable-native-access=ALL-UNNAMED", "dev.ferrule").status());
    }

    /** The mount exists only in the command's own namespace. */
    @Test
    void aNoexecFolderIsExplainedAndLeftEmpty(@TempDir Path folder) throws Exception {
        Run.assumeInstalled("unshare");
        String mount = "mount -t tmpfs -o noexec tmpfs \"$0\"";
        assumeTrue(Run.of("unshare", "-rm", "sh", "-c", mount, folder).status() == 0, "this user cannot mount");
        Run run = Run.of("unshare", "-rm", "sh", "-c", mount + "; \"$@\"; echo \"status $?, left [$(ls -A \"$0\")]\"",
            folder, Run.JAVA, "-Djava.io.tmpdir=" + folder, "-jar", Run.JAR, "info");
        run.firstLine().hasLine(folder + " is mounted noexec", "-Djava.io.tmpdir", "-Dferrule.library.path");
        run.hasLine("status 1, left []");
    }

    @Test
    void aPlantedLibraryIsIgnored(@TempDir Path folder) throws Exception {
        Path planted = Files.writeString(folder.resolve("libferrule.so"), "not a library");
        ProcessBuilder java = Run.command(Run.JAVA, "-Djava.io.tmpdir=" + folder, "-Djava.library.path=" + folder,
            "-jar", Run.JAR, "info");
        assertQuiet(Run.of(java.directory(folder.toFile())));
        assertEquals(List.of("libferrule.so"), List.of(folder.toFile().list()));
        assertEquals("not a library", Files.readString(planted));
    }
}
