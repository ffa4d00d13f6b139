// Generated from src/bridge, which says how.
package dev.ferrule.internal;

/** cuDNN's routines. Each descriptor is an array of its numbers. */
public final class DnnNatives {
    static {
        Loader.bind(DnnNatives.class);
    }

    private DnnNatives() {
    }

    public static native long version();

    public static native void add(Handle stream, double alpha, int[] aDesc, Address a, double beta, int[] cDesc,
            Address c);

    public static native void activate(Handle stream, int mode, int nanMode, double coefficient, double alpha,
            int[] xDesc, Address x, double beta, int[] yDesc, Address y);

    public static native void softmax(Handle stream, int algorithm, int mode, double alpha, int[] xDesc, Address x,
            double beta, int[] yDesc, Address y);

    public static native void softmaxGradient(Handle stream, int algorithm, int mode, double alpha, int[] yDesc,
            Address y, int[] dyDesc, Address dy, double beta, int[] dxDesc, Address dx);

    public static native int[] pooledSizes(int[] pooling, int[] xDesc);

    public static native void pool(Handle stream, int[] pooling, double alpha, int[] xDesc, Address x, double beta,
            int[] yDesc, Address y);

    public static native void poolGradient(Handle stream, int[] pooling, double alpha, int[] yDesc, Address y,
            int[] dyDesc, Address dy, int[] xDesc, Address x, double beta, int[] dxDesc, Address dx);

    public static native void normalize(Handle stream, int mode, double alpha, double beta, int[] xDesc, Address x,
            int[] yDesc, Address y, int[] features, Address scale, Address bias, Address mean, Address variance,
            double epsilon);

    public static native void normalizeInTraining(Handle stream, int mode, double alpha, double beta, int[] xDesc,
            Address x, int[] yDesc, Address y, int[] features, Address scale, Address bias, double factor,
            Address mean, Address variance, double epsilon, Address savedMean, Address savedInverse);

    public static native void normalizeGradient(Handle stream, int mode, double alpha, double beta, double gamma,
            double delta, int[] xDesc, Address x, int[] dyDesc, Address dy, int[] dxDesc, Address dx, int[] features,
            Address scale, Address dScale, Address dBias, double epsilon, Address savedMean, Address savedInverse);

    public static native int[] convolvedSizes(int[] xDesc, int[] wDesc, int[] convDesc);

    public static native double[] algorithms(Handle stream, int pass, int[] xDesc, int[] wDesc, int[] convDesc,
            int[] yDesc, boolean isTimed);

    public static native void convolve(Handle stream, int pass, int[] xDesc, int[] wDesc, int[] convDesc, int[] yDesc,
            int algorithm, double alpha, double beta, Address x, Address w, Address y, Address workSpace,
            long workSpaceSize);

    public static native long rnnWeightBytes(Handle stream, long[] rnnDesc);

    public static native long[] rnnSpaceBytes(Handle stream, long[] rnnDesc, int mode, long[] xDesc);

    public static native void rnnForward(Handle stream, long[] rnnDesc, int mode, long[] xDesc, Address x,
            long[] yDesc, Address y, Address hx, Address hy, Address cx, Address cy, long weightBytes, Address weights,
            long workBytes, Address work, long reserveBytes, Address reserve);

    public static native void rnnDataGradient(Handle stream, long[] rnnDesc, long[] yDesc, Address y, Address dy,
            long[] xDesc, Address dx, Address hx, Address dhy, Address dhx, Address cx, Address dcy, Address dcx,
            long weightBytes, Address weights, long workBytes, Address work, long reserveBytes, Address reserve);

    public static native void rnnWeightGradient(Handle stream, long[] rnnDesc, boolean adds, long[] xDesc, Address x,
            Address hx, long[] yDesc, Address y, long weightBytes, Address gradients, long workBytes, Address work,
            long reserveBytes, Address reserve);
}
