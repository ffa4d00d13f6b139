package dev.ferrule.examples;

import dev.ferrule.CsrData;
import java.util.Arrays;
import java.util.Random;

/** Minimise |Ax - b|^2 + LAMBDA |x|^2. All arithmetic here is plain Java in double, to check the device against. */
final class Problem {
    /** The columns have length 1, so this is a thousandth of the diagonal of A'A, whatever the units of the data. */
    static final double LAMBDA = 1e-3;

    final int rows;
    final int columns;
    final int[] rowPointers;
    final int[] columnIndices;
    final double[] values;
    final double[] b;

    /** Scales the matrix's columns to length 1, and takes its product with a random vector as b. */
    Problem(CsrData matrix) {
        rows = matrix.rows();
        columns = matrix.columns();
        rowPointers = matrix.rowPointers();
        columnIndices = matrix.columnIndices();
        values = matrix.values().clone();
        double[] lengths = new double[columns];
        for (int k = 0; k < values.length; k++) {
            lengths[columnIndices[k]] = Math.hypot(lengths[columnIndices[k]], values[k]);
        }
        Arrays.setAll(values, k -> values[k] == 0 ? 0 : values[k] / lengths[columnIndices[k]]);
        b = times(new Random(1).doubles(columns, -1, 1).toArray());
    }

    /** A tall random matrix with ten entries in each row. */
    static Problem generate() {
        int rows = 3000;
        int columns = 400;
        int perRow = 10;
        int band = columns / perRow;
        Random random = new Random(2);
        int[] rowPointers = new int[rows + 1];
        int[] columnIndices = new int[rows * perRow];
        Arrays.setAll(rowPointers, row -> row * perRow);
        Arrays.setAll(columnIndices, k -> k % perRow * band + random.nextInt(band));
        double[] values = random.doubles(columnIndices.length).toArray();
        return new Problem(CsrData.of(rows, columns, rowPointers, columnIndices, values));
    }

    /** |A'(b - Ax) - LAMBDA x| / |A'b|: the residual of the normal equations, which is 0 at the minimum. */
    double residual(double[] x) {
        double left = gradientNorm(x);
        return left == 0 ? 0 : left / gradientNorm(new double[columns]);
    }

    private double gradientNorm(double[] x) {
        double[] product = times(x);
        double[] gradient = Arrays.stream(x).map(value -> -LAMBDA * value).toArray();
        for (int row = 0; row < rows; row++) {
            for (int k = rowPointers[row]; k < rowPointers[row + 1]; k++) {
                gradient[columnIndices[k]] += values[k] * (b[row] - product[row]);
            }
        }
        return Arrays.stream(gradient).reduce(0, Math::hypot);
    }

    private double[] times(double[] x) {
        double[] product = new double[rows];
        for (int row = 0; row < rows; row++) {
            for (int k = rowPointers[row]; k < rowPointers[row + 1]; k++) {
                product[row] += values[k] * x[columnIndices[k]];
            }
        }
        return product;
    }
}
