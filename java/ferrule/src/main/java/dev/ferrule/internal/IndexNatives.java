// Generated from src/bridge, which says how.
package dev.ferrule.internal;

/** Routines on lists of indices. */
public final class IndexNatives {
    static {
        Loader.bind(IndexNatives.class);
    }

    private IndexNatives() {
    }

    public static native void gather(Handle stream, int precision, int nnz, Address y, Address xVal, Address xInd,
            int idxBase);

    public static native void scatter(Handle stream, int precision, int nnz, Address xVal, Address xInd, Address y,
            int idxBase);

    public static native void cooToCsr(Handle stream, Address cooRowInd, int nnz, int m, Address csrRowPtr,
            int idxBase);

    public static native void csrToCoo(Handle stream, Address csrRowPtr, int nnz, int m, Address cooRowInd,
            int idxBase);

    public static native void identityPermutation(Handle stream, int n, Address p);

    public static native void sortColumns(Handle stream, CsrAddress a, Address permutation);
}
