// Generated from src/bridge, which says how.
package dev.ferrule.internal;

/** The routines of NVIDIA's libraries that only JCuda's API offers. */
public final class LibraryNatives {
    static {
        Loader.bind(LibraryNatives.class);
    }

    private LibraryNatives() {
    }

    public static native double asum(long stream, int precision, int n, Address x, int incx);

    public static native double nrm2(long stream, int precision, int n, Address x, int incx);

    public static native int amax(long stream, int precision, int n, Address x, int incx);

    public static native int amin(long stream, int precision, int n, Address x, int incx);

    public static native void scal(long stream, int precision, int n, double alpha, Address x, int incx);

    public static native double dot(long stream, int precision, int n, Address x, int incx, Address y, int incy);

    public static native void axpy(long stream, int precision, int n, double alpha, Address x, int incx, Address y,
            int incy);

    public static native void copy(long stream, int precision, int n, Address x, int incx, Address y, int incy);

    public static native void swap(long stream, int precision, int n, Address x, int incx, Address y, int incy);

    public static native void rot(long stream, int precision, int n, Address x, int incx, Address y, int incy,
            double c, double s);

    public static native void rotm(long stream, int precision, int n, Address x, int incx, Address y, int incy,
            double flag, double h11, double h21, double h12, double h22);

    public static native double[] rotg(double a, double b);

    public static native double[] rotmg(double d1, double d2, double x1, double y1);

    public static native void ger(long stream, int precision, int m, int n, double alpha, Address x, int incx,
            Address y, int incy, Address a, int lda);

    public static native void trmv(long stream, int precision, int uplo, int trans, int diag, int n, Address a,
            int lda, Address x, int incx);

    public static native void gemmBatched(long stream, int precision, int transa, int transb, int m, int n, int k,
            double alpha, long[] a, int lda, long[] b, int ldb, double beta, long[] c, int ldc, int batchCount);

    public static native void gemmStrided(long stream, int precision, int transa, int transb, int m, int n, int k,
            double alpha, Address a, int lda, long strideA, Address b, int ldb, long strideB, double beta, Address c,
            int ldc, long strideC, int batchCount);

    public static native void gemmMixed(long stream, int transa, int transb, int m, int n, int k, long alpha,
            Address a, int typeA, int lda, Address b, int typeB, int ldb, long beta, Address c, int typeC, int ldc,
            int computeType);

    public static native void getrfBatched(long stream, int precision, int n, long[] a, int lda, Address pivots,
            Address info, int batchCount);

    public static native void getrf(long stream, int precision, int m, int n, Address a, int lda, Address pivots,
            Address info);

    public static native void getrs(long stream, int precision, int trans, int n, int nrhs, Address a, int lda,
            Address pivots, Address b, int ldb, Address info);

    public static native void potrf(long stream, int precision, int uplo, int n, Address a, int lda, Address info);

    public static native void potrs(long stream, int precision, int uplo, int n, int nrhs, Address a, int lda,
            Address b, int ldb, Address info);

    public static native void geqrf(long stream, int precision, int m, int n, Address a, int lda, Address tau,
            Address info);

    public static native void ormqr(long stream, int precision, int side, int trans, int m, int n, int k, Address a,
            int lda, Address tau, Address c, int ldc, Address info);

    public static native void gather(long stream, int precision, int nnz, Address y, Address xVal, Address xInd,
            int idxBase);

    public static native void scatter(long stream, int precision, int nnz, Address xVal, Address xInd, Address y,
            int idxBase);

    public static native void cooToCsr(long stream, Address cooRowInd, int nnz, int m, Address csrRowPtr, int idxBase);

    public static native void csrToCoo(long stream, Address csrRowPtr, int nnz, int m, Address cooRowInd, int idxBase);

    public static native void identityPermutation(long stream, int n, Address p);

    public static native void sortColumns(long stream, CsrAddress a, Address permutation);

    public static native long createGenerator(long stream, int kind);

    public static native void destroyGenerator(long generator);

    public static native void setGenerator(long generator, int setting, long value);

    public static native void generate(long stream, int precision, long generator, int distribution, Address output,
            long count, double first, double second);
}
