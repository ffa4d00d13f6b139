// Generated from src/bridge, which says how.
package dev.ferrule.internal;

/** Sparse routines. */
public final class SparseNatives {
    static {
        Loader.bind(SparseNatives.class);
    }

    private SparseNatives() {
    }

    public static native void cusparsecsrmv(Handle stream, int precision, int trans, double alpha, CsrAddress a,
            Address x, double beta, Address y);

    public static native void cusparsecsrmm2(Handle stream, int precision, int transa, int transb, int n, double alpha,
            CsrAddress a, Address b, int ldb, double beta, Address c, int ldc);

    public static native int cusparsecsrgemmNnz(Handle stream, int precision, int transa, int transb, CsrAddress a,
            CsrAddress b, Address rowPointers, int base);

    public static native int cusparsecsrgemm(Handle stream, int precision, int transa, int transb, CsrAddress a,
            CsrAddress b, CsrAddress c);

    public static native int cusparsecsrgeamNnz(Handle stream, CsrAddress a, CsrAddress b, Address rowPointers,
            int base);

    public static native int cusparsecsrgeam(Handle stream, int precision, double alpha, CsrAddress a, double beta,
            CsrAddress b, CsrAddress c);

    public static native int cusparsecsr2csc(Handle stream, int precision, CsrAddress a, CsrAddress transposed);

    public static native void cusparsecsr2dense(Handle stream, int precision, CsrAddress a, Address dense, int ld);

    public static native int cusparsedense2csr(Handle stream, int precision, Address dense, int ld, CsrAddress c);

    public static native long cusparsennz(Handle stream, int precision, int direction, int m, int n, Address a,
            int lda, Address counts);
}
