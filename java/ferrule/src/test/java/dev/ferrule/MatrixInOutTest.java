package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Making matrices, and reading them back. */
class MatrixInOutTest extends MatrixFixture {
    @Test
    void arraysListValuesRowByRow() {
        double[][] rows = {{1, 2, 3}, {4, 5, 6}};
        DenseMatrix a = DenseMatrix.of(device, precision, rows);
        assertArrayEquals(new double[] {1, 2, 3, 4, 5, 6}, a.toArray());
        assertArrayEquals(rows, a.toRows());
        assertEquals(4, a.get(1, 0));
        assertEquals(precision, a.precision());
        assertSame(device, a.device());
        double[] others = {6, 5, 4, 3, 2, 1};
        assertArrayEquals(others, a.set(others).toArray(new double[6]));
        float[] floats = {0.1f, 0.2f, 0.3f, 0.4f};
        assertArrayEquals(floats, DenseMatrix.of(device, 2, 2, floats).toFloatArray());
    }

    @Test
    void manyRowsTravelInBatches() {
        double[][] rows = new double[1500][777];
        for (int i = 0; i < rows.length; i++) {
            int first = i * 777;
            Arrays.setAll(rows[i], j -> first + j);
        }
        DenseMatrix a = DenseMatrix.of(device, precision, rows);
        assertEquals(1500 * 777 - 1, a.get(1499, 776));
        assertTrue(Arrays.deepEquals(rows, a.toRows()));
    }

    @Test
    void constants() {
        assertHolds(Matrix.filled(3, 2, 0), DenseMatrix.zeros(device, precision, 3, 2));
        assertHolds(Matrix.filled(3, 2, 0), SparseMatrix.zeros(device, precision, 3, 2));
        assertHolds(Matrix.filled(3, 2, 0), BoolMatrix.zeros(device, 3, 2));
        assertHolds(Matrix.filled(2, 5, -1.5), DenseMatrix.filled(device, precision, 2, 5, -1.5));
        assertHolds(Matrix.identity(4), DenseMatrix.identity(device, precision, 4));
        assertHolds(Matrix.identity(4), SparseMatrix.identity(device, precision, 4));
        assertHolds(Matrix.identity(4), BoolMatrix.identity(device, 4));
    }

    @Test
    void triplesAndCsrMayBeUnsortedAndRepeat() {
        Matrix expected = new Matrix(2, 3, new double[] {2, 0, 0, 8, 5, 0});
        assertHolds(expected, SparseMatrix.ofTriples(device, precision, 2, 3,
            new int[] {0, 1, 0, 0}, new int[] {2, 1, 0, 2}, new double[] {1, 8, 2, 4}));
        SparseMatrix a = SparseMatrix.of(device, precision,
            CsrData.of(2, 3, new int[] {0, 3, 4}, new int[] {2, 0, 2, 1}, new double[] {1, 2, 4, 8}));
        assertHolds(expected, a);
        assertEquals(3, a.nnz());
        assertEquals(5, a.get(0, 2));
        assertEquals(0, a.get(0, 1));
        Matrix pattern = Matrix.of(2, 3, (i, j) -> Math.signum(expected.at(i, j)));
        assertHolds(pattern, BoolMatrix.ofPairs(device, 2, 3, new int[] {0, 1, 0, 0}, new int[] {2, 1, 0, 2}));
        BoolMatrix b = BoolMatrix.ofCsr(device, 2, 3, new int[] {0, 3, 4}, new int[] {2, 0, 2, 1});
        assertHolds(pattern, b);
        assertTrue(b.get(1, 1));
        assertFalse(b.get(1, 2));
    }

    @Test
    void copiesAreIndependent() {
        Matrix values = randomSparse(9, 7);
        DenseMatrix dense = dense(values);
        SparseMatrix sparse = sparse(values);
        DenseMatrix denseCopy = dense.copy();
        SparseMatrix sparseCopy = sparse.copy();
        SparseMatrix replaced = sparse.copy(sparse(randomSparse(9, 7)));
        assertGives(values, dense::copy, dense::copy);
        dense.fill(0);
        sparse.times(0, sparse).close();
        assertHolds(values, denseCopy);
        assertHolds(values, sparseCopy);
        assertHolds(values, replaced);
    }

    @Test
    void changeOfPrecisionAndOfKind() {
        Matrix values = randomSparse(9, 7);
        double[] narrowed = Arrays.stream(values.values()).map(value -> (float) value).toArray();
        for (RealMatrix<?> a : bothKinds(values)) {
            RealMatrix<?> back = a.toPrecision(Precision.SINGLE).toPrecision(Precision.DOUBLE);
            assertEquals(Precision.DOUBLE, back.precision());
            assertArrayEquals(narrowed, read(back).values());
        }
        assertArrayEquals(narrowed,
            read(dense(values).toPrecision(DenseMatrix.zeros(device, Precision.SINGLE, 9, 7))).values());
        assertHolds(values, dense(values).toSparse());
        assertGives(values, sparse(values)::toDense, sparse(values)::toDense);
    }

    @Test
    void rangesOfRows() {
        Matrix values = randomSparse(12, 5);
        Matrix middle = Matrix.of(4, 5, (i, j) -> values.at(i + 3, j));
        assertGives(middle, () -> dense(values).rowRange(3, 7), into -> dense(values).rowRange(3, 7, into));
        assertHolds(middle, sparse(values).rowRange(3, 7));
        assertHolds(middle, sparse(values).rowRange(3, 7, SparseMatrix.zeros(device, precision, 4, 5)));
        assertHolds(read(sparse(middle).toBool()), sparse(values).toBool().copy().rowRange(3, 7));
        bothKinds(values).forEach(a -> assertHolds(Matrix.filled(0, 5, 0), a.rowRange(12, 12)));
    }

    @Test
    void oneHotTimesATableLooksUpItsRows() {
        int[] ids = {4, 0, 4, 9, 2};
        Matrix table = randomMatrix(10, 6);
        assertHolds(Matrix.of(5, 6, (i, j) -> table.at(ids[i], j)),
            SparseMatrix.oneHot(device, precision, ids, 10).times(dense(table)));
    }

    @Test
    void matrixMarketFiles(@TempDir Path folder) throws IOException {
        Matrix values = randomSparse(6, 8);
        Path file = folder.resolve("a.mtx");
        dense(values).write(file);
        assertHolds(values, DenseMatrix.read(device, precision, file));
        sparse(values).write(file);
        assertHolds(values, SparseMatrix.read(device, precision, file));
        BoolMatrix.read(device, file).write(file);
        assertHolds(Matrix.of(6, 8, (i, j) -> values.at(i, j) == 0 ? 0 : 1), BoolMatrix.read(device, file));
    }

    @Test
    void toStringShowsTheShapeAndACorner() {
        DenseMatrix a = DenseMatrix.of(device, precision, new double[][] {{1, -2.5}, {1e-9, 0}});
        assertEquals("DenseMatrix 2 x 2, " + precision + "\n      1.0000     -2.5000\n  1.0000e-09      0.0000",
            a.toString());
        assertEquals("SparseMatrix 2 x 2, " + precision + ", 3 entries", a.toSparse().toString().split("\n")[0]);
        assertEquals("""
            BoolMatrix 900 x 900, 900 true
             1 . . . . . ...
             . 1 . . . . ...
             . . 1 . . . ...
             . . . 1 . . ...
             . . . . 1 . ...
             . . . . . 1 ...
             ...""", BoolMatrix.identity(device, 900).toString());
        a.close();
        assertEquals("DenseMatrix 2 x 2, closed", a.toString());
    }
}
