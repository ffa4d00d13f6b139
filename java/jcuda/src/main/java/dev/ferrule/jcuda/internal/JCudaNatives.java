// Generated from src/bridge, which says how.
package dev.ferrule.jcuda.internal;

/** Every function of jcuda.*, and what its pointers need. */
public final class JCudaNatives {
    static {
        dev.ferrule.internal.Loader.bind(JCudaNatives.class);
    }

    private JCudaNatives() {
    }

    public static native void open(int fingerprint, Object handles, Object pointers, Object callbacks);

    public static native void forgetThread(long thread);

    public static native int callShort(int function, long thread, long n0, long n1, long n2, long n3, Object o0,
            Object o1, Object o2, Object o3);

    public static native int callMedium(int function, long thread, long n0, long n1, long n2, long n3, long n4,
            long n5, long n6, long n7, long n8, long n9, long n10, long n11, long n12, Object o0, Object o1, Object o2,
            Object o3, Object o4, Object o5, Object o6, Object o7, Object o8, Object o9, Object o10);

    public static native int callLong(int function, long thread, long[] numbers, int count, Object objects);

    public static native boolean launch(long thread, long function, long stream, long streamId, int gridX, int gridY,
            int gridZ, int blockX, int blockY, int blockZ, int sharedBytes, long[] words, int count);

    public static native int deviceCount();

    public static native long nullStream(long thread, int ordinal);

    public static native long[] streamOfHandle(long thread, long handle);

    public static native double readReal(long thread, int precision, jcuda.Pointer pointer);

    public static native boolean isHostVisible(long allocation);

    public static native long hold(long allocation, long offset, int bytes);

    public static native java.nio.ByteBuffer view(long hold);

    public static native void letGo(long hold);
}
