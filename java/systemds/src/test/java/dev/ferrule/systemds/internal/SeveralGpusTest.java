package dev.ferrule.systemds.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.ferrule.stub.StubMachine;
import dev.ferrule.stub.Trace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** SystemDS on a stub driver, whose kernels do nothing but which notices memory of the wrong device. */
class SeveralGpusTest {
    private static final String SCRIPT = """
        X = rand(rows=100, cols=100, seed=1)
        v = rand(rows=100, cols=1, seed=2)
        B = X + X
        while(FALSE) {}
        R = matrix(0, 100, 16)
        parfor(i in 1:16, par=2, taskpartitioner=STATIC, opt=NONE) {
            R[, i] = max(B %*% (v * i), X %*% v) + X %*% (X %*% v)
        }
        print("ended with " + as.scalar(R[1, 1]))
        """;

    @TempDir
    private Path folder;
    private StubMachine machine;

    @BeforeEach
    void makeMachine() throws Exception {
        assumeFalse(Jvm.HAS_GPU, "needs a machine without a driver of its own");
        machine = new StubMachine(folder).cards(90, 90).driver(12020).toolkit(12, 2);
    }

    private Trace run(boolean hasSpeedPatches, String gpus, String... options) throws Exception {
        Path settings = Files.writeString(folder.resolve("settings.xml"),
            "<root><sysds.gpu.availableGPUs>%s</sysds.gpu.availableGPUs><sysds.scratch>%s</sysds.scratch></root>"
                .formatted(gpus, folder.resolve("scratch")));
        List<Object> arguments = new ArrayList<>(List.of("--add-modules", "jdk.incubator.vector", Jvm.WITH_AGENT,
            "-Dferrule.systemds.speedPatches=" + hasSpeedPatches, "-cp", Jvm.classPath(),
            "org.apache.sysds.api.DMLScript", "-s", SCRIPT, "-config", settings, "-exec", "singlenode", "-gpu",
            "force"));
        arguments.addAll(List.of(options));
        String output = machine.java(arguments.toArray());
        assertTrue(output.contains("ended with"), output);
        assertFalse(output.contains("Exception"), output);
        return machine.trace();
    }

    @Test
    void parforUsesBoth() throws Exception {
        Trace trace = run(false, "-1");
        assertTrue(trace.count("cuLaunchKernel", "device=0") > 0);
        assertTrue(trace.count("cuLaunchKernel", "device=1") > 0);
    }

    @Test
    void workersShareWhatIsMadeAtFirstUse() throws Exception {
        String output = machine.java(Jvm.WITH_AGENT, "-cp", Jvm.classPath(Jvm.home(FirstUseProgram.class)),
            FirstUseProgram.class.getName());
        assertTrue(output.contains(FirstUseProgram.PASSED), output);
    }

    @Test
    void reuseKeepsToOne() throws Exception {
        Trace trace = run(true, "-1", "-lineage", "reuse_full");
        assertTrue(trace.count("cuLaunchKernel", "device=0") > 0);
        assertEquals(0, trace.count("cuLaunchKernel", "device=1"));
    }

    @Test
    void anOldOrBusyCardIsLeftAloneWhenAnotherIsChosen() throws Exception {
        machine.cards(61, 90, 80).busy(1);
        Trace trace = run(true, "2");
        assertTrue(trace.count("cuLaunchKernel", "device=2") > 0);
        assertEquals(trace.count("cuDevicePrimaryCtxRetain", "device=2"), trace.count("cuDevicePrimaryCtxRetain"));
    }
}
