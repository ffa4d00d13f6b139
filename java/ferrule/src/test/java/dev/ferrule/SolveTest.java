package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which systems {@code solve} refuses, and which it must not. */
class SolveTest extends MatrixFixture {
    private DenseMatrix of(double[]... rows) {
        return DenseMatrix.of(device, precision, rows);
    }

    /** Small integers, half of them zero, so that a dependence is exact in both precisions. */
    private DenseMatrix digits(int rows, int columns, Consumer<double[]> makeDependent) {
        double[][] cells = new double[rows][];
        for (int i = 0; i < rows; i++) {
            cells[i] = random.ints(columns, -18, 19).mapToDouble(value -> Math.abs(value) > 9 ? 0 : value).toArray();
            makeDependent.accept(cells[i]);
        }
        return of(cells);
    }

    private void assertSingular(DenseMatrix a) {
        DenseMatrix b = dense(randomMatrix(a.rows(), 1));
        assertInvalid(() -> a.solve(b), "singular");
    }

    private static Matrix wellConditioned(Matrix noise) {
        return Matrix.of(noise.rows(), noise.columns(), (i, j) -> noise.at(i, j) / 4 + (i == j ? 2 : 0));
    }

    @Test
    void aSingularSystemIsRefusedAndChangesNothing() {
        for (double[][] rows : List.of(new double[][] {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}, new double[3][3],
                new double[][] {{0.1, 0.3}, {0.2, 0.6}, {0.7, 2.1}}, new double[][] {{1, 2, 3}, {2, 4, 6}})) {
            DenseMatrix a = DenseMatrix.of(device, precision, rows);
            DenseMatrix b = DenseMatrix.filled(device, precision, a.rows(), 1, 1);
            DenseMatrix x = DenseMatrix.filled(device, precision, a.columns(), 1, 7);
            assertInvalid(() -> a.solve(b), "singular", a.rows() + " x " + a.columns());
            assertInvalid(() -> a.solve(b, x), "singular");
            assertHolds(Matrix.filled(a.columns(), 1, 7), x);
        }
    }

    @Test
    void aProductOfTooFewFactorsIsSingularDespiteRounding() {
        for (int rows : List.of(120, 240)) {
            DenseMatrix a = dense(randomMatrix(rows, 119).times(randomMatrix(119, 120)));
            DenseMatrix b = dense(randomMatrix(rows, 1));
            assertInvalid(() -> a.solve(b), "singular");
        }
    }

    @ParameterizedTest
    @CsvSource({"3, 3", "4, 4", "10, 10", "50, 50", "5, 3", "300, 6"})
    void aRepeatedOrSummedLineIsRefusedHoweverManyZerosThereAre(int rows, int columns) {
        for (int trial = 0; trial < 40; trial++) {
            int second = trial % 2;
            Scope.run(() -> {
                DenseMatrix a = digits(rows, columns, row -> row[columns - 1] = row[0] + second * row[1]);
                assertSingular(a);
                assertSingular(a.transpose());
            });
        }
    }

    @Test
    void soAreRevenueCostAndProfit() {
        assertSingular(of(new double[][] {{6, 2, 6}, {0, 4, 0}, {5, 7, 5}}));
        for (int rows : List.of(4, 20, 1000, 50_000)) {
            assertSingular(digits(rows, 3, row -> {
                row[1] = random.nextInt(10_000, 100_000);
                row[2] = random.nextInt(-50, 150);
                row[0] = row[1] + row[2];
            }));
        }
    }

    @Test
    void theMessageHasTheCondition() {
        double gap = precision == Precision.SINGLE ? 0x1p-22 : 0x1p-51;
        DenseMatrix a = of(new double[] {1, 1}, new double[] {1, 1 + gap});
        String message = assertThrows(InvalidArgumentException.class, () -> a.solve(a.rowSums())).getMessage();
        assertEquals(1, Double.parseDouble(message.replaceAll(".* is about (\\S+),.*", "$1")) / (4 / gap), 0.1);
    }

    @ParameterizedTest
    @CsvSource({"12, 12, 1, 0", "12, 12, 0, 1", "12, 12, 1, 1", "30, 12, 0, 1", "30, 12, 1, 0"})
    void badScalingIsNotSingularity(int rows, int columns, int scalesRows, int scalesColumns) {
        double[] down = random.ints(rows, -12, 13).mapToDouble(power -> Math.pow(8, scalesRows * power)).toArray();
        double[] across = random.ints(columns, -12, 13).mapToDouble(power -> Math.pow(8, scalesColumns * power))
            .toArray();
        Matrix noise = randomMatrix(rows, columns);
        // The heaviest rows decide, so they are those that are well conditioned by themselves: the last.
        Arrays.fill(down, 0, rows - columns, Math.pow(8, scalesRows * -13));
        Matrix core = Matrix.of(rows, columns, (i, j) -> rounded(noise.at(i, j) / 4 + (i % columns == j ? 2 : 0)));
        DenseMatrix a = dense(Matrix.of(rows, columns, (i, j) -> down[i] * core.at(i, j) * across[j]));
        DenseMatrix x = dense(Matrix.of(columns, 1, (j, k) -> 1 / across[j]));
        double[] found = a.solve(a.times(x)).toArray();
        for (int j = 0; j < columns; j++) {
            assertEquals(1, found[j] * across[j], precision == Precision.SINGLE ? 1e-4 : 1e-12);
        }
    }

    @Test
    void aWideSystemWithBadlyScaledRowsHasItsSolutionOfLeastNorm() {
        DenseMatrix a = of(new double[] {1e-15, 0, 1e-15}, new double[] {0, 1e15, 0});
        assertHolds(Matrix.filled(3, 1, 1), a.solve(a.rowSums()));
    }

    @Test
    void soDoesOneWithBadlyScaledColumns() {
        DenseMatrix a = of(new double[] {1e-9, 0.125, 0, 0}, new double[] {0, 1, 1e9, 0});
        DenseMatrix b = of(new double[] {0.25}, new double[] {3});
        double[] x = a.solve(b).toArray();
        assertClose(new double[] {2, 1, 0}, new double[] {x[1], 1e9 * x[2], x[3]});
    }

    @ParameterizedTest
    @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY})
    void aValueThatIsNotFiniteIsRefusedWhereverItIs(double bad) {
        for (int[] shape : new int[][] {{2, 2}, {4, 2}, {2, 4}}) {
            Matrix good = wellConditioned(randomMatrix(shape[0], shape[1]));
            DenseMatrix sound = dense(good);
            for (int cell = 0; cell < good.values().length; cell++) {
                double[] values = good.values().clone();
                values[cell] = bad;
                DenseMatrix spoilt = dense(new Matrix(shape[0], shape[1], values));
                assertInvalid(() -> spoilt.solve(sound), "the matrix", "not finite");
                assertInvalid(() -> sound.solve(spoilt), "b", "not finite");
            }
        }
    }

    @Test
    void aSolutionThatOverflowsIsRefused() {
        double large = precision == Precision.SINGLE ? 1e30 : 1e300;
        DenseMatrix a = of(new double[] {1 / large});
        DenseMatrix b = of(new double[] {large});
        assertInvalid(() -> a.solve(b), "overflows");
        assertEquals(1, b.solve(b).sum());
    }
}
