package dev.ferrule.jcuda.internal;

import static dev.ferrule.internal.Failures.required;
import static jcuda.jcublas.cublasMath.CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION;

import dev.ferrule.Device;
import dev.ferrule.internal.Access;
import dev.ferrule.internal.CoreNatives;
import dev.ferrule.internal.Handle;
import dev.ferrule.internal.RuntimeNatives;
import java.util.EnumMap;
import java.util.Map;
import jcuda.NativePointerObject;
import jcuda.runtime.cudaStream_t;

/**
 * A handle of cuBLAS or another library. SystemDS's have no handle of NVIDIA's behind them and use their stream's, so
 * that a library loads only when a script needs it.
 */
public final class LibraryHandle extends Resource {
    /** In the order of the native library's codes. */
    public enum Kind { CUBLAS, CUSPARSE, CUSOLVER, CUDNN }

    /** In the order of the native library's codes. */
    public enum Mode { POINTER, ATOMICS, MATH }

    /** Null for SystemDS. */
    private final Handle own;
    private final Kind kind;
    private final Map<Mode, Integer> modes = new EnumMap<>(Mode.class);
    private volatile cudaStream_t stream;
    private volatile long followed = context.stream.id();

    private LibraryHandle(long id, Kind kind) {
        super(id, CoreNatives::closeStream);
        this.kind = kind;
        own = id == 0 ? null : new Handle(id);
    }

    public static void create(NativePointerObject handle, Kind kind) {
        required(handle, "handle");
        Handle queue = Devices.stream();
        long[] made = SystemDsGate.isCaller() ? new long[2] : RuntimeNatives.createHandle(queue, kind.ordinal());
        new LibraryHandle(made[0], kind).publish(handle, made[1]);
    }

    public static LibraryHandle of(NativePointerObject handle) {
        return Handles.get(handle, LibraryHandle.class, "handle");
    }

    public static void setStream(NativePointerObject handle, cudaStream_t stream) {
        of(handle).follow(stream);
        of(handle).stream = Handles.alias(stream, new cudaStream_t());
    }

    public static void getStream(NativePointerObject handle, cudaStream_t result) {
        Handles.alias(of(handle).stream, result);
    }

    boolean isSystemDs() {
        return own == null;
    }

    /** The id that this handle's calls run under. */
    public Handle queue() {
        return follow(stream);
    }

    /** The stream is found anew at each call, since it may have been destroyed, or be the calling thread's own. */
    private Handle follow(cudaStream_t chosen) {
        Handle wanted = Streams.id(chosen, context);
        if (own != null && wanted.id() != followed) {
            synchronized (this) {
                RuntimeNatives.setStream(own, wanted);
                followed = wanted.id();
            }
        }
        return own != null ? own : wanted;
    }

    /** The same, for {@code dev.ferrule}'s API. It must not be closed. */
    public Device device() {
        Handle queue = queue();
        return queue.equals(context.stream) ? Devices.device(context.ordinal) : Access.device(queue, context.ordinal);
    }

    public synchronized int get(Mode mode) {
        return modes.getOrDefault(mode, 0);
    }

    public synchronized void set(Mode mode, int value, int most) {
        Refusal.inRange(mode == Mode.MATH ? value & ~CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION : value, 0, most,
            "mode");
        if (own != null && kind == Kind.CUBLAS) {
            RuntimeNatives.setMode(own, mode.ordinal(), value);
        }
        modes.put(mode, value);
    }
}
