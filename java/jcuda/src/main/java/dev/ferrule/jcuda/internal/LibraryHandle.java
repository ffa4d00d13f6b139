package dev.ferrule.jcuda.internal;

import dev.ferrule.Device;
import dev.ferrule.internal.Access;
import dev.ferrule.internal.Handle;
import java.util.EnumMap;
import java.util.Map;
import jcuda.NativePointerObject;
import jcuda.runtime.cudaStream_t;

/** What the handle of cuBLAS or another library stands for: a device and a stream. The core has the real handles. */
public final class LibraryHandle {
    /**
     * Settings that are kept only to be read back. A scalar is found wherever it is, and the other two permit short
     * cuts without demanding them.
     */
    public enum Mode { POINTER, ATOMICS, MATH }

    private final Context context = Context.current();
    private final Map<Mode, Integer> modes = new EnumMap<>(Mode.class);
    private volatile cudaStream_t stream;

    private LibraryHandle() {
    }

    public static void create(NativePointerObject handle) {
        Handles.create(handle, new LibraryHandle(), "handle");
    }

    public static LibraryHandle of(NativePointerObject handle) {
        return Handles.get(handle, LibraryHandle.class, "handle");
    }

    public static void destroy(NativePointerObject handle) {
        Handles.destroy(handle, LibraryHandle.class, "handle");
    }

    public static void setStream(NativePointerObject handle, cudaStream_t stream) {
        Streams.id(stream);
        of(handle).stream = Handles.alias(stream, new cudaStream_t());
    }

    public static void getStream(NativePointerObject handle, cudaStream_t result) {
        Handles.alias(of(handle).stream, result);
    }

    /** The id of the stream that this handle's work goes to. */
    public Handle queue() {
        cudaStream_t chosen = stream;
        return Handles.isNull(chosen) ? context.stream : Streams.id(chosen);
    }

    /** The same stream, for {@code dev.ferrule}'s API. It must not be closed. */
    public Device device() {
        return Handles.isNull(stream) ? Devices.device(context.ordinal) : Access.device(queue(), context.ordinal);
    }

    public synchronized int get(Mode mode) {
        return modes.getOrDefault(mode, 0);
    }

    public synchronized void set(Mode mode, int value, int most) {
        modes.put(mode, Refusal.inRange(value, 0, most, "mode"));
    }
}
