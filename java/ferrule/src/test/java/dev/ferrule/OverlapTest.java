package dev.ferrule;

import static dev.ferrule.CudaSupportFunctions.DIAG_UNIT;
import static dev.ferrule.CudaSupportFunctions.FILL_MODE_LOWER;
import static dev.ferrule.CudaSupportFunctions.OP_N;
import static dev.ferrule.CudaSupportFunctions.OP_T;
import static dev.ferrule.CudaSupportFunctions.SIDE_LEFT;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import org.junit.jupiter.api.Test;

/** An input that overlaps an output is read as it was before the call. */
class OverlapTest extends SparseFixture {
    private static final int N = 70;

    @Test
    void geam() {
        forAll(List.of(OPS, OPS), choice -> assertOverlaps(N,
            (a, c) -> math.cublasgeam(device, choice.intAt(0), choice.intAt(1), N, N, 2, a, N, 3, c, N, c, N),
            (a, c) -> Matrix.sum(2, a.op(choice.intAt(0)), 3, c.op(choice.intAt(1)))));
    }

    @Test
    void geamTransposesARectangleInPlace() {
        Matrix matrix = randomMatrix(N, 9);
        Placed a = place(matrix, 0);
        math.cublasgeam(device, OP_T, OP_N, 9, N, 1, a.pointer, N, 0, null, 9, a.pointer, 9);
        a.assertHolds(matrix.transposed());
    }

    @Test
    void axpy() {
        assertOverlaps(N, (x, y) -> math.cublasaxpy(device, N * N, 2, x, 1, y, 1), (x, y) -> Matrix.sum(2, x, 1, y));
        assertOverlaps(1, (x, y) -> math.cublasaxpy(device, N, 2, x, -1, y, 1),
            (x, y) -> Matrix.of(N, 1, (i, j) -> 2 * x.at(N - 1 - i, 0) + y.at(i, 0)));
    }

    @Test
    void gemv() {
        Matrix matrix = randomMatrix(N, N);
        DevicePointer a = upload(matrix.values());
        assertOverlaps(1, (x, y) -> math.cublasgemv(device, OP_N, N, N, 1, a, N, x, 1, 2, y, 1),
            (x, y) -> Matrix.sum(1, matrix.times(x), 2, y));
    }

    @Test
    void gemm() {
        assertOverlaps(N, (a, c) -> math.cublasgemm(device, OP_N, OP_T, N, N, N, 1, a, N, c, N, 2, c, N),
            (a, c) -> Matrix.sum(1, a.times(c.transposed()), 2, c));
    }

    @Test
    void gemmUpdatesOneBlockOfAMatrixFromAnother() {
        Matrix matrix = randomMatrix(10, 5);
        Matrix top = Matrix.of(5, 5, matrix::at);
        Matrix square = top.times(top);
        Placed a = place(matrix, 1);
        math.cublasgemm(device, OP_N, OP_N, 5, 5, 5, 1, a.pointer, a.ld, a.pointer, a.ld, 0, advance(a.pointer, 5),
            a.ld);
        a.assertHolds(Matrix.of(10, 5, (i, j) -> i < 5 ? top.at(i, j) : square.at(i - 5, j)));
    }

    @Test
    void syrk() {
        assertOverlaps(N, (a, c) -> math.cublassyrk(device, FILL_MODE_LOWER, OP_N, N, N, 1, a, N, 0, c, N), (a, c) -> {
            Matrix product = a.times(a.transposed());
            return Matrix.of(N, N, (i, j) -> (i >= j ? product : c).at(i, j));
        });
    }

    @Test
    void trsm() {
        DevicePointer a = upload(2, 3, 5, 7);
        math.cublastrsm(device, SIDE_LEFT, FILL_MODE_LOWER, OP_N, DIAG_UNIT, 2, 2, 1, a, 2, a, 2);
        assertClose(new double[] {2, -3, 5, -8}, download(a, 4));
    }

    @Test
    void sparseTimesDense() {
        Sparse matrix = randomSparse(N, N);
        CsrPointers a = input(matrix, 0).csr;
        OPS.forEach(trans -> {
            BinaryOperator<Matrix> expected = (b, c) -> Matrix.sum(1, matrix.dense().op(trans).times(b), 2, c);
            assertOverlaps(1, (x, y) -> math.cusparsecsrmv(device, trans, 1, a, x, 2, y), expected);
            assertOverlaps(3, (b, c) -> math.cusparsecsrmm2(device, trans, OP_N, 3, 1, a, b, N, 2, c, N), expected);
        });
    }

    @Test
    void sparseResultsReplaceTheirOperand() {
        Sparse matrix = randomSparse(N, N);
        Output a = outputFor(matrix, 0);
        math.cusparsedense2csr(device, upload(matrix.dense().values()), N, a.csr);
        Sparse transposed = matrix.op(OP_T);
        a.assertHolds(transposed, math.cusparsecsr2csc(device, a.csr, a.csr));
        Sparse tripled = transposed.sum(1, 2, transposed);
        a.assertHolds(tripled, math.cusparsecsrgeam(device, 1, a.csr, 2, a.csr, a.csr));
        Sparse reversal = Sparse.of(Matrix.of(N, N, (i, j) -> i + j == N - 1 ? 1 : 0));
        a.assertHolds(reversal.times(tripled),
            math.cusparsecsrgemm(device, OP_N, OP_N, input(reversal, 0).csr, a.csr, a.csr));
    }

    @Test
    void aDenseMatrixSharesMemoryWithItsSparseValues() {
        Sparse matrix = randomSparse(N, N);
        DevicePointer shared = upload(matrix.dense().values());
        CsrPointers csr = CsrPointers.of(N, N, matrix.nnz(), shared, uploadInts(new int[N + 1]),
            uploadInts(new int[matrix.nnz()]));
        math.cusparsedense2csr(device, shared, N, csr);
        assertClose(matrix.values(), download(shared, matrix.nnz()));
        math.cusparsecsr2dense(device, csr, shared, N);
        assertClose(matrix.dense().values(), download(shared, N * N));
    }

    /** Gives the routine an input and an output of N rows that coincide, or lie a few values apart either way. */
    private void assertOverlaps(int columns, BiConsumer<DevicePointer, DevicePointer> routine,
            BinaryOperator<Matrix> reference) {
        int cells = N * columns;
        forAll(List.of(List.of(0, 5), List.of(0, 5)), choice -> {
            int from = choice.intAt(0);
            int to = choice.intAt(1);
            double[] image = randomMatrix(cells + 5, 1).values();
            DevicePointer memory = upload(image);
            routine.accept(advance(memory, from), advance(memory, to));
            Matrix result = reference.apply(new Matrix(N, columns, Arrays.copyOfRange(image, from, from + cells)),
                new Matrix(N, columns, Arrays.copyOfRange(image, to, to + cells)));
            System.arraycopy(result.values(), 0, image, to, cells);
            assertClose(image, download(memory, image.length));
        });
    }
}
