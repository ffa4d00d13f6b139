// Generated from src/bridge, which says how.
package dev.ferrule.internal;

/** Devices, memory, streams, events and handles, as CUDA's own API has them. */
public final class RuntimeNatives {
    static {
        Loader.bind(RuntimeNatives.class);
    }

    private RuntimeNatives() {
    }

    public static native int deviceCount();

    public static native String describeStatus(int status);

    public static native int driverVersion(Handle stream);

    public static native int attribute(Handle stream, int attribute);

    public static native byte[] uuid(Handle stream);

    public static native long limit(Handle stream, int limit);

    public static native void setLimit(Handle stream, int limit, long value);

    public static native boolean canAccessPeer(Handle stream, int peer);

    public static native void setPeerAccess(Handle stream, int peer, boolean isAllowed);

    public static native void synchronizeDevice(Handle stream);

    public static native long createStream(Handle stream, boolean isBlocking);

    public static native long rawStream(Handle stream);

    public static native boolean isIdle(Handle stream);

    public static native void addCallback(Handle stream, java.util.function.IntConsumer callback);

    public static native long[] createHandle(Handle stream, int library);

    public static native void setStream(Handle handle, Handle stream);

    public static native void setMode(Handle stream, int mode, int value);

    public static native long[] availableAndTotalBytes(Handle stream);

    public static native long allocate(Handle stream, long size);

    public static native long allocateHostVisible(Handle stream, long size, boolean isManaged);

    public static native void free(long allocation);

    public static native long[] addressAndBytes(long allocation);

    public static native long ownAllocation(long address);

    public static native long foreignAllocation(Handle stream, long address);

    public static native long hold(long allocation);

    public static native java.nio.ByteBuffer view(long hold, long offset, int bytes);

    public static native void letGo(long hold);

    public static native void fillWords(Handle stream, Address destination, int width, int value, long count);

    public static native void copyBox(Handle stream, Address source, long sourcePitch, long sourceLayerPitch,
            Address destination, long destinationPitch, long destinationLayerPitch, long bytes, long rows, long layers,
            boolean isSynchronous);

    public static native long[] createEvent(Handle stream, int flags);

    public static native void destroyEvent(long event);

    public static native void recordEvent(Handle stream, long event);

    public static native void waitForEvent(Handle stream, long event);

    public static native void synchronizeEvent(long event);

    public static native boolean hasHappened(long event);

    public static native float millisecondsBetween(long start, long end);
}
