package dev.ferrule.benchmarks;

import dev.ferrule.BoolMatrix;
import dev.ferrule.Device;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;

/** Patterns as functions of an index, so that {@code benchmarks/matrices_cupy.py} works on the very same ones. */
enum Graph {
    /** One to four edges, to near neighbours. */
    ROAD(2.5),
    /** Degrees fall with the inverse of their rank, from a thirty-second of the vertices. */
    POWER_LAW(6),
    /** From 8 to 24 edges, to anywhere. */
    UNIFORM(16);

    private static final int NEIGHBOURHOOD = 16;

    private final double meanDegree;

    Graph(double meanDegree) {
        this.meanDegree = meanDegree;
    }

    record Pattern(int columns, int[] rowPointers, int[] columnIndices) {
        BoolMatrix on(Device device) {
            return BoolMatrix.ofCsr(device, rowPointers.length - 1, columns, rowPointers, columnIndices);
        }
    }

    int orderFor(int entries) {
        return (int) (entries / meanDegree);
    }

    /** A row has one entry in each of as many bands of columns, so it is sorted and has no duplicate. */
    Pattern pattern(int rows, int columns, int seed) {
        int[] starts = new int[rows + 1];
        Arrays.parallelSetAll(starts, row -> row == 0 ? 0 : degree(row - 1, rows, seed));
        Arrays.parallelPrefix(starts, Integer::sum);
        int[] indices = new int[starts[rows]];
        int window = this == ROAD ? NEIGHBOURHOOD : columns;
        IntStream.range(0, rows).parallel().forEach(row -> {
            int first = Math.max(0, Math.min(row - window / 2, columns - window));
            int band = window / (starts[row + 1] - starts[row]);
            for (int entry = starts[row]; entry < starts[row + 1]; entry++) {
                indices[entry] = first + (entry - starts[row]) * band + below(band, entry, seed + 2);
            }
        });
        return new Pattern(columns, starts, indices);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private int degree(int row, int rows, int seed) {
        return switch (this) {
            case ROAD -> 1 + below(4, row, seed);
            case POWER_LAW -> 1 + (int) (rows / (2 * (row * 1_000_003L % rows + 16)));
            case UNIFORM -> 8 + below(17, row, seed);
        };
    }

    private static int below(int bound, int index, int seed) {
        return (int) (Inputs.uniform(4 * index + seed) * bound);
    }
}
