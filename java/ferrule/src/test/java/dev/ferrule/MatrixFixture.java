package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.function.Executable;

/** Runs each test in a scope, and moves plain Java matrices to and from the matrix classes. */
abstract class MatrixFixture extends PrecisionFixture {
    private Scope scope;

    @BeforeEach
    void openScope() {
        scope = Scope.open();
    }

    @AfterEach
    void closeScope() {
        scope.close();
    }

    /** About a third of the cells are not zero. */
    Matrix randomSparse(int rows, int columns) {
        return Matrix.of(rows, columns, (i, j) -> random.nextInt(3) == 0 ? rounded(random.nextDouble(-1, 1)) : 0);
    }

    DenseMatrix dense(Matrix matrix) {
        return DenseMatrix.of(device, precision, matrix.rows(), matrix.columns(), matrix.transposed().values());
    }

    SparseMatrix sparse(Matrix matrix) {
        int[] cells = IntStream.range(0, matrix.values().length).filter(k -> matrix.values()[k] != 0)
            .toArray();
        return SparseMatrix.ofTriples(device, precision, matrix.rows(), matrix.columns(),
            Arrays.stream(cells).map(k -> k % matrix.rows()).toArray(),
            Arrays.stream(cells).map(k -> k / matrix.rows()).toArray(),
            Arrays.stream(cells).mapToDouble(k -> matrix.values()[k]).toArray());
    }

    List<RealMatrix<?>> bothKinds(Matrix matrix) {
        return List.of(dense(matrix), sparse(matrix));
    }

    DenseMatrix poisoned(int rows, int columns) {
        return DenseMatrix.filled(device, precision, rows, columns, Double.NaN);
    }

    /** Also checks that a sparse matrix is canonical. */
    static Matrix read(DeviceMatrix matrix) {
        if (matrix instanceof DenseMatrix dense) {
            return new Matrix(matrix.columns(), matrix.rows(), dense.toArray()).transposed();
        }
        CsrData csr = matrix instanceof SparseMatrix sparse ? sparse.toCsr() : ((BoolMatrix) matrix).toCsr();
        double[] values = new double[csr.rows() * csr.columns()];
        assertEquals(0, csr.rowPointers()[0]);
        for (int row = 0; row < csr.rows(); row++) {
            for (int entry = csr.rowPointers()[row], last = -1; entry < csr.rowPointers()[row + 1]; entry++) {
                assertEquals(1, Integer.signum(csr.columnIndices()[entry] - last), "the order of columns");
                last = csr.columnIndices()[entry];
                values[last * csr.rows() + row] = csr.values()[entry];
            }
        }
        return new Matrix(csr.rows(), csr.columns(), values);
    }

    void assertHolds(Matrix expected, DeviceMatrix actual) {
        assertEquals(List.of(expected.rows(), expected.columns()), List.of(actual.rows(), actual.columns()), "shape");
        assertClose(expected.values(), read(actual).values());
    }

    /** Checks the form that makes a new matrix, and the one that writes into an existing one. */
    void assertGives(Matrix expected, Supplier<DenseMatrix> fresh, UnaryOperator<DenseMatrix> written) {
        assertHolds(expected, fresh.get());
        DenseMatrix into = poisoned(expected.rows(), expected.columns());
        assertEquals(into, written.apply(into));
        assertHolds(expected, into);
    }

    /** The call must be refused with each of the words, and must leak nothing. */
    void assertInvalid(Executable call, Object... words) {
        long live = device.memory().liveBytes();
        assertMentions(assertThrows(InvalidArgumentException.class, call).getMessage(), words);
        assertEquals(live, device.memory().liveBytes(), "live bytes after a refusal");
    }
}
