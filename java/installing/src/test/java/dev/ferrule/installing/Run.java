package dev.ferrule.installing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A command that has ended, with all that it printed. */
record Run(int status, String output) {
    static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");
    static final Path DIST = Path.of(System.getProperty("ferrule.dist"));
    static final Path JAR = DIST.resolve("ferrule.jar");

    static ProcessBuilder command(Object... words) {
        ProcessBuilder builder = new ProcessBuilder(Stream.of(words).map(Object::toString).toArray(String[]::new));
        // These make the JVM or the library print lines of their own.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "FERRULE_LOG"));
        builder.environment().put("FERRULE_BACKEND", "host");
        return builder;
    }

    static Run of(Object... words) throws IOException, InterruptedException {
        return of(command(words));
    }

    static Run of(ProcessBuilder builder) throws IOException, InterruptedException {
        Path log = Files.createTempFile("ferrule-test", ".log");
        Process process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        try {
            boolean ended = process.waitFor(10, TimeUnit.MINUTES);
            assertTrue(ended, builder.command() + " is still running:\n" + Files.readString(log));
            return new Run(process.exitValue(), Files.readString(log));
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
            Files.delete(log);
        }
    }

    /** Skips the test unless the program is on the PATH. */
    static void assumeInstalled(String program) {
        assumeTrue(Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, program))), program + " is not installed");
    }

    Run succeeded() {
        assertEquals(0, status, output);
        return this;
    }

    Run hasLine(Object... phrases) {
        assertTrue(output.lines().anyMatch(line -> Stream.of(phrases).map(Object::toString).allMatch(line::contains)),
            () -> "No line has all of " + List.of(phrases) + " in:\n" + output);
        return this;
    }

    Run firstLine() {
        return new Run(status, output.lines().findFirst().orElse(""));
    }

    /** The first group of each match. */
    List<String> find(String pattern) {
        return Pattern.compile(pattern).matcher(output).results().map(match -> match.group(1)).toList();
    }

    /** The main example has run, and each of its four solutions is good. */
    Run solvedLeastSquares() {
        assertEquals(4, succeeded().find("(converged to)").size(), output);
        return this;
    }
}
