package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Element-wise functions, statistics, scaling and noise. */
class MatrixValuesTest extends MatrixFixture {
    private static final int SAMPLES = 200_000;

    private static Matrix mapped(Matrix a, DoubleUnaryOperator function) {
        return Matrix.of(a.rows(), a.columns(), (i, j) -> function.applyAsDouble(a.at(i, j)));
    }

    private static Matrix rowMeans(Matrix a) {
        return mapped(a.times(Matrix.filled(a.columns(), 1, 1)), sum -> sum / a.columns());
    }

    private static Matrix rowVariances(Matrix a) {
        Matrix means = rowMeans(a);
        return mapped(rowMeans(Matrix.of(a.rows(), a.columns(), (i, j) -> Math.pow(a.at(i, j) - means.at(i, 0), 2))),
            variance -> variance + 0.5);
    }

    /** Within five standard errors. */
    private static void assertShare(double expected, double[] values, DoublePredicate test) {
        assertEquals(expected, Arrays.stream(values).filter(test).count() / (double) values.length,
            5 * Math.sqrt(expected * (1 - expected) / values.length));
    }

    @Test
    void functionsOfEachValue() {
        Matrix a = randomMatrix(7, 9);
        DenseMatrix x = dense(a);
        assertGives(mapped(a, v -> v * 3), () -> x.times(3), into -> x.times(3, into));
        assertGives(mapped(a, v -> v + 3), () -> x.plus(3), into -> x.plus(3, into));
        assertGives(mapped(a, v -> Math.max(v, 0.2)), () -> x.maximum(0.2), into -> x.maximum(0.2, into));
        assertGives(mapped(a, v -> Math.max(v, 0.1 * v)), () -> x.leakyRelu(0.1), into -> x.leakyRelu(0.1, into));
        assertGives(mapped(a, v -> (1 + Math.tanh(v / 2)) / 2), x::sigmoid, x::sigmoid);
        assertGives(mapped(a, Math::tanh), x::tanh, x::tanh);
        assertGives(mapped(a, v -> v - Math.max(-0.4, Math.min(0.4, v))), () -> x.softThreshold(0.4),
            into -> x.softThreshold(0.4, into));
        assertGives(mapped(a, v -> 1 / v), x::reciprocal, x::reciprocal);
        assertGives(mapped(a, v -> Math.pow(v + 2, -0.5)), () -> x.reciprocalSqrt(2),
            into -> x.reciprocalSqrt(2, into));
        assertGives(mapped(a, v -> v * v), () -> x.multiplyElements(x), into -> x.multiplyElements(x, into));
        assertHolds(mapped(a, v -> v * 3), sparse(a).times(3));
        assertHolds(a, x);
    }

    @Test
    void statisticsAndScaling() {
        forAll(List.of(List.of(0, 1, 13), List.of(0, 1, 6)), choice -> Scope.run(() -> {
            Matrix a = randomSparse(choice.intAt(0), choice.intAt(1));
            Matrix r = randomMatrix(a.rows(), 1);
            Matrix c = randomMatrix(1, a.columns());
            for (RealMatrix<?> x : bothKinds(a)) {
                assertClose(new double[] {Arrays.stream(a.values()).sum()}, new double[] {x.sum()});
                assertGives(a.times(Matrix.filled(a.columns(), 1, 1)), x::rowSums, x::rowSums);
                assertGives(Matrix.filled(1, a.rows(), 1).times(a), x::columnSums, x::columnSums);
                assertGives(rowMeans(a), x::rowMeans, x::rowMeans);
                assertGives(rowMeans(a.transposed()).transposed(), x::columnMeans, x::columnMeans);
                assertGives(rowVariances(a), () -> x.rowVariances(0.5), into -> x.rowVariances(0.5, into));
                assertGives(rowVariances(a.transposed()).transposed(), () -> x.columnVariances(0.5),
                    into -> x.columnVariances(0.5, into));
                assertHolds(Matrix.of(a.rows(), a.columns(), (i, j) -> a.at(i, j) * r.at(i, 0)), x.scaleRows(dense(r)));
                assertHolds(Matrix.of(a.rows(), a.columns(), (i, j) -> a.at(i, j) * c.at(0, j)),
                    x.scaleColumns(dense(c)));
            }
            DenseMatrix x = dense(a);
            assertGives(Matrix.of(a.rows(), a.columns(), (i, j) -> a.at(i, j) + c.at(0, j)),
                () -> x.addToRows(dense(c)), into -> x.addToRows(dense(c), into));
            assertGives(Matrix.of(a.rows(), a.columns(), (i, j) -> a.at(i, j) + r.at(i, 0)),
                () -> x.addToColumns(dense(r)), into -> x.addToColumns(dense(r), into));
            assertHolds(Matrix.of(a.rows(), a.columns(), (i, j) -> a.at(i, j) * r.at(i, 0) * c.at(0, j)),
                x.scaleRows(dense(r), x).scaleColumns(dense(c), x));
        }));
    }

    @Test
    void randomValuesHaveTheirDistributions() {
        double[] even = DenseMatrix.uniform(device, precision, SAMPLES / 100, 100, -2, 6, 1).toArray();
        assertShare(1, even, v -> v >= -2 && v < 6);
        assertShare(0.25, even, v -> v < 0);
        assertShare(0.125, even, v -> v >= 5);
        double[] bell = DenseMatrix.normal(device, precision, SAMPLES, 1, 10, 2, 1).toArray();
        assertShare(0.5, bell, v -> v < 10);
        assertShare(0.682689, bell, v -> Math.abs(v - 10) < 2);
        assertShare(0.001350, bell, v -> v > 16);
    }

    @Test
    void noiseComesAtItsRateOnStoredEntriesOnly() {
        SparseMatrix sparse = SparseMatrix.oneHot(device, precision,
            IntStream.range(0, SAMPLES).map(i -> i % 50).toArray(), 50).times(3);
        for (RealMatrix<?> x : List.of(DenseMatrix.filled(device, precision, SAMPLES, 1, 3), sparse)) {
            double[] dropped = x.dropout(0.25, false, 1).rowSums().toArray();
            assertShare(0.25, dropped, v -> v == 0);
            assertShare(0.75, dropped, v -> v == 3);
            assertClose(Arrays.stream(dropped).map(v -> v / 0.75).toArray(),
                x.dropout(0.25, true, 1).rowSums().toArray());
            assertFalse(Arrays.equals(dropped, x.dropout(0.25, false, 2).rowSums().toArray()));
            double[] spotted = x.saltAndPepper(0.4, 1).rowSums().toArray();
            assertShare(0.2, spotted, v -> v == 0);
            assertShare(0.2, spotted, v -> v == 1);
            assertShare(0.6, spotted, v -> v == 3);
            double[] blurred = x.gaussianNoise(0.5, 1).rowSums().toArray();
            assertShare(0.5, blurred, v -> v < 3);
            assertShare(0.954500, blurred, v -> Math.abs(v - 3) < 1);
        }
        assertArrayEquals(sparse.toCsr().columnIndices(), sparse.saltAndPepper(1, 1).toCsr().columnIndices());
    }

    @Test
    void aSeedGivesOneMaskOnEveryBackEnd() {
        DenseMatrix ones = DenseMatrix.filled(device, precision, 4, 4, 1);
        assertArrayEquals(new double[] {0, 1, 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0, 0},
            ones.dropout(0.5, false, 42, ones).toArray());
    }

    @Test
    void oneSeedGivesIndependentValuesAndNoise() {
        DenseMatrix x = DenseMatrix.normal(device, precision, SAMPLES, 1, 0, 1, 7);
        assertEquals(2, x.gaussianNoise(1, 7, x).columnVariances(0).get(0, 0), 0.04);
        assertTrue(x.fillUniform(0, 1, 7).saltAndPepper(0.5, 7, x).columnMeans().get(0, 0) < 0.51);
    }
}
