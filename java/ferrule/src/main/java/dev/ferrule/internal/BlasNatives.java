// Generated from src/bridge, which says how.
package dev.ferrule.internal;

/** BLAS's first two levels, with scalars as values. */
public final class BlasNatives {
    static {
        Loader.bind(BlasNatives.class);
    }

    private BlasNatives() {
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
}
