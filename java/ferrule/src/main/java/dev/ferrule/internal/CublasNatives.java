// Generated from src/bridge, which says how.
package dev.ferrule.internal;

/** cuBLAS's functions, one for each family. */
public final class CublasNatives {
    static {
        Loader.bind(CublasNatives.class);
    }

    private CublasNatives() {
    }

    public static native void amax(Handle stream, int element, int n, Address x, int incx, Address result);

    public static native void amin(Handle stream, int element, int n, Address x, int incx, Address result);

    public static native void asum(Handle stream, int element, int n, Address x, int incx, Address result);

    public static native void nrm2(Handle stream, int element, int n, Address x, int incx, Address result);

    public static native void dot(Handle stream, int element, int n, Address x, int incx, Address y, int incy,
            Address result);

    public static native void dotc(Handle stream, int element, int n, Address x, int incx, Address y, int incy,
            Address result);

    public static native void axpy(Handle stream, int element, int n, Address alpha, Address x, int incx, Address y,
            int incy);

    public static native void scal(Handle stream, int element, int n, Address alpha, Address x, int incx);

    public static native void copy(Handle stream, int element, int n, Address x, int incx, Address y, int incy);

    public static native void swap(Handle stream, int element, int n, Address x, int incx, Address y, int incy);

    public static native void rot(Handle stream, int element, int n, Address x, int incx, Address y, int incy,
            Address c, Address s);

    public static native void gemv(Handle stream, int element, int trans, int m, int n, Address alpha, Address A,
            int lda, Address x, int incx, Address beta, Address y, int incy);

    public static native void ger(Handle stream, int element, int m, int n, Address alpha, Address x, int incx,
            Address y, int incy, Address A, int lda);

    public static native void trmv(Handle stream, int element, int uplo, int trans, int diag, int n, Address A,
            int lda, Address x, int incx);

    public static native void gemm(Handle stream, int element, int transa, int transb, int m, int n, int k,
            Address alpha, Address A, int lda, Address B, int ldb, Address beta, Address C, int ldc);

    public static native void syrk(Handle stream, int element, int uplo, int trans, int n, int k, Address alpha,
            Address A, int lda, Address beta, Address C, int ldc);

    public static native void trsm(Handle stream, int element, int side, int uplo, int trans, int diag, int m, int n,
            Address alpha, Address A, int lda, Address B, int ldb);

    public static native void geam(Handle stream, int element, int transa, int transb, int m, int n, Address alpha,
            Address A, int lda, Address beta, Address B, int ldb, Address C, int ldc);

    public static native void dgmm(Handle stream, int element, int mode, int m, int n, Address A, int lda, Address x,
            int incx, Address C, int ldc);

    public static native void gemmEx(Handle stream, int transa, int transb, int m, int n, int k, Address alpha,
            Address A, int Atype, int lda, Address B, int Btype, int ldb, Address beta, Address C, int Ctype, int ldc,
            int computeType, int algo);

    public static native void gemmBatched(Handle stream, int element, int transa, int transb, int m, int n, int k,
            Address alpha, Address Aarray, int lda, Address Barray, int ldb, Address beta, Address Carray, int ldc,
            int batchCount);

    public static native void gemmStridedBatched(Handle stream, int element, int transa, int transb, int m, int n,
            int k, Address alpha, Address A, int lda, long strideA, Address B, int ldb, long strideB, Address beta,
            Address C, int ldc, long strideC, int batchCount);

    public static native void gemmStridedBatchedEx(Handle stream, int transa, int transb, int m, int n, int k,
            Address alpha, Address A, int Atype, int lda, long strideA, Address B, int Btype, int ldb, long strideB,
            Address beta, Address C, int Ctype, int ldc, long strideC, int batchCount, int computeType, int algo);

    public static native void getrfBatched(Handle stream, int element, int n, Address A, int lda, Address P,
            Address info, int batchSize);

    public static native void getriBatched(Handle stream, int element, int n, Address A, int lda, Address P, Address C,
            int ldc, Address info, int batchSize);
}
