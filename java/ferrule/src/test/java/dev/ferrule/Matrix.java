package dev.ferrule;

import java.util.Arrays;

/** A dense column-major matrix in plain Java: the reference for the device's results. */
record Matrix(int rows, int columns, double[] values) {
    interface Cell {
        double at(int row, int column);
    }

    static Matrix of(int rows, int columns, Cell cell) {
        double[] values = new double[rows * columns];
        Arrays.setAll(values, k -> cell.at(k % rows, k / rows));
        return new Matrix(rows, columns, values);
    }

    static Matrix filled(int rows, int columns, double value) {
        return of(rows, columns, (i, j) -> value);
    }

    static Matrix identity(int n) {
        return of(n, n, (i, j) -> i == j ? 1 : 0);
    }

    /** alpha A + beta B, where a matrix whose factor is 0 is not read. */
    static Matrix sum(double alpha, Matrix a, double beta, Matrix b) {
        return of(a.rows, a.columns,
            (i, j) -> (alpha == 0 ? 0 : alpha * a.at(i, j)) + (beta == 0 ? 0 : beta * b.at(i, j)));
    }

    double at(int row, int column) {
        return values[column * rows + row];
    }

    Matrix transposed() {
        return of(columns, rows, (i, j) -> at(j, i));
    }

    Matrix op(int trans) {
        return trans == CudaSupportFunctions.OP_T ? transposed() : this;
    }

    Matrix times(Matrix other) {
        return of(rows, other.columns, (i, j) -> {
            double sum = 0;
            for (int k = 0; k < columns; k++) {
                sum += at(i, k) * other.at(k, j);
            }
            return sum;
        });
    }

    /** The same shape, full of NaN if the factor is 0, to show that such an operand is not read. */
    Matrix poisonedIfZero(double factor) {
        return factor == 0 ? filled(rows, columns, Double.NaN) : this;
    }
}
