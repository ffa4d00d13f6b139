package dev.ferrule.systemds.internal;

import java.util.Iterator;
import org.apache.sysds.runtime.matrix.data.IJV;
import org.apache.sysds.runtime.matrix.data.MatrixBlock;

/** Holds a result against its reference. */
final class Comparison {
    private double squaredError;
    private double squaredNorm;
    private String oddCell;

    private Comparison() {
    }

    /** Says how the two differ, or returns null if they agree. NaN and infinite cells must agree exactly. */
    static String difference(MatrixBlock expected, MatrixBlock actual, double tolerance) {
        if (actual.getNumRows() != expected.getNumRows() || actual.getNumColumns() != expected.getNumColumns()) {
            return "shape " + shape(actual) + ", expected " + shape(expected);
        }
        Comparison sums = new Comparison();
        if (expected.isInSparseFormat() && actual.isInSparseFormat()) {
            sums.addEntries(expected, actual);
        } else {
            for (int row = 0; row < expected.getNumRows(); row++) {
                for (int column = 0; column < expected.getNumColumns(); column++) {
                    sums.add(row, column, expected.get(row, column), actual.get(row, column));
                }
            }
        }
        double error = Math.sqrt(sums.squaredError / (sums.squaredNorm == 0 ? 1 : sums.squaredNorm));
        return sums.oddCell != null || error <= tolerance ? sums.oddCell : "relative error " + (float) error;
    }

    private static String shape(MatrixBlock block) {
        return block.getNumRows() + " x " + block.getNumColumns();
    }

    /** A look-up is a binary search, so a result with unsorted rows shows as wrong. */
    private void addEntries(MatrixBlock expected, MatrixBlock actual) {
        for (Iterator<IJV> entries = expected.getSparseBlockIterator(); entries.hasNext();) {
            IJV entry = entries.next();
            add(entry.getI(), entry.getJ(), entry.getV(), actual.get(entry.getI(), entry.getJ()));
        }
        for (Iterator<IJV> entries = actual.getSparseBlockIterator(); entries.hasNext();) {
            IJV entry = entries.next();
            if (expected.get(entry.getI(), entry.getJ()) == 0) {
                add(entry.getI(), entry.getJ(), 0, entry.getV());
            }
        }
    }

    private void add(int row, int column, double expected, double actual) {
        if (Double.isFinite(expected) && Double.isFinite(actual)) {
            squaredError += (actual - expected) * (actual - expected);
            squaredNorm += expected * expected;
        } else if (oddCell == null && Double.compare(expected, actual) != 0) {
            oddCell = "cell " + (row + 1) + ", " + (column + 1) + " is " + actual + ", expected " + expected;
        }
    }
}
