package dev.ferrule;

import static dev.ferrule.CudaSupportFunctions.DIRECTION_COLUMN;
import static dev.ferrule.CudaSupportFunctions.OP_N;
import static dev.ferrule.CudaSupportFunctions.OP_T;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Sizes and offsets that do not fit in 31 bits. */
class LargeArrayTest extends SparseFixture {
    private static final long TWO_GIB = 1L << 31;

    @AfterEach
    void giveMemoryBack() {
        device.trim();
    }

    @Test
    void threeHundredMillionDoublesMakeARoundTrip() {
        double[] values = new double[300_000_000];
        Arrays.parallelSetAll(values, i -> i + 0.25);
        try (DevicePointer pointer = device.allocate((long) values.length * width)) {
            math.hostToDevice(device, values, pointer);
            Arrays.fill(values, -1);
            math.deviceToHost(device, pointer, values, false);
            assertEquals(rounded(299_999_999.25), download(advance(pointer, 299_999_999), 1)[0]);
        }
        assertEquals(0, IntStream.range(0, values.length).parallel().filter(i -> values[i] != rounded(i + 0.25))
            .count());
        assertTrue(device.memory().pinnedBytes() <= 128 * MIB, device.memory().toString());
    }

    @Test
    void routinesReachBeyondTwoGiB() {
        try (DevicePointer near = device.allocate(TWO_GIB + MIB)) {
            DevicePointer far = near.withByteOffset(TWO_GIB + 8);
            int ld = (int) ((TWO_GIB + 8) / width);
            // The matrix [1 3; 2 4], with its second column beyond 2 GiB.
            math.hostToDevice(device, new double[] {1, 2}, near);
            math.hostToDevice(device, new double[] {3, 4}, far);
            DevicePointer result = advance(far, 16);

            assertEquals(1 * 2 + 3 * 4, math.cublasdot(device, 2, near, ld, advance(near, 1), ld));
            math.cublasgemm(device, OP_N, OP_N, 2, 2, 2, 1, near, ld, near, ld, 0, result, 2);
            assertArrayEquals(new double[] {7, 10, 15, 22}, download(result, 4));
            math.cublasgemv(device, OP_T, 2, 2, 1, near, ld, far, 1, 0, result, 1);
            assertArrayEquals(new double[] {11, 25}, download(result, 2));
            math.cublasaxpy(device, 2, 1, near, -ld, result, 1);
            assertArrayEquals(new double[] {14, 26}, download(result, 2));
            assertEquals(4, math.cusparsennz(device, DIRECTION_COLUMN, 2, 2, near, ld, null));

            Output csr = output(2, 2, 4, 0);
            csr.assertHolds(Sparse.of(new Matrix(2, 2, new double[] {1, 2, 3, 4})),
                math.cusparsedense2csr(device, near, ld, csr.csr));
            math.cusparsecsrmv(device, OP_N, 1, csr.csr, far, 0, result);
            assertArrayEquals(new double[] {15, 22}, download(result, 2));
            math.cublasgeam(device, OP_T, OP_N, 2, 2, 1, upload(5, 6, 7, 8), 2, 0, null, 2, near, ld);
            assertArrayEquals(new double[] {6, 8}, download(far, 2));
            math.cusparsecsr2dense(device, csr.csr, near, ld);
            device.copy(far, near, 2L * width);
            assertArrayEquals(new double[] {3, 4}, download(near, 2));
        }
    }
}
