package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Products, sums and solutions of the matrix classes. */
class MatrixAlgebraTest extends MatrixFixture {
    private static final List<Integer> SIZES = List.of(0, 1, 7);

    private Operand operand(Matrix matrix, int op, boolean isSparse) {
        Operand stored = isSparse ? sparse(matrix.op(op)) : dense(matrix.op(op));
        return op == CudaSupportFunctions.OP_T ? stored.t() : stored;
    }

    private static Matrix truth(Matrix matrix) {
        return Matrix.of(matrix.rows(), matrix.columns(), (i, j) -> matrix.at(i, j) == 0 ? 0 : 1);
    }

    @Test
    void productsWithADenseResult() {
        // Neither operand is sparse, the left one, or the right one.
        List<Integer> kinds = List.of(0, 1, 2);
        forAll(List.of(SIZES, List.of(0, 1, 9), List.of(0, 1, 5), OPS, OPS, kinds), choice -> Scope.run(() -> {
            Matrix a = randomSparse(choice.intAt(0), choice.intAt(1));
            Matrix b = randomSparse(choice.intAt(1), choice.intAt(2));
            Matrix c = randomMatrix(a.rows(), b.columns());
            Operand left = operand(a, choice.intAt(3), choice.intAt(5) == 1);
            Operand right = operand(b, choice.intAt(4), choice.intAt(5) == 2);
            assertGives(a.times(b), () -> left.times(right), into -> left.t().t().times(right, into));
            assertHolds(Matrix.sum(-0.3, a.times(b), 0.7, c), dense(c).setProduct(-0.3, left, right, 0.7));
            assertHolds(Matrix.sum(0, c, 0.7, c), dense(c).setProduct(0, left, right, 0.7));
        }));
    }

    @Test
    void aResultMayBeAnOperand() {
        Matrix a = randomMatrix(20, 20);
        Matrix s = randomSparse(20, 20);
        DenseMatrix x = dense(a);
        assertHolds(Matrix.sum(1, a.times(a.transposed()), 1, a), x.setProduct(1, x, x.t(), 1));
        assertHolds(s.times(a), sparse(s).times(dense(a).copy(x), x));
        assertHolds(a.times(s), dense(a).copy(x).times(sparse(s), x));
        assertHolds(a.transposed(), dense(a).copy(x).transpose(x));
        assertHolds(Matrix.sum(1, a, -1, a.transposed()), dense(a).copy(x).minus(x.t(), x));
    }

    @Test
    void denseSums() {
        forAll(List.of(SIZES, List.of(0, 1, 5), OPS, OPS, ALPHAS, BETAS), choice -> Scope.run(() -> {
            double alpha = choice.doubleAt(4);
            double beta = choice.doubleAt(5);
            Matrix a = randomMatrix(choice.intAt(0), choice.intAt(1)).poisonedIfZero(alpha);
            Matrix b = randomMatrix(a.rows(), a.columns()).poisonedIfZero(beta);
            Operand left = operand(a, choice.intAt(2), false);
            Operand right = operand(b, choice.intAt(3), false);
            assertGives(Matrix.sum(alpha, a, beta, b), () -> DenseMatrix.scaledSum(alpha, left, beta, right),
                into -> into.setSum(alpha, left, beta, right));
        }));
        Matrix a = randomMatrix(4, 6);
        Matrix b = randomSparse(4, 6);
        assertGives(Matrix.sum(1, a, 1, b), () -> dense(a).plus(dense(b)), into -> dense(a).plus(dense(b), into));
        assertHolds(Matrix.sum(1, a, -1, b), dense(a).minus(dense(b)));
        bothKinds(b).forEach(other -> assertHolds(Matrix.sum(1, a, 0.3, b), dense(a).addScaled(0.3, other)));
    }

    @Test
    void sparseAndBooleanResults() {
        forAll(List.of(List.of(0, 1, 12), List.of(0, 1, 9), SIZES), choice -> Scope.run(() -> {
            Matrix a = randomSparse(choice.intAt(0), choice.intAt(1));
            Matrix b = randomSparse(a.rows(), a.columns());
            Matrix c = randomSparse(a.columns(), choice.intAt(2));
            assertHolds(a.times(c), sparse(a).times(sparse(c)));
            assertHolds(a.transposed().times(a), sparse(a).gram());
            assertHolds(a.transposed(), sparse(a).transpose());
            assertHolds(Matrix.sum(1, a, 1, b), sparse(a).plus(sparse(b)));
            assertHolds(Matrix.sum(1, a, -1, b), sparse(a).minus(sparse(b)));
            assertHolds(Matrix.sum(0.3, a, 0.7, b), SparseMatrix.scaledSum(0.3, sparse(a), 0.7, sparse(b)));

            BoolMatrix edges = sparse(a).toBool();
            assertHolds(truth(a), edges.toSparse(precision));
            assertHolds(truth(a).transposed(), edges.transpose());
            assertHolds(truth(Matrix.sum(1, truth(a), 1, truth(b))), edges.or(sparse(b).toBool()));
            assertHolds(truth(truth(a).times(truth(c))), edges.times(sparse(c).toBool()));
        }));
    }

    @Test
    void luxembourgHasThePublishedCounts() throws IOException {
        Path file = Path.of(System.getenv().getOrDefault("FERRULE_SHARED", "../shared"), "matrices/luxembourg.mtx");
        assumeTrue(Files.exists(file), file + " is absent");
        BoolMatrix roads = BoolMatrix.read(device, file);
        BoolMatrix twoSteps = roads.times(roads);
        assertEquals(393_261, twoSteps.nnz());
        assertEquals(632_185, roads.or(twoSteps).nnz());
        SparseMatrix ones = roads.toSparse(precision);
        assertArrayEquals(ones.plus(ones.times(ones)).toCsr().columnIndices(),
            roads.or(twoSteps).toCsr().columnIndices());
    }

    @Test
    void transposeGramAndDot() {
        Matrix a = randomMatrix(11, 4);
        DenseMatrix x = dense(a);
        assertGives(a.transposed(), x::transpose, x::transpose);
        assertGives(a.transposed().times(a), x::gram, x::gram);
        assertEquals(32, DenseMatrix.of(device, precision, 1, 3, new double[] {1, 2, 3})
            .dot(DenseMatrix.of(device, precision, 3, 1, new double[] {4, 5, 6})));
        assertEquals(6, DenseMatrix.filled(device, precision, 3, 3, 2).dot(DenseMatrix.identity(device, precision, 3)));
    }

    @Test
    void chainsOfTwoProducts() {
        forAll(List.of(List.of(0, 1, 30), SIZES), choice -> {
            Matrix x = randomSparse(choice.intAt(0), choice.intAt(1));
            Matrix v = randomMatrix(x.columns(), 1);
            Matrix u = randomMatrix(x.rows(), 1);
            Matrix inner = x.times(v);
            for (RealMatrix<?> a : bothKinds(x)) {
                assertGives(x.transposed().times(inner), () -> a.gramTimes(dense(v)),
                    into -> a.gramTimes(dense(v), into));
                assertGives(x.transposed().times(Matrix.of(x.rows(), 1, (i, j) -> u.at(i, 0) * inner.at(i, 0))),
                    () -> a.weightedGramTimes(dense(v), dense(u)),
                    into -> a.weightedGramTimes(dense(v), dense(u), into));
                assertGives(x.transposed().times(Matrix.sum(1, inner, -1, u)),
                    () -> a.leastSquaresGradient(dense(v), dense(u)),
                    into -> a.leastSquaresGradient(dense(v), dense(u), into));
                DenseMatrix both = dense(v);
                assertHolds(x.transposed().times(inner), a.gramTimes(both, both));
            }
        });
    }

    @Test
    void squareAndLeastSquaresSolutions() {
        DenseMatrix swap = DenseMatrix.of(device, precision, new double[][] {{0, 2}, {4, 1}});
        DenseMatrix b = DenseMatrix.of(device, precision, new double[][] {{4, 2}, {6, 13}});
        assertGives(new Matrix(2, 2, new double[] {1, 2, 3, 1}), () -> swap.solve(b), into -> swap.solve(b, into));
        // The line that best fits (0, 1), (1, 2) and (2, 6).
        assertHolds(new Matrix(2, 1, new double[] {0.5, 2.5}),
            DenseMatrix.of(device, precision, new double[][] {{1, 0}, {1, 1}, {1, 2}})
                .solve(DenseMatrix.of(device, precision, 3, 1, new double[] {1, 2, 6})));
        // The point of x + 2y = 5 that is nearest the origin.
        assertHolds(new Matrix(2, 1, new double[] {1, 2}), DenseMatrix.of(device, precision, 1, 2, new double[] {1, 2})
            .solve(DenseMatrix.filled(device, precision, 1, 1, 5)));
    }

    @Test
    void scatterAndGatherOfAVector() {
        SparseMatrix picks = SparseMatrix.ofTriples(device, precision, 1, 5, new int[2], new int[] {3, 1},
            new double[] {-3, -1});
        DenseMatrix vector = DenseMatrix.of(device, precision, 5, 1, new double[] {10, 11, 12, 13, 14});
        assertArrayEquals(new double[] {11, 13}, picks.gather(vector).toCsr().values());
        SparseMatrix gathered = picks.gather(vector, SparseMatrix.zeros(device, precision, 1, 5));
        assertArrayEquals(new double[] {10, -1, 12, -3, 14}, picks.scatter(vector).toArray());
        assertArrayEquals(new double[] {0, 11, 0, 13, 0}, gathered.toDense().toArray());
    }
}
