package dev.ferrule;

import static dev.ferrule.CudaSupportFunctions.DIRECTION_COLUMN;
import static dev.ferrule.CudaSupportFunctions.DIRECTION_ROW;
import static dev.ferrule.CudaSupportFunctions.OP_N;
import static dev.ferrule.CudaSupportFunctions.OP_T;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SparseTest extends SparseFixture {
    @ParameterizedTest
    @CsvSource({"1, 1", "9, 5", "30, 70", "0, 4", "4, 0"})
    void csrmv(int m, int n) {
        forAll(List.of(OPS, ALPHAS, BETAS, BITS, DISORDERS), choice -> {
            int trans = choice.intAt(0);
            double alpha = choice.doubleAt(1);
            double beta = choice.doubleAt(2);
            Sparse a = randomSparse(m, n).poisonedIfZero(alpha);
            Matrix opA = a.dense().op(trans);
            Matrix hostX = randomMatrix(opA.columns(), 1).poisonedIfZero(alpha);
            Matrix hostY = randomMatrix(opA.rows(), 1).poisonedIfZero(beta);
            Placed x = place(hostX, random.nextInt(4));
            Placed y = place(hostY, random.nextInt(4));
            math.cusparsecsrmv(device, trans, alpha, disordered(a, choice.intAt(3), choice.intAt(4)), x.pointer, beta,
                y.pointer);
            y.assertHolds(Matrix.sum(alpha, opA.times(hostX), beta, hostY));
        });
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 1", "9, 4, 6", "7, 1, 5", "20, 35, 41", "0, 3, 2", "3, 0, 2", "3, 2, 0"})
    void csrmm2(int m, int n, int k) {
        forAll(List.of(OPS, OPS, ALPHAS, BETAS, BITS, PADS), choice -> {
            int transa = choice.intAt(0);
            int transb = choice.intAt(1);
            double alpha = choice.doubleAt(2);
            double beta = choice.doubleAt(3);
            Sparse opA = randomSparse(m, k).poisonedIfZero(alpha);
            Matrix opB = randomMatrix(k, n).poisonedIfZero(alpha);
            Matrix hostC = randomMatrix(m, n).poisonedIfZero(beta);
            CsrPointers a = disordered(opA.op(transa), choice.intAt(4), random.nextInt(4));
            Placed b = place(opB.op(transb), choice.intAt(5));
            Placed c = place(hostC, 2 * choice.intAt(5));
            math.cusparsecsrmm2(device, transa, transb, n, alpha, a, b.pointer, b.ld, beta, c.pointer, c.ld);
            c.assertHolds(Matrix.sum(alpha, opA.dense().times(opB), beta, hostC));
        });
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 1", "9, 4, 6", "20, 35, 41", "0, 3, 2", "3, 0, 2", "3, 2, 0"})
    void csrgemm(int m, int n, int k) {
        forAll(List.of(OPS, OPS, BITS, BITS, BITS, BITS), choice -> {
            int transa = choice.intAt(0);
            int transb = choice.intAt(1);
            Sparse opA = randomSparse(m, k);
            Sparse opB = randomSparse(k, n);
            Sparse expected = opA.times(opB);
            CsrPointers a = disordered(opA.op(transa), choice.intAt(2), random.nextInt(4));
            CsrPointers b = disordered(opB.op(transb), choice.intAt(3), random.nextInt(4));
            if (choice.intAt(5) == 1) {
                assertEquals(expected.nnz(), math.cusparsecsrgemmNnz(device, transa, transb, a, b));
            }
            Output c = outputFor(expected, choice.intAt(4));
            c.assertHolds(expected, math.cusparsecsrgemm(device, transa, transb, a, b, c.csr));
        });
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "9, 5", "30, 70", "0, 4", "4, 0"})
    void csrgeam(int m, int n) {
        forAll(List.of(ALPHAS, BETAS, BITS, BITS, BITS), choice -> {
            double alpha = choice.doubleAt(0);
            double beta = choice.doubleAt(1);
            Sparse hostA = randomSparse(m, n).poisonedIfZero(alpha);
            Sparse hostB = randomSparse(m, n).poisonedIfZero(beta);
            Sparse expected = hostA.sum(alpha, beta, hostB);
            CsrPointers a = disordered(hostA, choice.intAt(2), random.nextInt(4));
            CsrPointers b = disordered(hostB, choice.intAt(3), random.nextInt(4));
            assertEquals(expected.nnz(), math.cusparsecsrgeamNnz(device, a, b));
            Output c = outputFor(expected, choice.intAt(4));
            c.assertHolds(expected, math.cusparsecsrgeam(device, alpha, a, beta, b, c.csr));
        });
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "9, 5", "30, 70", "0, 4", "4, 0"})
    void csr2csc(int m, int n) {
        forAll(List.of(BITS, BITS, DISORDERS), choice -> {
            Sparse a = randomSparse(m, n);
            Output c = outputFor(a.op(OP_T), choice.intAt(1));
            c.assertHolds(a.op(OP_T),
                math.cusparsecsr2csc(device, disordered(a, choice.intAt(0), choice.intAt(2)), c.csr));
        });
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "9, 5", "30, 70", "0, 4", "4, 0"})
    void csr2dense(int m, int n) {
        forAll(List.of(BITS, DISORDERS, PADS), choice -> {
            Sparse a = randomSparse(m, n);
            Placed dense = place(Matrix.filled(m, n, Double.NaN), choice.intAt(2));
            math.cusparsecsr2dense(device, disordered(a, choice.intAt(0), choice.intAt(1)), dense.pointer, dense.ld);
            dense.assertHolds(a.dense());
        });
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "9, 5", "30, 700", "700, 30", "0, 4", "4, 0"})
    void dense2csrAndItsCounts(int m, int n) {
        forAll(List.of(BITS, PADS), choice -> {
            Sparse expected = randomSparse(m, n);
            Placed dense = place(expected.dense(), choice.intAt(1));
            assertCounts(DIRECTION_ROW, dense, expected, expected);
            assertCounts(DIRECTION_COLUMN, dense, expected, expected.op(OP_T));
            Output c = outputFor(expected, choice.intAt(0));
            c.assertHolds(expected, math.cusparsedense2csr(device, dense.pointer, dense.ld, c.csr));
            dense.assertUntouched();
        });
    }

    private void assertCounts(int direction, Placed dense, Sparse matrix, Sparse lines) {
        int m = matrix.rows();
        int n = matrix.columns();
        int[] expected = random.ints(lines.rows() + 1).toArray();
        DevicePointer counts = uploadInts(expected);
        for (int line = 0; line < lines.rows(); line++) {
            expected[line] = lines.entries().get(line).size();
        }
        assertEquals(matrix.nnz(), math.cusparsennz(device, direction, m, n, dense.pointer, dense.ld, counts));
        assertArrayEquals(expected, downloadInts(counts, expected.length));
        assertEquals(matrix.nnz(), math.cusparsennz(device, direction, m, n, dense.pointer, dense.ld, null));
    }

    @Test
    void nanAndSubnormalsAreEntriesButNegativeZeroIsNot() {
        double tiny = precision == Precision.SINGLE ? Float.MIN_VALUE : Double.MIN_VALUE;
        Matrix matrix = new Matrix(2, 3, new double[] {Double.NaN, -0.0, 0, tiny, Double.NEGATIVE_INFINITY, 0});
        DevicePointer dense = upload(matrix.values());
        assertEquals(3, math.cusparsennz(device, DIRECTION_ROW, 2, 3, dense, 2, null));
        Output c = output(2, 3, 3, 0);
        c.assertHolds(Sparse.of(matrix), math.cusparsedense2csr(device, dense, 2, c.csr));
    }

    @Test
    void patternsAloneAreEnoughToSizeAndToTranspose() {
        Sparse hostA = randomSparse(12, 7);
        Sparse hostB = randomSparse(12, 7);
        Input a = input(hostA.withDuplicates(random).shuffled(random), 1);
        Input b = input(hostB, 0);
        assertEquals(hostA.sum(1, 1, hostB).nnz(), math.cusparsecsrgeamNnz(device, a.pattern, b.pattern));
        assertEquals(hostA.times(hostB.op(OP_T)).nnz(),
            math.cusparsecsrgemmNnz(device, OP_N, OP_T, a.pattern, b.pattern));
        for (CsrPointers source : List.of(a.pattern, a.csr)) {
            Output c = outputFor(hostA.op(OP_T), 0);
            c.assertHoldsPattern(hostA.op(OP_T), math.cusparsecsr2csc(device, source, c.pattern));
        }
    }

    @Test
    void entriesThatCancelAreKept() {
        Sparse row = Sparse.of(new Matrix(1, 2, new double[] {1, -1}));
        Sparse column = Sparse.of(Matrix.filled(2, 1, 1));
        CsrPointers a = input(row, 0).csr;
        Output product = output(1, 1, 1, 0);
        product.assertHolds(row.times(column),
            math.cusparsecsrgemm(device, OP_N, OP_N, a, input(column, 0).csr, product.csr));
        Output difference = output(1, 2, 2, 0);
        difference.assertHolds(row.sum(1, -1, row), math.cusparsecsrgeam(device, 1, a, -1, a, difference.csr));
    }

    @Test
    void anOutputMayHaveRoomToSpare() {
        Sparse a = randomSparse(8, 8);
        CsrPointers csr = input(a, 0).csr;
        Output c = output(8, 8, 100, 1);
        c.assertHolds(a.times(a), math.cusparsecsrgemm(device, OP_N, OP_N, csr, csr, c.csr));
        c.assertHolds(a.sum(1, 2, a), math.cusparsecsrgeam(device, 1, csr, 2, csr, c.csr));
        c.assertHolds(a.op(OP_T), math.cusparsecsr2csc(device, csr, c.csr));
        c.assertHolds(a, math.cusparsedense2csr(device, upload(a.dense().values()), 8, c.csr));
    }

    @Test
    void resultsAtAnOffsetFeedTheNextRoutine() {
        Sparse first = randomSparse(40, 40);
        Sparse second = randomSparse(40, 40);
        Output a = outputFor(first, 0);
        Output b = outputFor(second, 0);
        math.cusparsedense2csr(device, upload(first.dense().values()), 40, a.csr);
        math.cusparsedense2csr(device, upload(second.dense().values()), 40, b.csr);
        Sparse sum = first.sum(1, 1, second);
        Output c = outputFor(sum, 0);
        c.assertHolds(sum, math.cusparsecsrgeam(device, 1, a.csr, 1, b.csr, c.csr));
        Output product = outputFor(first.times(sum), 0);
        product.assertHolds(first.times(sum), math.cusparsecsrgemm(device, OP_N, OP_N, a.csr, c.csr, product.csr));
        assertMultiplies(sum, c.csr);
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "0, 5", "5, 0", "5, 5"})
    void matricesWithoutEntriesGiveValidRowPointers(int m, int n) {
        forAll(List.of(BITS, BITS), choice -> {
            int base = choice.intAt(0);
            Sparse empty = Sparse.empty(m, n);
            CsrPointers a = choice.intAt(1) == 0 ? input(empty, base).csr
                : CsrPointers.of(m, n, 0, null, null, null).withIndexBase(base);
            Placed dense = place(Matrix.filled(m, n, Double.NaN), 1);
            math.cusparsecsr2dense(device, a, dense.pointer, dense.ld);
            dense.assertHolds(empty.dense());
            Output converted = output(m, n, 0, base);
            converted.assertHolds(empty, math.cusparsedense2csr(device, dense.pointer, dense.ld, converted.csr));
            Output transposed = output(n, m, 0, base);
            transposed.assertHolds(empty.op(OP_T), math.cusparsecsr2csc(device, a, transposed.csr));
            Output sum = output(m, n, math.cusparsecsrgeamNnz(device, a, a), base);
            sum.assertHolds(empty, math.cusparsecsrgeam(device, 1, a, 1, a, sum.csr));
            Output product = output(m, m, math.cusparsecsrgemmNnz(device, OP_N, OP_T, a, a), base);
            product.assertHolds(Sparse.empty(m, m), math.cusparsecsrgemm(device, OP_N, OP_T, a, a, product.csr));
            assertMultiplies(empty, a);

            Sparse full = randomSparse(m, n);
            Output mixed = outputFor(full, base);
            mixed.assertHolds(full.sum(2, 1, empty),
                math.cusparsecsrgeam(device, 1, a, 2, input(full, 0).csr, mixed.csr));
        });
    }

    @Test
    void disorderedInputIsLeftAsItWas() {
        Sparse matrix = randomSparse(9, 9).withDuplicates(random).shuffled(random);
        Input a = input(matrix, 1);
        Output c = output(9, 9, 81, 0);
        c.assertHolds(matrix.times(matrix), math.cusparsecsrgemm(device, OP_N, OP_N, a.csr, a.csr, c.csr));
        assertArrayEquals(matrix.columnIndices(1), downloadInts(a.columnIndices, matrix.nnz()));
        assertArrayEquals(matrix.values(), download(a.values, matrix.nnz()));
    }

    @Test
    void newIndicesInTheSameArraysAreSeen() {
        Sparse first = randomSparse(60, 60);
        Input a = input(first, 0);
        assertMultiplies(first, a.csr);
        for (Sparse next : List.of(first.op(OP_T), first.shuffled(random), first)) {
            device.upload(next.rowPointers(0), a.rowPointers);
            device.copy(uploadInts(next.columnIndices(0)), a.columnIndices, a.columnIndices.bytes());
            math.hostToDevice(device, next.values(), a.values);
            assertMultiplies(next, a.csr);
        }
        math.cusparsecsr2csc(device, input(first, 0).csr, a.csr);
        assertMultiplies(first.op(OP_T), a.csr);
    }

    @Test
    void newValuesInTheSameArrayAreSeen() {
        BITS.forEach(disorder -> {
            Sparse sorted = randomSparse(20, 20);
            Sparse matrix = disorder == 0 ? sorted : sorted.withDuplicates(random).shuffled(random);
            Input a = input(matrix, 0);
            assertMultiplies(matrix, a.csr);
            int nnz = math.cusparsecsrgemmNnz(device, OP_N, OP_N, a.csr, a.csr);
            math.cublasaxpy(device, matrix.nnz(), 1, upload(matrix.values()), 1, a.values, 1);
            Sparse doubled = matrix.sum(1, 1, matrix);
            Output c = output(20, 20, nnz, 0);
            c.assertHolds(doubled.times(doubled), math.cusparsecsrgemm(device, OP_N, OP_N, a.csr, a.csr, c.csr));
            assertMultiplies(doubled, a.csr);
        });
    }

    @Test
    void aSizedProductIsNotMistakenForAnother() {
        Sparse matrix = randomSparse(15, 15);
        CsrPointers a = input(matrix, 0).csr;
        math.cusparsecsrgemmNnz(device, OP_N, OP_N, a, a);
        Output c = output(15, 15, 225, 0);
        c.assertHolds(matrix.op(OP_T).times(matrix), math.cusparsecsrgemm(device, OP_T, OP_N, a, a, c.csr));
        math.cusparsecsrgemmNnz(device, OP_N, OP_N, a, a);
        device.trim();
        c.assertHolds(matrix.times(matrix), math.cusparsecsrgemm(device, OP_N, OP_N, a, a, c.csr));
    }

    /** Repeats each product on new vectors, since a repeated call may take a prepared path. */
    private void assertMultiplies(Sparse matrix, CsrPointers a) {
        forAll(List.of(List.of(1, 2, 3), OPS), choice -> {
            Matrix opA = matrix.dense().op(choice.intAt(1));
            Matrix x = randomMatrix(opA.columns(), 1);
            Placed y = place(Matrix.filled(opA.rows(), 1, Double.NaN), choice.intAt(0));
            math.cusparsecsrmv(device, choice.intAt(1), 1, a, upload(x.values()), 0, y.pointer);
            y.assertHolds(opA.times(x));
        });
    }
}
