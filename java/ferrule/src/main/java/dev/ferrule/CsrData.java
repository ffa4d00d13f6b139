package dev.ferrule;

import static dev.ferrule.internal.Failures.required;

/**
 * A sparse matrix in Java arrays, in compressed sparse row form with indices from 0. The arrays are shared with the
 * caller, never copied. Their contents are checked by the call that uses them.
 */
public final class CsrData {
    private final int rows;
    private final int columns;
    private final int[] rowPointers;
    private final int[] columnIndices;
    private final double[] values;

    private CsrData(int rows, int columns, int[] rowPointers, int[] columnIndices, double[] values) {
        this.rows = rows;
        this.columns = columns;
        this.rowPointers = rowPointers;
        this.columnIndices = columnIndices;
        this.values = values;
    }

    /**
     * Wraps the arrays of a matrix.
     *
     * @param rows the number of rows
     * @param columns the number of columns
     * @param rowPointers where each row starts in the other two arrays, then their length
     * @param columnIndices the column of each entry
     * @param values the value of each entry
     * @return the matrix
     * @throws InvalidArgumentException if the shape and the arrays' lengths disagree
     */
    public static CsrData of(int rows, int columns, int[] rowPointers, int[] columnIndices, double[] values) {
        if (rows < 0 || columns < 0) {
            throw new InvalidArgumentException("a matrix cannot be " + rows + " x " + columns);
        }
        if (required(rowPointers, "rowPointers").length != rows + 1L) {
            throw new InvalidArgumentException(
                    "rowPointers has " + rowPointers.length + " elements, but " + rows + " rows need " + (rows + 1L));
        }
        int nnz = rowPointers[rows];
        requireLength("columnIndices", required(columnIndices, "columnIndices").length, nnz);
        requireLength("values", required(values, "values").length, nnz);
        return new CsrData(rows, columns, rowPointers, columnIndices, values);
    }

    private static void requireLength(String name, int length, int nnz) {
        if (length != nnz) {
            throw new InvalidArgumentException(name + " has " + length + " elements, but rowPointers ends at " + nnz);
        }
    }

    /** {@return the number of rows} */
    public int rows() {
        return rows;
    }

    /** {@return the number of columns} */
    public int columns() {
        return columns;
    }

    /** {@return the number of stored entries, stored zeros included} */
    public int nnz() {
        return values.length;
    }

    /** {@return where each row's entries start, then {@link #nnz()}} */
    public int[] rowPointers() {
        return rowPointers;
    }

    /** {@return the column of each entry} */
    public int[] columnIndices() {
        return columnIndices;
    }

    /** {@return the value of each entry} */
    public double[] values() {
        return values;
    }

    @Override
    public String toString() {
        return "CsrData[" + rows + " x " + columns + ", " + nnz() + " entries]";
    }
}
