package dev.ferrule.systemds.internal;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.ferrule.Device;
import org.apache.spark.sql.SparkSession;
import org.apache.sysds.api.mlcontext.MLContext;
import org.apache.sysds.api.mlcontext.MLContextException;
import org.apache.sysds.api.mlcontext.MLResults;
import org.apache.sysds.api.mlcontext.ScriptFactory;
import org.apache.sysds.utils.Statistics;

/** Runs scripts through MLContext on a local Spark, with and without the GPU, in a JVM with the agent. */
final class MlContextProgram {
    private static final String SCRIPT = "H = X %*% X; while(FALSE) {}"
        + " if (as.scalar(X[1, 1]) < 0) { stop(\"negative\") } Y = abs(H - X) + 1; total = sum(Y)";

    private MlContextProgram() {
    }

    public static void main(String[] arguments) {
        SparkSession.Builder local = SparkSession.builder().master("local[1]").config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1").config("spark.driver.bindAddress", "127.0.0.1");
        try (SparkSession spark = local.getOrCreate(); Device device = Device.open()) {
            MLContext ml = new MLContext(spark);
            ml.setStatistics(true);
            ml.setGPU(true);
            check(ml, 1, true);
            long held = device.memory().liveBytes();
            assertThrows(MLContextException.class, () -> execute(ml, -1));
            check(ml, 2, true);
            ml.setGPU(false);
            check(ml, 3, false);
            ml.setGPU(true);
            check(ml, 4, true);
            assertEquals(held, device.memory().liveBytes(), "the scripts leave nothing on the device");
        }
        System.out.println(JmlcProgram.PASSED);
    }

    private static void check(MLContext ml, double value, boolean isOnGpu) {
        MLResults results = execute(ml, value);
        double cell = value * value * JmlcProgram.SIDE - value + 1;
        assertArrayEquals(JmlcProgram.filled(cell), results.getMatrixAs2DDoubleArray("Y"));
        assertEquals(cell * JmlcProgram.SIDE * JmlcProgram.SIDE, results.getDouble("total"));
        assertEquals(isOnGpu, Statistics.getCPHeavyHitterOpCodes().contains("gpu_ba+*"));
    }

    private static MLResults execute(MLContext ml, double value) {
        return ml.execute(ScriptFactory.dml(SCRIPT).in("X", JmlcProgram.filled(value)).out("Y", "total"));
    }
}
