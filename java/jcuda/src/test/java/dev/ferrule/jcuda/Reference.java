package dev.ferrule.jcuda;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Plain arithmetic on packed column-major matrices. */
final class Reference {
    private Reference() {
    }

    static double[] transpose(double[] a, int rows) {
        int columns = a.length / rows;
        return IntStream.range(0, a.length).mapToDouble(i -> a[i % columns * rows + i / columns]).toArray();
    }

    /** The product of a matrix of so many rows with another. */
    static double[] times(double[] a, int rows, double[] b) {
        int inner = a.length / rows;
        return IntStream.range(0, rows * (b.length / inner)).mapToDouble(i -> IntStream.range(0, inner)
            .mapToDouble(k -> a[k * rows + i % rows] * b[i / rows * inner + k]).sum()).toArray();
    }

    static double[] sum(double alpha, double[] a, double beta, double[] b) {
        return IntStream.range(0, a.length).mapToDouble(i -> alpha * a[i] + beta * b[i]).toArray();
    }

    /** One triangle of a matrix, with zeros in the other and perhaps ones on the diagonal. */
    static double[] triangle(double[] a, int rows, boolean isLower, boolean isUnit) {
        return IntStream.range(0, a.length).mapToDouble(i -> i % rows == i / rows ? isUnit ? 1 : a[i]
            : i % rows > i / rows == isLower ? a[i] : 0).toArray();
    }

    /** A square matrix with a diagonal so heavy that it is well conditioned. */
    static double[] dominant(double[] a, int order) {
        return IntStream.range(0, a.length).mapToDouble(i -> i % (order + 1) == 0 ? 8 * order : a[i]).toArray();
    }

    /** Asserts that LAPACK's LU factors, with pivots unless they are null, multiply out to {@code a}. */
    static void assertLu(Real real, double[] a, int rows, double[] factors, int[] pivots) {
        int steps = Math.min(rows, a.length / rows);
        double[] lower = triangle(Arrays.copyOf(factors, rows * steps), rows, true, true);
        double[] upper = triangle(factors, rows, false, false);
        double[] product = times(lower, rows,
            IntStream.range(0, a.length).filter(i -> i % rows < steps).mapToDouble(i -> upper[i]).toArray());
        for (int step = steps - 1; pivots != null && step >= 0; step--) {
            for (int top = 0; top < a.length; top += rows) {
                double value = product[top + step];
                product[top + step] = product[top + pivots[step] - 1];
                product[top + pivots[step] - 1] = value;
            }
        }
        real.assertClose(product, a);
        assertTrue(pivots == null || Arrays.stream(lower).allMatch(value -> Math.abs(value) <= 1.000001));
    }
}
