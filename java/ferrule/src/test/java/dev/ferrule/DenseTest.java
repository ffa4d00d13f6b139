package dev.ferrule;

import static dev.ferrule.CudaSupportFunctions.DIAG_NON_UNIT;
import static dev.ferrule.CudaSupportFunctions.DIAG_UNIT;
import static dev.ferrule.CudaSupportFunctions.FILL_MODE_LOWER;
import static dev.ferrule.CudaSupportFunctions.FILL_MODE_UPPER;
import static dev.ferrule.CudaSupportFunctions.OP_N;
import static dev.ferrule.CudaSupportFunctions.OP_T;
import static dev.ferrule.CudaSupportFunctions.SIDE_LEFT;
import static dev.ferrule.CudaSupportFunctions.SIDE_RIGHT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DenseTest extends PrecisionFixture {
    private static final List<Integer> STRIDES = List.of(1, 3, -1, -2);
    private static final List<Integer> TRIANGLES = List.of(FILL_MODE_LOWER, FILL_MODE_UPPER);

    @ParameterizedTest
    @CsvSource({"1, 1", "5, 3", "33, 70", "0, 4", "4, 0"})
    void geam(int m, int n) {
        forAll(List.of(OPS, OPS, ALPHAS, BETAS, PADS), choice -> {
            int transa = choice.intAt(0);
            int transb = choice.intAt(1);
            double alpha = choice.doubleAt(2);
            double beta = choice.doubleAt(3);
            Matrix opA = randomMatrix(m, n).poisonedIfZero(alpha);
            Matrix opB = randomMatrix(m, n).poisonedIfZero(beta);
            Placed a = place(opA.op(transa), choice.intAt(4));
            Placed b = place(opB.op(transb), 2 * choice.intAt(4));
            Placed c = place(Matrix.filled(m, n, Double.NaN), 3 * choice.intAt(4));
            math.cublasgeam(device, transa, transb, m, n, alpha, a.pointer, a.ld, beta, b.pointer, b.ld, c.pointer,
                c.ld);
            c.assertHolds(Matrix.sum(alpha, opA, beta, opB));
            a.assertUntouched();
            b.assertUntouched();
        });
    }

    @Test
    void geamTakesNullWhereTheFactorIsZero() {
        DevicePointer a = upload(1, 2, 3, 4, 5, 6);
        DevicePointer c = upload(new double[6]);
        math.cublasgeam(device, OP_T, OP_N, 3, 2, 2, a, 2, 0, null, 3, c, 3);
        assertArrayEquals(new double[] {2, 6, 10, 4, 8, 12}, download(c, 6));
        math.cublasgeam(device, OP_N, OP_N, 3, 2, 0, null, 3, -1, a, 3, c, 3);
        assertArrayEquals(new double[] {-1, -2, -3, -4, -5, -6}, download(c, 6));
        math.cublasgeam(device, OP_N, OP_N, 3, 2, 0, null, 3, 0, null, 3, c, 3);
        assertClose(new double[6], download(c, 6));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 7, 300})
    void dot(int n) {
        forAll(List.of(STRIDES, STRIDES), choice -> {
            Matrix x = randomMatrix(n, 1);
            Matrix y = randomMatrix(n, 1);
            int incx = choice.intAt(0);
            int incy = choice.intAt(1);
            double result = math.cublasdot(device, n, placeVector(x, incx).pointer(), incx,
                placeVector(y, incy).pointer(), incy);
            assertClose(x.transposed().times(y).values(), new double[] {result});
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 7, 1025})
    void axpy(int n) {
        forAll(List.of(STRIDES, STRIDES, ALPHAS), choice -> {
            double alpha = choice.doubleAt(2);
            Matrix hostX = randomMatrix(n, 1).poisonedIfZero(alpha);
            Matrix hostY = randomMatrix(n, 1);
            PlacedVector x = placeVector(hostX, choice.intAt(0));
            PlacedVector y = placeVector(hostY, choice.intAt(1));
            math.cublasaxpy(device, n, alpha, x.pointer(), x.stride(), y.pointer(), y.stride());
            y.assertHolds(Matrix.sum(alpha, hostX, 1, hostY));
            x.placed().assertUntouched();
        });
    }

    @Test
    void longVectorsAreCoveredToTheirEnds() {
        // Small integers keep every sum exact, in whatever order it is taken.
        int n = 1_000_003;
        Matrix x = Matrix.of(n, 1, (i, j) -> random.nextInt(3));
        Matrix y = Matrix.of(n, 1, (i, j) -> 1 + random.nextInt(3));
        DevicePointer deviceX = upload(x.values());
        DevicePointer deviceY = upload(y.values());
        assertEquals(x.transposed().times(y).at(0, 0), math.cublasdot(device, n, deviceX, 1, deviceY, 1));
        math.cublasaxpy(device, n, 2, deviceY, 1, deviceX, 1);
        assertArrayEquals(Matrix.sum(2, y, 1, x).values(), download(deviceX, n));
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "5, 3", "17, 40", "0, 4", "4, 0"})
    void gemv(int m, int n) {
        forAll(List.of(OPS, ALPHAS, BETAS, STRIDES, STRIDES), choice -> {
            int trans = choice.intAt(0);
            double alpha = choice.doubleAt(1);
            double beta = choice.doubleAt(2);
            Matrix hostA = randomMatrix(m, n).poisonedIfZero(alpha);
            Matrix opA = hostA.op(trans);
            Matrix hostX = randomMatrix(opA.columns(), 1).poisonedIfZero(alpha);
            Matrix hostY = randomMatrix(opA.rows(), 1).poisonedIfZero(beta);
            Placed a = place(hostA, random.nextInt(3));
            PlacedVector x = placeVector(hostX, choice.intAt(3));
            PlacedVector y = placeVector(hostY, choice.intAt(4));
            math.cublasgemv(device, trans, m, n, alpha, a.pointer, a.ld, x.pointer(), x.stride(), beta, y.pointer(),
                y.stride());
            y.assertHolds(opA.columns() == 0 ? hostY : Matrix.sum(alpha, opA.times(hostX), beta, hostY));
        });
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 1", "5, 3, 7", "6, 1, 4", "1, 6, 4", "67, 33, 50", "0, 3, 2", "3, 0, 2", "3, 2, 0"})
    void gemm(int m, int n, int k) {
        forAll(List.of(OPS, OPS, ALPHAS, BETAS, PADS), choice -> {
            int transa = choice.intAt(0);
            int transb = choice.intAt(1);
            double alpha = choice.doubleAt(2);
            double beta = choice.doubleAt(3);
            Matrix opA = randomMatrix(m, k).poisonedIfZero(alpha);
            Matrix opB = randomMatrix(k, n).poisonedIfZero(alpha);
            Matrix hostC = randomMatrix(m, n).poisonedIfZero(beta);
            Placed a = place(opA.op(transa), choice.intAt(4));
            Placed b = place(opB.op(transb), 2 * choice.intAt(4));
            Placed c = place(hostC, 3 * choice.intAt(4));
            math.cublasgemm(device, transa, transb, m, n, k, alpha, a.pointer, a.ld, b.pointer, b.ld, beta, c.pointer,
                c.ld);
            c.assertHolds(Matrix.sum(alpha, opA.times(opB), beta, hostC));
            a.assertUntouched();
            b.assertUntouched();
        });
    }

    @Test
    void aLargeProductKeepsItsPrecision() {
        // Large enough for tensor cores, which would show here if they rounded the operands.
        Matrix a = randomMatrix(256, 256);
        Matrix b = randomMatrix(256, 256);
        Placed c = place(Matrix.filled(256, 256, Double.NaN), 0);
        math.cublasgemm(device, OP_N, OP_N, 256, 256, 256, 1, upload(a.values()), 256, upload(b.values()), 256, 0,
            c.pointer, 256);
        c.assertHolds(a.times(b));
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "5, 3", "3, 8", "70, 21", "0, 3", "3, 0"})
    void syrk(int n, int k) {
        forAll(List.of(TRIANGLES, OPS, ALPHAS, BETAS, PADS), choice -> {
            int uplo = choice.intAt(0);
            int trans = choice.intAt(1);
            double alpha = choice.doubleAt(2);
            double beta = choice.doubleAt(3);
            Matrix opA = randomMatrix(n, k).poisonedIfZero(alpha);
            Matrix other = randomMatrix(n, n);
            Matrix hostC = triangle(uplo, randomMatrix(n, n).poisonedIfZero(beta), other);
            Placed a = place(opA.op(trans), choice.intAt(4));
            Placed c = place(hostC, 2 * choice.intAt(4));
            math.cublassyrk(device, uplo, trans, n, k, alpha, a.pointer, a.ld, beta, c.pointer, c.ld);
            c.assertHolds(triangle(uplo, Matrix.sum(alpha, opA.times(opA.transposed()), beta, hostC), other));
        });
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "5, 3", "37, 66", "0, 3", "3, 0"})
    void trsm(int m, int n) {
        List<Integer> sides = List.of(SIDE_LEFT, SIDE_RIGHT);
        forAll(List.of(sides, TRIANGLES, OPS, List.of(DIAG_NON_UNIT, DIAG_UNIT), ALPHAS, PADS), choice -> {
            int side = choice.intAt(0);
            int uplo = choice.intAt(1);
            int trans = choice.intAt(2);
            int diag = choice.intAt(3);
            double alpha = choice.doubleAt(4);
            int order = side == SIDE_LEFT ? m : n;
            Matrix dominant = Matrix.of(order, order, (i, j) -> i != j ? rounded(random.nextDouble(-1, 1) / order)
                : diag == DIAG_UNIT ? 1 : 2 + i % 3);
            Matrix opA = triangle(uplo, dominant, Matrix.filled(order, order, 0)).op(trans);
            Matrix stored = triangle(uplo,
                Matrix.of(order, order, (i, j) -> i == j && diag == DIAG_UNIT ? Double.NaN : dominant.at(i, j)),
                Matrix.filled(order, order, Double.NaN));
            Matrix x = randomMatrix(m, n);
            Matrix hostB = side == SIDE_LEFT ? opA.times(x) : x.times(opA);
            Placed a = place(stored.poisonedIfZero(alpha), choice.intAt(5));
            Placed b = place(hostB.poisonedIfZero(alpha), 2 * choice.intAt(5));
            math.cublastrsm(device, side, uplo, trans, diag, m, n, alpha, a.pointer, a.ld, b.pointer, b.ld);
            b.assertHolds(Matrix.sum(alpha, x, 0, x));
            a.assertUntouched();
        });
    }

    @Test
    void emptyOperandsMayBeNull() {
        assertEquals(0, math.cublasdot(device, 0, null, 1, null, 1));
        math.cublasaxpy(device, 0, 1, null, 1, null, 1);
        DevicePointer c = upload(1, 2, 3, 4);
        math.cublasgemm(device, OP_N, OP_N, 2, 2, 0, 1, null, 2, null, 1, 3, c, 2);
        assertArrayEquals(new double[] {3, 6, 9, 12}, download(c, 4));
    }

    private static Matrix triangle(int uplo, Matrix inside, Matrix outside) {
        return Matrix.of(inside.rows(), inside.columns(),
            (i, j) -> ((uplo == FILL_MODE_LOWER ? i >= j : i <= j) ? inside : outside).at(i, j));
    }
}
