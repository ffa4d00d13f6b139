package dev.ferrule;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A sparse matrix in plain Java, as a list of entries for each row: the reference for the device's results. */
record Sparse(int columns, List<List<Entry>> entries) {
    record Entry(int column, double value) {
    }

    static Sparse empty(int rows, int columns) {
        return new Sparse(columns, Stream.<List<Entry>>generate(ArrayList::new).limit(rows).toList());
    }

    static Sparse of(Matrix dense) {
        Sparse result = empty(dense.rows(), dense.columns());
        for (int i = 0; i < dense.rows(); i++) {
            for (int j = 0; j < dense.columns(); j++) {
                if (dense.at(i, j) != 0) {
                    result.add(i, j, dense.at(i, j));
                }
            }
        }
        return result;
    }

    static Sparse of(CsrData data) {
        Sparse result = empty(data.rows(), data.columns());
        int[] pointers = data.rowPointers();
        int[] indices = data.columnIndices();
        double[] values = data.values();
        for (int row = 0; row < data.rows(); row++) {
            for (int k = pointers[row]; k < pointers[row + 1]; k++) {
                result.add(row, indices[k], values[k]);
            }
        }
        return result;
    }

    int rows() {
        return entries.size();
    }

    int nnz() {
        return entries.stream().mapToInt(List::size).sum();
    }

    int[] rowPointers(int base) {
        int[] pointers = new int[rows() + 1];
        pointers[0] = base;
        for (int row = 0; row < rows(); row++) {
            pointers[row + 1] = pointers[row] + entries.get(row).size();
        }
        return pointers;
    }

    int[] columnIndices(int base) {
        return entries.stream().flatMap(List::stream).mapToInt(entry -> entry.column + base).toArray();
    }

    double[] values() {
        return entries.stream().flatMap(List::stream).mapToDouble(Entry::value).toArray();
    }

    void add(int row, int column, double value) {
        entries.get(row).add(new Entry(column, value));
    }

    Matrix dense() {
        double[] cells = new double[rows() * columns];
        visit((row, entry) -> cells[entry.column * rows() + row] += entry.value);
        return new Matrix(rows(), columns, cells);
    }

    Sparse op(int trans) {
        if (trans == CudaSupportFunctions.OP_N) {
            return this;
        }
        Sparse result = empty(columns, rows());
        visit((row, entry) -> result.add(entry.column, row, entry.value));
        return result.canonical();
    }

    /** alpha this + beta other, on the union of the two patterns. */
    Sparse sum(double alpha, double beta, Sparse other) {
        Sparse result = empty(rows(), columns);
        visit((row, entry) -> result.add(row, entry.column, alpha == 0 ? 0 : alpha * entry.value));
        other.visit((row, entry) -> result.add(row, entry.column, beta == 0 ? 0 : beta * entry.value));
        return result.canonical();
    }

    Sparse times(Sparse other) {
        Sparse result = empty(rows(), other.columns);
        visit((row, left) -> other.entries.get(left.column)
            .forEach(right -> result.add(row, right.column, left.value * right.value)));
        return result.canonical();
    }

    /** The same matrix with each row in a random order. */
    Sparse shuffled(Random random) {
        Sparse result = empty(rows(), columns);
        visit((row, entry) -> result.add(row, entry.column, entry.value));
        result.entries.forEach(row -> Collections.shuffle(row, random));
        return result;
    }

    /** The same matrix with some entries stored as two halves, side by side. */
    Sparse withDuplicates(Random random) {
        Sparse result = empty(rows(), columns);
        visit((row, entry) -> {
            int parts = 1 + random.nextInt(2);
            for (int part = 0; part < parts; part++) {
                result.add(row, entry.column, entry.value / parts);
            }
        });
        return result;
    }

    /** The same pattern, full of NaN if the factor is 0, to show that such values are not read. */
    Sparse poisonedIfZero(double factor) {
        Sparse result = empty(rows(), columns);
        visit((row, entry) -> result.add(row, entry.column, factor == 0 ? Double.NaN : entry.value));
        return result;
    }

    private Sparse canonical() {
        Sparse result = empty(rows(), columns);
        for (int row = 0; row < rows(); row++) {
            Map<Integer, Double> sums = new TreeMap<>();
            entries.get(row).forEach(entry -> sums.merge(entry.column, entry.value, Double::sum));
            for (Map.Entry<Integer, Double> sum : sums.entrySet()) {
                result.add(row, sum.getKey(), sum.getValue());
            }
        }
        return result;
    }

    private interface Visitor {
        void accept(int row, Entry entry);
    }

    private void visit(Visitor visitor) {
        for (int row = 0; row < rows(); row++) {
            for (Entry entry : entries.get(row)) {
                visitor.accept(row, entry);
            }
        }
    }
}
