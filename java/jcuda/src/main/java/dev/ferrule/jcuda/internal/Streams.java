package dev.ferrule.jcuda.internal;

import static dev.ferrule.internal.Failures.required;

import dev.ferrule.internal.CoreNatives;
import dev.ferrule.internal.Handle;
import dev.ferrule.internal.RuntimeNatives;
import jcuda.NativePointerObject;
import jcuda.driver.CUevent_flags;
import jcuda.driver.CUresult;

/** Streams and events, for the runtime API and the driver API alike. */
public final class Streams {
    private static final int EVENT_FLAGS = CUevent_flags.CU_EVENT_BLOCKING_SYNC | CUevent_flags.CU_EVENT_DISABLE_TIMING;

    private Streams() {
    }

    /** The id of a stream. Null, and CUDA's special streams, stand for the current device's null stream. */
    public static Handle id(NativePointerObject stream) {
        return Handles.isNull(stream) ? Devices.stream() : new Handle(Resource.id(stream, "the stream"));
    }

    /** Gives one of CUDA's special handles its fixed value. */
    public static <T extends NativePointerObject> T constant(T handle, long value) {
        Fields.fill(handle, value, null, 0);
        return handle;
    }

    /** Every stream is ordered against the null stream, which the flag for a non-blocking one permits. */
    public static void create(NativePointerObject result, int flags) {
        required(result, "the stream");
        Refusal.inRange(flags, 0, 1, "flags");
        int ordinal = Devices.current();
        new Resource(CoreNatives.openBlockingStream(ordinal), CoreNatives::closeStream).publish(result);
    }

    public static void synchronize(NativePointerObject stream) {
        CoreNatives.synchronize(id(stream));
    }

    public static int query(NativePointerObject stream) {
        return readiness(RuntimeNatives.isIdle(id(stream)));
    }

    /** Runs a callback on the calling thread, between the stream's earlier work and its later work. */
    public static void callBack(NativePointerObject stream, Object callback, Runnable call) {
        required(callback, "the callback");
        synchronize(stream);
        call.run();
    }

    public static void createEvent(NativePointerObject result, int flags) {
        required(result, "the event");
        Refusal.inRange(flags, 0, EVENT_FLAGS, "flags");
        boolean isTimed = (flags & CUevent_flags.CU_EVENT_DISABLE_TIMING) == 0;
        Handle queue = Devices.stream();
        new Resource(RuntimeNatives.createEvent(queue, isTimed), RuntimeNatives::destroyEvent).publish(result);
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
