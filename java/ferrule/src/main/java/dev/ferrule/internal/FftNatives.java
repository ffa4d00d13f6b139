// Generated from src/bridge, which says how.
package dev.ferrule.internal;

/** cuFFT's plans. An empty embedding stands for none. */
public final class FftNatives {
    static {
        Loader.bind(FftNatives.class);
    }

    private FftNatives() {
    }

    public static native int version();

    public static native int property(int property);

    public static native long[] create(Handle stream);

    public static native void destroy(long plan);

    public static native void setAutoAllocation(long plan, boolean isAutomatic);

    public static native void setWorkArea(long plan, Address workArea);

    public static native long workBytes(long plan);

    public static native long describe(long plan, boolean makes, long[] n, long[] inembed, long istride, long idist,
            long[] onembed, long ostride, long odist, int transform, long batch);

    public static native void execute(Handle stream, long plan, int transform, Address idata, Address odata,
            int direction);
}
