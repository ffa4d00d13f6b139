package dev.ferrule.internal;

import java.io.IOException;

/** The natives of Matrix Market files. */
public final class MatrixMarketNatives {
    static {
        Loader.bind(MatrixMarketNatives.class);
    }

    private MatrixMarketNatives() {
    }

    public static native Object[] read(String path) throws IOException;

    public static native void write(String path, int rows, int columns, int[] rowPointers, int[] columnIndices,
            double[] values, int layout, int field, int symmetry) throws IOException;
}
