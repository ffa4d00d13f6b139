package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** For what a JVM decides only once. */
final class ChildJvm {
    private ChildJvm() {
    }

    /** Runs a class or a source file, which must end well, and returns what it printed. */
    static List<String> run(String main, String... options) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(Path.of(System.getProperty("java.home"), "bin", "java")
            .toString(), "--enable-native-access=ALL-UNNAMED", "-cp", System.getProperty("java.class.path")));
        command.addAll(List.of(options));
        command.add(main);
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        // These make the JVM or the library print lines of their own.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "FERRULE_LOG"));
        Process child = builder.start();
        List<String> lines = child.inputReader().lines().toList();
        assertEquals(0, child.waitFor(), lines.toString());
        assertFalse(lines.toString().contains("panicked"), lines.toString());
        return lines;
    }

    /** One of this process's sizes, in bytes. */
    static long status(String name) throws IOException {
        String status = Files.readString(Path.of("/proc/self/status"));
        return Long.parseLong(status.replaceAll("(?s).*" + name + ":\\s*(\\d+).*", "$1")) << 10;
    }
}
