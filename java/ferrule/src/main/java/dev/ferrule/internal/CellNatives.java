// Generated from src/bridge, which says how.
package dev.ferrule.internal;

/** Expressions of cells. The caller keeps the matrices that the steps name reachable. */
public final class CellNatives {
    static {
        Loader.bind(CellNatives.class);
    }

    private CellNatives() {
    }

    public static native long evaluate(Handle stream, long[] steps, Handle result);

    public static native long reduce(Handle stream, long[] steps, int fold, int per, Handle result);

    public static native long spread(Handle stream, long[] steps, int fold, int per, Handle result);

    public static native double total(Handle stream, long[] steps, int fold);

    public static native boolean driverCompilesKernels(int ordinal);

    public static native void neverAwaitCompiler();
}
