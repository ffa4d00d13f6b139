// Generated from src/bridge, which says how.
package dev.ferrule.internal;

/** LAPACK's factors and their solves, each with its info on the device. */
public final class FactorNatives {
    static {
        Loader.bind(FactorNatives.class);
    }

    private FactorNatives() {
    }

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
}
