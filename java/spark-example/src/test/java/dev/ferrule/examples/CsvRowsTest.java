package dev.ferrule.examples;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.jdk.javaapi.CollectionConverters;

/** One Spark in this JVM serves every file, and cuts each into two partitions. */
class CsvRowsTest {
    private static final double[][] ROWS = {{1, 2, 3}, {4, -5.5, 6e3}};

    private static SparkSession spark;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        spark = SparkSession.builder().master("local[2]").config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1").config("spark.log.level", "ERROR").getOrCreate();
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    @Test
    void aFileAsPeopleSaveItReadsLikeACleanOne() throws IOException {
        for (String text : new String[] {
            "1,2,3\n4,-5.5,6e3\n",
            "\uFEFF1, 2 ,3\r4,-5.5,6e3",
            "\uFEFF\"a, \"\"b\"\"\",c,y\r\n\r\n\"1\",\"2\",\"3\"\r\n,,\r\n4,-5.5,6E+03\r\n \r\n",
        }) {
            assertArrayEquals(ROWS, read(text, Map.of()), text);
        }
        assertArrayEquals(ROWS, read("0;1;2\n1;2;3\n4;-5.5;6e3\n", Map.of("sep", ";", "header", "true")));
    }

    @Test
    void aFaultIsRefusedWithItsPlace() throws IOException {
        for (String[] example : new String[][] {
            {"1,2,\n4,5,\n", "line 1, column 3: the value is missing"},
            {"a,b,y\n\n1,2,3\n4,,6\n7,8,\n", "line 4, column 2 (b): the value is missing"},
            {"1,2,3\n4,NaN,6\n", "line 2, column 2: \"NaN\" is not a finite number"},
            {"1,2,3\n4,5\n", "line 2 does not have the 3 columns of line 1"},
            {"1,2,3\n4,5,6,7\n", "line 2 does not have the 3 columns of line 1"},
            {"1,2,3\n4,5,6,\n", "line 2 does not have the 3 columns of line 1"},
            {"2025,2026,y\n1,2,3\n", "line 1, column 3: \"y\" is not a finite number. If this line is a header"},
            {"Report,\na,y\n1,2\n", "line 2, column 1 (Report): \"a\" is not a finite number. Only the first line"},
            {",a,y\n0,1,2\n", "line 1, column 1 has no name"},
            {"1;2;3\n", "line 1 has one column"},
            {"a,y\n", "it has a header but no rows"},
            {"\n", "it has no rows"},
            {new String("1,2\n".getBytes(StandardCharsets.UTF_16LE), StandardCharsets.UTF_8), "it is UTF-16"},
        }) {
            String message = assertThrows(CsvRows.Refusal.class, () -> read(example[0], Map.of())).getMessage();
            assertTrue(message.startsWith(folder.toString()) && message.contains(".csv: " + example[1]), message);
        }
    }

    private double[][] read(String text, Map<String, String> options) throws IOException {
        Path file = Files.writeString(Files.createTempFile(folder, "rows", ".csv"), text);
        var settings = scala.collection.immutable.Map.from(CollectionConverters.asScala(options));
        return (double[][]) CsvRows.read(spark, file.toString(), settings).collect();
    }
}
