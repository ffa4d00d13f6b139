package dev.ferrule.jcuda;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.jcublas.JCublas2;
import jcuda.jcublas.cublasHandle;
import jcuda.jcublas.cublasStatus;
import jcuda.runtime.JCuda;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each function that a row of {@code spec/} makes takes exactly the memory that the row says, and no less. */
@Tag(Fixture.FERRULE)
class RowTest extends Fixture {
    /** A function's name, where it runs, and its arguments. */
    static Stream<String> cases() throws IOException {
        try (BufferedReader lines = new BufferedReader(
                new InputStreamReader(RowTest.class.getResourceAsStream("/cases.csv"), StandardCharsets.UTF_8))) {
            return lines.lines().toList().stream();
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void anExactFitRunsAndOneElementLessIsRefused(String row) throws ReflectiveOperationException {
        String[] cells = row.split(",");
        if (cells[1].equals("gpu")) {
            needGpu();
        }
        Method function = Arrays.stream(JCublas2.class.getMethods()).filter(m -> m.getName().equals(cells[0])).findAny()
            .orElseThrow();
        String[] words = cells[2].split(" ");
        cublasHandle handle = new cublasHandle();
        JCublas2.cublasCreate(handle);
        JCublas2.setExceptionsEnabled(false);
        try {
            for (int shortened = -1; shortened < words.length; shortened++) {
                if (shortened >= 0 && !words[shortened].contains(":")) {
                    continue;
                }
                Object[] arguments = new Object[1 + words.length];
                arguments[0] = handle;
                for (int at = 0; at < words.length; at++) {
                    arguments[1 + at] = argument(words[at], at == shortened ? 1 : 0);
                }
                int expected = shortened < 0 ? 0 : cublasStatus.CUBLAS_STATUS_INVALID_VALUE;
                assertEquals(expected, function.invoke(null, arguments), "with argument " + shortened + " too short");
                JCuda.cudaDeviceSynchronize();
            }
        } finally {
            JCublas2.setExceptionsEnabled(true);
            JCublas2.cublasDestroy(handle);
        }
    }

    private Object argument(String word, int missing) {
        String[] parts = word.split(":");
        if (parts.length == 1) {
            return Integer.valueOf(word);
        }
        int size = Integer.parseInt(parts[2]);
        int count = Integer.parseInt(parts[1]);
        Pointer last = ones(count, size, missing);
        return parts[0].equals("table") ? upload(Pointer.to(ones(count, size, 0), last), 2 * Long.BYTES) : last;
    }

    /** Ints of 1 are valid pivots, and as any other type they are tiny but not zero. */
    private Pointer ones(int count, int size, int missing) {
        int[] values = IntStream.range(0, count * size).map(at -> 1).toArray();
        return upload(Pointer.to(values), (long) count * size).withByteOffset((long) missing * size);
    }
}
