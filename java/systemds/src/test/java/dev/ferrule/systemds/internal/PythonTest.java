package dev.ferrule.systemds.internal;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ferrule.systemds.internal.hooks.Embedded;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Apache's Python package, which starts a JVM of its own, gets the GPU through the environment. */
class PythonTest {
    private static final String SESSION = """
        import numpy as np
        from systemds.context import SystemDSContext

        x = np.random.default_rng(1).uniform(-1, 1, (2000, 40))
        with SystemDSContext(capture_statistics=True) as context:
            features = context.from_numpy(x)
            product = (features.t() @ (features + 1)).compute()
            print("agrees with NumPy:", np.allclose(product, x.T @ (x + 1), rtol=1e-9, atol=1e-9))
            print(context.get_stats())
        """;

    @Test
    void computesOnTheDevice(@TempDir Path folder) throws IOException {
        // On a new machine, only a forced script waits for the driver to compile the kernels.
        for (String setting : Jvm.HAS_GPU ? List.of("force", "true") : List.of("true")) {
            compute(folder, setting);
        }
    }

    private static void compute(Path folder, String setting) throws IOException {
        String packages = System.getProperty("ferrule.pythonPath");
        assumeTrue(packages != null, "needs SystemDS's Python package");
        ProcessBuilder python = new ProcessBuilder("python3", "-c", SESSION).directory(folder.toFile());
        python.environment().putAll(Map.of(
            "PYTHONPATH", packages,
            "PATH", Path.of(System.getProperty("java.home"), "bin") + File.pathSeparator + System.getenv("PATH"),
            "JAVA_TOOL_OPTIONS", Jvm.WITH_AGENT + " -D" + Embedded.PROPERTY + "=" + setting + " " + Jvm.BACKEND));
        String output = new String(python.redirectErrorStream(true).start().getInputStream().readAllBytes());
        assertTrue(output.contains("agrees with NumPy: True") && output.contains("gpu_ba+*"), output);
    }
}
