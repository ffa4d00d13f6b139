// Generated from src/bridge, which says how.
package dev.ferrule.internal;

/** The routines of NVIDIA's libraries that only JCuda's API offers. */
public final class LibraryNatives {
    static {
        Loader.bind(LibraryNatives.class);
    }

    private LibraryNatives() {
    }

    public static native double asum(Handle stream, int precision, int n, Address x, int incx);

    public static native double nrm2(Handle stream, int precision, int n, Address x, int incx);

    public static native int amax(Handle stream, int precision, int n, Address x, int incx);

    public static native int amin(Handle stream, int precision, int n, Address x, int incx);

    public static native void scal(Handle stream, int precision, int n, double alpha, Address x, int incx);

    public static native double dot(Handle stream, int precision, int n, Address x, int incx, Address y, int incy);

    public static native void axpy(Handle stream, int precision, int n, double alpha, Address x, int incx, Address y,
            int incy);

    public static native void copy(Handle stream, int precision, int n, Address x, int incx, Address y, int incy);

    public static native void swap(Handle stream, int precision, int n, Address x, int incx, Address y, int incy);

    public static native void rot(Handle stream, int precision, int n, Address x, int incx, Address y, int incy,
            double c, double s);

    public static native void rotm(Handle stream, int precision, int n, Address x, int incx, Address y, int incy,
            double flag, double h11, double h21, double h12, double h22);

    public static native double[] rotg(double a, double b);

    public static native double[] rotmg(double d1, double d2, double x1, double y1);

    public static native void ger(Handle stream, int precision, int m, int n, double alpha, Address x, int incx,
            Address y, int incy, Address a, int lda);

    public static native void trmv(Handle stream, int precision, int uplo, int trans, int diag, int n, Address a,
            int lda, Address x, int incx);

    public static native void gemmBatched(Handle stream, int precision, int transa, int transb, int m, int n, int k,
            double alpha, long[] a, int lda, long[] b, int ldb, double beta, long[] c, int ldc, int batchCount);

    public static native void gemmStrided(Handle stream, int precision, int transa, int transb, int m, int n, int k,
            double alpha, Address a, int lda, long strideA, Address b, int ldb, long strideB, double beta, Address c,
            int ldc, long strideC, int batchCount);

    public static native void gemmMixed(Handle stream, int transa, int transb, int m, int n, int k, long alpha,
            Address a, int typeA, int lda, Address b, int typeB, int ldb, long beta, Address c, int typeC, int ldc,
            int computeType);

    public static native void getrfBatched(Handle stream, int precision, int n, long[] a, int lda, Address pivots,
            Address info, int batchCount);

    public static native void getrf(Handle stream, int precision, int m, int n, Address a, int lda, Address pivots,
            Address info);

    public static native void getrs(Handle stream, int precision, int trans, int n, int nrhs, Address a, int lda,
            Address pivots, Address b, int ldb, Address info);

    public static native void potrf(Handle stream, int precision, int uplo, int n, Address a, int lda, Address info);

    public static native void potrs(Handle stream, int precision, int uplo, int n, int nrhs, Address a, int lda,
            Address b, int ldb, Address info);

    public static native void geqrf(Handle stream, int precision, int m, int n, Address a, int lda, Address tau,
            Address info);

    public static native void ormqr(Handle stream, int precision, int side, int trans, int m, int n, int k, Address a,
            int lda, Address tau, Address c, int ldc, Address info);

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

    public static native long createGenerator(Handle stream, int kind);

    public static native void destroyGenerator(long generator);

    public static native void setGenerator(long generator, int setting, long value);

    public static native void generate(Handle stream, int precision, long generator, int distribution, Address output,
            long count, double first, double second);
}
