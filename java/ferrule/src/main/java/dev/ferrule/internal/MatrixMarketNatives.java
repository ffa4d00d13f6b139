// Generated from src/bridge, which says how.
package dev.ferrule.internal;

/** Matrix Market files. A matrix comes back as its shape and its three arrays. */
public final class MatrixMarketNatives {
    static {
        Loader.bind(MatrixMarketNatives.class);
    }

    private MatrixMarketNatives() {
    }

    public static native Object[] read(String path);

    public static native void write(String path, int rows, int columns, int[] rowPointers, int[] columnIndices,
            double[] values, int layout, int field, int symmetry);
}
