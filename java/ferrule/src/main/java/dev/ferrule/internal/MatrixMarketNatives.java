// Generated from src/bridge, which says how.
package dev.ferrule.internal;

/** Matrix Market files. A matrix comes back as its shape and three arrays, or as an id. */
public final class MatrixMarketNatives {
    static {
        Loader.bind(MatrixMarketNatives.class);
    }

    private MatrixMarketNatives() {
    }

    public static native Object[] read(String path, Object room);

    public static native long readDense(Handle stream, int precision, String path);

    public static native long readSparse(Handle stream, int precision, String path);

    public static native long readBool(Handle stream, String path);

    public static native void write(String path, int rows, int columns, int[] rowPointers, int[] columnIndices,
            double[] values, int layout, int field, int symmetry);

    public static native void writeDense(Handle stream, int precision, Handle a, String path);
}
