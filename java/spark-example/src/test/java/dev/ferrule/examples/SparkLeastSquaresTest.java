package dev.ferrule.examples;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferrule.DenseMatrix;
import dev.ferrule.Device;
import dev.ferrule.Precision;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real Spark on loopback: a master, two workers, and an executor process on each. */
class SparkLeastSquaresTest {
    private static final int FEATURES = 31;
    /** 40 MB as doubles, so that the two tasks of an executor cannot hold their partitions within its limit. */
    private static final int ROWS = 160_000;
    private static final String JVM_OPTIONS = "-XX:+UseSerialGC -XX:TieredStopAtLevel=1";

    @TempDir
    Path folder;

    @Test
    void twoExecutorsUnderAMemoryLimitGiveTheAnswerOfOneMachine() throws Exception {
        Random random = new Random(1);
        double[][] x = new double[ROWS][];
        double[] y = new double[ROWS];
        List<String> lines = new ArrayList<>();
        lines.add("feature,".repeat(FEATURES) + "target");
        for (int row = 0; row < ROWS; row++) {
            int[] features = random.ints(FEATURES, -9, 10).toArray();
            x[row] = Arrays.stream(features).asDoubleStream().toArray();
            y[row] = 3 * features[0] - 0.5 * features[FEATURES - 1] + random.nextGaussian();
            lines.add(Arrays.stream(features).mapToObj(value -> value + ",").collect(Collectors.joining()) + y[row]);
        }

        String output = submit(Files.write(folder.resolve("rows.csv"), lines));

        double[] coefficients = groups("coefficients: (.*)", output).flatMap(line -> Stream.of(line.split(" ")))
            .mapToDouble(Double::parseDouble).toArray();
        try (Device device = Device.open(); DenseMatrix a = DenseMatrix.of(device, Precision.DOUBLE, x);
                DenseMatrix b = DenseMatrix.of(device, Precision.DOUBLE, ROWS, 1, y); DenseMatrix byQr = a.solve(b)) {
            assertArrayEquals(byQr.toArray(), coefficients, 1e-11, output);
        }
        assertEquals(2, groups("process (\\d+): HOST device 0, at most 12 MiB", output).distinct().count(), output);
    }

    private static Stream<String> groups(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1));
    }

    private String submit(Path data) throws Exception {
        Path spark = Path.of(System.getProperty("spark.home"));
        Path dist = Path.of(System.getProperty("ferrule.dist"));
        Path discovery = Files.writeString(folder.resolve("find-gpus"), """
            #!/bin/sh
            echo '{"name": "gpu", "addresses": ["0"]}'
            """);
        assertTrue(discovery.toFile().setExecutable(true));
        Path settings = Files.writeString(folder.resolve("spark.conf"), """
            spark.master local-cluster[2,2,512]
            spark.ui.enabled false
            spark.log.level WARN
            spark.cores.max 4
            spark.scheduler.minRegisteredResourcesRatio 1
            spark.scheduler.maxRegisteredResourcesWaitingTime 240s
            spark.executor.memory 512m
            spark.worker.resource.gpu.amount 1
            spark.worker.resource.gpu.discoveryScript %s
            spark.executor.resource.gpu.amount 1
            spark.task.resource.gpu.amount 0.5
            spark.executor.extraJavaOptions -Dferrule.backend=host -Dferrule.memory.limit=12m %s
            """.formatted(discovery, JVM_OPTIONS));

        List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
        command.addAll(List.of(JVM_OPTIONS.split(" ")));
        // The driver fails if it so much as loads the native library.
        command.addAll(List.of("-Dferrule.library.path=" + folder.resolve("absent"), "-Djava.io.tmpdir=" + folder,
            "-cp", spark + "/jars/*", "org.apache.spark.deploy.SparkSubmit", "--properties-file", settings.toString(),
            "--jars", dist + "/ferrule.jar", dist + "/ferrule-spark-example.jar", data.toString()));
        Path log = folder.resolve("driver.log");
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true)
            .redirectOutput(log.toFile());
        builder.environment().putAll(Map.of("SPARK_HOME", spark.toString(), "SPARK_SCALA_VERSION", "2.13",
            "SPARK_LOCAL_IP", "127.0.0.1", "SPARK_LOCAL_HOSTNAME", "localhost"));
        Process driver = builder.start();
        try {
            assertTrue(driver.waitFor(5, TimeUnit.MINUTES), () -> "Spark is still running: " + driver.info());
        } finally {
            driver.descendants().forEach(ProcessHandle::destroyForcibly);
            driver.destroyForcibly();
        }
        String output = Files.readString(log);
        assertEquals(0, driver.exitValue(), output);
        return output;
    }
}
