// Generated from src/bridge, which says how.
package dev.ferrule.internal;

/** Devices, memory and events, as CUDA's own API has them. */
public final class RuntimeNatives {
    static {
        Loader.bind(RuntimeNatives.class);
    }

    private RuntimeNatives() {
    }

    public static native int deviceCount();

    public static native String describeStatus(int status);

    public static native int driverVersion(long stream);

    public static native int attribute(long stream, int attribute);

    public static native byte[] uuid(long stream);

    public static native long limit(long stream, int limit);

    public static native void setLimit(long stream, int limit, long value);

    public static native boolean canAccessPeer(long stream, int peer);

    public static native void enablePeerAccess(long stream, int peer);

    public static native void synchronizeDevice(long stream);

    public static native boolean isIdle(long stream);

    public static native long[] availableAndTotalBytes(long stream);

    public static native long allocate(long stream, long size);

    public static native long allocateHostVisible(long stream, long size, boolean isManaged);

    public static native long[] addressAndBytes(long allocation);

    public static native long hold(long allocation);

    public static native java.nio.ByteBuffer view(long hold, long offset, int bytes);

    public static native void letGo(long hold);

    public static native void fillWords(long stream, Address destination, int width, int value, long count);

    public static native void copyRows(long stream, Address source, long sourcePitch, Address destination,
            long destinationPitch, long bytes, long rows);

    public static native long createEvent(long stream, boolean isTimed);

    public static native void destroyEvent(long event);

    public static native void recordEvent(long stream, long event);

    public static native void waitForEvent(long stream, long event);

    public static native void synchronizeEvent(long event);

    public static native boolean hasHappened(long event);

    public static native float millisecondsBetween(long start, long end);
}
