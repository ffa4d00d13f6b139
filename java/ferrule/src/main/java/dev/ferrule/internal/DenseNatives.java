// Generated from src/bridge, which says how.
package dev.ferrule.internal;

/** Dense and QR routines. */
public final class DenseNatives {
    static {
        Loader.bind(DenseNatives.class);
    }

    private DenseNatives() {
    }

    public static native void cublasgeam(Handle stream, int precision, int transa, int transb, int m, int n,
            double alpha, Address a, int lda, double beta, Address b, int ldb, Address c, int ldc);

    public static native double cublasdot(Handle stream, int precision, int n, Address x, int incx, Address y,
            int incy);

    public static native void cublasaxpy(Handle stream, int precision, int n, double alpha, Address x, int incx,
            Address y, int incy);

    public static native void cublasgemv(Handle stream, int precision, int trans, int m, int n, double alpha,
            Address a, int lda, Address x, int incx, double beta, Address y, int incy);

    public static native void cublasgemm(Handle stream, int precision, int transa, int transb, int m, int n, int k,
            double alpha, Address a, int lda, Address b, int ldb, double beta, Address c, int ldc);

    public static native void cublassyrk(Handle stream, int precision, int uplo, int trans, int n, int k, double alpha,
            Address a, int lda, double beta, Address c, int ldc);

    public static native void cublastrsm(Handle stream, int precision, int side, int uplo, int trans, int diag, int m,
            int n, double alpha, Address a, int lda, Address b, int ldb);

    public static native int cusolverDngeqrf_bufferSize(Handle stream, int precision, int m, int n, Address a, int lda);

    public static native void cusolverDngeqrf(Handle stream, int precision, int m, int n, Address a, int lda,
            Address tau, Address work, int lwork);

    public static native void cusolverDnormqr(Handle stream, int precision, int side, int trans, int m, int n, int k,
            Address a, int lda, Address tau, Address c, int ldc);
}
