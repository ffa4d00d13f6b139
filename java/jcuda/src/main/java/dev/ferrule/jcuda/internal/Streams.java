package dev.ferrule.jcuda.internal;

import static dev.ferrule.internal.Failures.required;

import dev.ferrule.internal.CoreNatives;
import dev.ferrule.internal.Handle;
import dev.ferrule.internal.RuntimeNatives;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntConsumer;
import jcuda.NativePointerObject;
import jcuda.driver.CUevent_flags;
import jcuda.driver.CUresult;

/** Streams and events, for the runtime API and the driver API alike. */
public final class Streams {
    private static final int EVENT_FLAGS = CUevent_flags.CU_EVENT_BLOCKING_SYNC | CUevent_flags.CU_EVENT_DISABLE_TIMING
        | CUevent_flags.CU_EVENT_INTERPROCESS;
    private static final long PER_THREAD = 2;
    /** By device. */
    private static final ThreadLocal<Map<Integer, Handle>> OF_THREAD = ThreadLocal.withInitial(HashMap::new);

    private Streams() {
    }

    /** The id of a stream. CUDA's special streams are those of the current device. */
    public static Handle id(NativePointerObject stream) {
        return id(stream, null);
    }

    /** CUDA's special streams are those of the device of {@code home}, unless that is null. */
    static Handle id(NativePointerObject stream, Context home) {
        if (!Handles.isNull(stream)) {
            return new Handle(Resource.id(stream, "the stream"));
        }
        Context context = home != null ? home : Context.current();
        return stream != null && Fields.value(stream) == PER_THREAD ? ofThisThread(context) : context.stream;
    }

    private static Handle ofThisThread(Context context) {
        Map<Integer, Handle> streams = OF_THREAD.get();
        return streams.computeIfAbsent(context.ordinal, ordinal -> {
            long id = RuntimeNatives.createStream(context.stream, true);
            Cleanup.after(streams, () -> CoreNatives.closeStream(id));
            return new Handle(id);
        });
    }

    /** Gives one of CUDA's special handles its fixed value. */
    public static <T extends NativePointerObject> T constant(T handle, long value) {
        Fields.fill(handle, value, null, 0);
        return handle;
    }

    public static void create(NativePointerObject result, int flags) {
        required(result, "the stream");
        long id = RuntimeNatives.createStream(Devices.stream(), Refusal.inRange(flags, 0, 1, "flags") == 0);
        new Resource(id, CoreNatives::closeStream).publish(result, RuntimeNatives.rawStream(new Handle(id)));
    }

    public static void synchronize(NativePointerObject stream) {
        CoreNatives.synchronize(id(stream));
    }

    public static int query(NativePointerObject stream) {
        return readiness(RuntimeNatives.isIdle(id(stream)));
    }

    /** {@code call} gets the status of the stream's earlier work, on another thread. */
    public static void callBack(NativePointerObject stream, Object callback, IntConsumer call) {
        required(callback, "the callback");
        RuntimeNatives.addCallback(id(stream), status -> {
            try {
                call.accept(status);
            } catch (RuntimeException | Error e) {
                Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), e);
            }
        });
    }

    /** Unlike a callback, a host function does not run after a fault. */
    public static void launchOnHost(NativePointerObject stream, Object function, Runnable call) {
        callBack(stream, function, status -> {
            if (status == CUresult.CUDA_SUCCESS) {
                call.run();
            }
        });
    }

    public static void createEvent(NativePointerObject result, int flags) {
        required(result, "the event");
        long[] made = RuntimeNatives.createEvent(Devices.stream(), Refusal.inRange(flags, 0, EVENT_FLAGS, "flags"));
        new Resource(made[0], RuntimeNatives::destroyEvent).publish(result, made[1]);
    }

    public static void recordEvent(NativePointerObject event, NativePointerObject stream) {
        RuntimeNatives.recordEvent(id(stream), event(event));
    }

    public static void waitForEvent(NativePointerObject stream, NativePointerObject event, int flags) {
        Refusal.inRange(flags, 0, 0, "flags");
        RuntimeNatives.waitForEvent(id(stream), event(event));
    }

    public static void synchronizeEvent(NativePointerObject event) {
        RuntimeNatives.synchronizeEvent(event(event));
    }

    public static int queryEvent(NativePointerObject event) {
        return readiness(RuntimeNatives.hasHappened(event(event)));
    }

    public static void getElapsedTime(float[] result, NativePointerObject start, NativePointerObject end) {
        Results.set(result, RuntimeNatives.millisecondsBetween(event(start), event(end)));
    }

    private static long event(NativePointerObject event) {
        return Resource.id(event, "the event");
    }

    private static int readiness(boolean isReady) {
        return isReady ? CUresult.CUDA_SUCCESS : CUresult.CUDA_ERROR_NOT_READY;
    }
}
