// Generated from src/bridge, which says how.
package dev.ferrule.internal;

/** Devices, streams, memory and copies. */
public final class CoreNatives {
    static {
        Loader.bind(CoreNatives.class);
    }

    private CoreNatives() {
    }

    public static native String info();

    public static native int deviceCount();

    public static native boolean isGpuAvailable();

    public static native int freestDevice();

    public static native long openStream(int ordinal);

    public static native long openBlockingStream(int ordinal);

    public static native long defaultStream(int ordinal);

    public static native void closeStream(long stream);

    public static native boolean isCuda(long stream);

    public static native String deviceName(long stream);

    public static native void synchronize(long stream);

    public static native long allocate(long stream, long bytes);

    public static native void free(Address pointer);

    public static native void trim(long stream);

    public static native void rationAllocations(int count);

    public static native long[] memoryUsage(long stream);

    public static native void clear(long stream, Address destination, long bytes);

    public static native void fill(long stream, Address destination, int value, long bytes);

    public static native void copy(long stream, Address source, Address destination, long bytes);

    public static native void upload(long stream, Address source, Address destination, long bytes);

    public static native void download(long stream, Address source, Address destination, long bytes);

    public static native void hostToDevice(long stream, int precision, Address source, Address destination, int count,
            int place);

    public static native void deviceToHost(long stream, int precision, Address source, Address destination, int count,
            int place);
}
