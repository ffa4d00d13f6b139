package dev.ferrule.benchmarks;

import java.util.Arrays;

/** Random data as a function of its index, so that {@code benchmarks/core.cpp} works on the very same values. */
final class Inputs {
    static final int ENTRIES_PER_ROW = 20;

    private Inputs() {
    }

    static double[] doubles(int length) {
        double[] values = new double[length];
        Arrays.parallelSetAll(values, Inputs::uniform);
        return values;
    }

    static float[] floats(int length) {
        float[] values = new float[length];
        for (int i = 0; i < length; i++) {
            values[i] = (float) uniform(i);
        }
        return values;
    }

    static int[] rowPointers(int rows) {
        int[] pointers = new int[rows + 1];
        Arrays.setAll(pointers, row -> row * ENTRIES_PER_ROW);
        return pointers;
    }

    /** Each row of the square matrix has one entry in each band of columns, so it is sorted and has no duplicate. */
    static int[] columnIndices(int rows) {
        int band = rows / ENTRIES_PER_ROW;
        int[] columns = new int[rows * ENTRIES_PER_ROW];
        Arrays.parallelSetAll(columns, i -> i % ENTRIES_PER_ROW * band + (int) (uniform(i) * band));
        return columns;
    }

    /** SplitMix64, scaled to [0, 1). */
    static double uniform(int index) {
        long bits = (index + 1L) * 0x9e3779b97f4a7c15L;
        bits = (bits ^ bits >>> 30) * 0xbf58476d1ce4e5b9L;
        bits = (bits ^ bits >>> 27) * 0x94d049bb133111ebL;
        return ((bits ^ bits >>> 31) >>> 11) * 0x1p-53;
    }
}
