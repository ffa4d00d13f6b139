package dev.ferrule.systemds.internal;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferrule.Device;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.sysds.api.jmlc.Connection;
import org.apache.sysds.api.jmlc.PreparedScript;
import org.apache.sysds.runtime.DMLScriptException;
import org.apache.sysds.utils.GPUStatistics;

/** Scores batches with a reused model, as a server would, in a JVM with the agent. */
final class JmlcProgram {
    static final String PASSED = "All is as expected.";
    static final int SIDE = 200;

    private static final int ROUNDS = 12;
    private static final String SCRIPT = "X = read(\"X\"); W = read(\"W\"); H = X %*% W; while(FALSE) {}"
        + " if (as.scalar(X[1, 1]) < 0) { stop(\"negative\") } Y = H + X %*% W + X; write(Y, \"Y\")";

    private JmlcProgram() {
    }

    public static void main(String[] arguments) {
        try (Connection connection = new Connection(); Device device = Device.open()) {
            connection.setStatistics(true);
            PreparedScript script = connection.prepareScript(SCRIPT, new String[] {"X", "W"}, new String[] {"Y"});
            script.setMatrix("W", filled(0.5), true);
            score(script, 1);
            long uploads = GPUStatistics.cudaToDevCount.sum();
            score(script, 2);
            assertEquals(uploads + 1, GPUStatistics.cudaToDevCount.sum(), "only the batch is uploaded again");
            assertTrue(script.statistics().contains("gpu_ba+*"), script.statistics());

            long held = device.memory().liveBytes();
            for (int round = 0; round < ROUNDS; round++) {
                script.setMatrix("W", filled(0.5), true);
                score(script, round + 1);
                script.setMatrix("X", filled(-1), false);
                assertThrows(DMLScriptException.class, script::executeScript);
            }
            assertTrue(device.memory().liveBytes() <= held + 2L * SIDE * SIDE * Double.BYTES, "the device fills up");

            IntStream.rangeClosed(1, ROUNDS).parallel().forEach(value -> score(script.clone(false), value));
        }
        System.out.println(PASSED);
    }

    private static void score(PreparedScript script, double value) {
        script.setMatrix("X", filled(value), false);
        assertArrayEquals(filled(value * SIDE + value), script.executeScript().getMatrix("Y"));
    }

    static double[][] filled(double value) {
        double[][] rows = new double[SIDE][SIDE];
        Arrays.stream(rows).forEach(row -> Arrays.fill(row, value));
        return rows;
    }
}
