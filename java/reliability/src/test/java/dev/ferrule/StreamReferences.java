package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferrule.Abuse.Outcome;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.driver.CUevent;
import jcuda.driver.CUstream;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaEvent_t;
import jcuda.runtime.cudaStream_t;

/** Streams and events. A fill of pinned memory is queued first, and must have landed when a call says that it has. */
final class StreamReferences {
    private static final int BYTES = 1 << 16;
    private static final byte MARK = 9;

    private StreamReferences() {
    }

    static void addTo(Attempt.Table table) {
        table.add("cudaDeviceSynchronize|cudaThreadSynchronize|cuCtxSynchronize", a -> {
            BooleanSupplier hasLanded = queueFill(a, a.live(cudaStream_t.class));
            assertTrue(a.call() && hasLanded.getAsBoolean());
        });
        table.add("(cuda|cu)Stream(Synchronize|Query)", a -> {
            Object stream = a.stream(a.type(0));
            await(a, stream, queueFill(a, stream));
        });
        table.add("(cuda|cu)Event(Synchronize|Query)", a -> {
            cudaStream_t stream = a.live(cudaStream_t.class);
            BooleanSupplier hasLanded = queueFill(a, stream);
            await(a, a.orStale(recorded(a, 0, stream)), hasLanded);
        });
        table.add("(cuda|cu)EventRecord", a -> {
            Object event = a.handle(a.type(0));
            Object stream = a.stream(a.type(1));
            BooleanSupplier hasLanded = queueFill(a, stream);
            if (a.call(event, stream)) {
                JCuda.cudaEventSynchronize(runtimeEvent(event));
                assertTrue(hasLanded.getAsBoolean());
            }
        });
        table.add("(cuda|cu)StreamWaitEvent", a -> {
            cudaStream_t first = a.live(cudaStream_t.class);
            BooleanSupplier hasLanded = queueFill(a, first);
            Object second = a.stream(a.type(0));
            if (a.call(second, a.orStale(recorded(a, 1, first)), a.within(0, 0))) {
                JCuda.cudaStreamSynchronize(runtimeStream(second));
                assertTrue(hasLanded.getAsBoolean());
            }
        });
        table.add("(cuda|cu)(StreamAddCallback|LaunchHostFunc)", StreamReferences::callBack);
        table.add("(cuda|cu)EventElapsedTime", StreamReferences::time);
    }

    private static cudaStream_t runtimeStream(Object stream) {
        return stream instanceof CUstream driver ? new cudaStream_t(driver) : (cudaStream_t) stream;
    }

    private static cudaEvent_t runtimeEvent(Object event) {
        return event instanceof CUevent driver ? new cudaEvent_t(driver) : (cudaEvent_t) event;
    }

    /** A new event of a parameter's type, recorded on a stream. */
    private static Object recorded(Attempt a, int parameter, cudaStream_t stream) {
        Object event = a.live(a.type(parameter));
        JCuda.cudaEventRecord(runtimeEvent(event), stream);
        return event;
    }

    /** Queues nothing on a stream that has been destroyed. */
    private static BooleanSupplier queueFill(Attempt a, Object stream) {
        Pointer pinned = new Pointer();
        JCuda.cudaMallocHost(pinned, BYTES);
        a.afterwards(() -> JCuda.cudaFreeHost(pinned));
        ByteBuffer view = pinned.getByteBuffer().put(BYTES - 1, (byte) 0);
        try {
            JCuda.cudaMemsetAsync(pinned, MARK, BYTES, runtimeStream(stream));
        } catch (CudaException e) {
            return () -> false;
        }
        return () -> view.get(BYTES - 1) == MARK;
    }

    /** A query may say that the work is not ready. */
    private static void await(Attempt a, Object subject, BooleanSupplier hasLanded) {
        while (true) {
            Outcome outcome = Outcome.of(a.method, null, subject);
            if (outcome.refusal() == null || !outcome.refusal().getMessage().matches("\\w+(NotReady|NOT_READY)")) {
                assertEquals(outcome.refusal() == null, a.judge(outcome) && hasLanded.getAsBoolean());
                return;
            }
            assertTrue(a.isNamed(".*Query"));
        }
    }

    private static void callBack(Attempt a) {
        Object stream = a.stream(a.type(0));
        BooleanSupplier hasLanded = queueFill(a, stream);
        Object data = a.oneOf(new Object(), null);
        List<List<Object>> calls = new CopyOnWriteArrayList<>();
        Object callback = Proxy.newProxyInstance(a.type(1).getClassLoader(), new Class<?>[] {a.type(1)},
            (proxy, method, arguments) -> {
                if (method.getDeclaringClass() == Object.class) {
                    return method.invoke("the callback", arguments);
                }
                return calls.add(hasLanded.getAsBoolean() ? Arrays.asList(arguments) : List.of("too early"));
            });
        List<Object> expected =
            a.isNamed(".*Callback") ? Arrays.asList(stream, 0, data) : Collections.singletonList(data);
        boolean isQueued = a.call(stream, a.orNull(callback), data, a.any(0));
        if (isQueued) {
            JCuda.cudaStreamSynchronize(runtimeStream(stream));
        }
        assertEquals(isQueued ? List.of(expected) : List.of(), calls);
    }

    /** The device's clock runs as the host's does, so no more time passes on it. */
    private static void time(Attempt a) {
        cudaStream_t stream = a.live(cudaStream_t.class);
        long started = System.nanoTime();
        Object start = a.orWrong(true, false) ? recorded(a, 1, stream) : a.live(a.type(1));
        Object end = recorded(a, 2, stream);
        JCuda.cudaStreamSynchronize(stream);
        double most = (System.nanoTime() - started) / 1e6;
        float[] milliseconds = a.result(float[]::new);
        if (a.call(milliseconds, a.orStale(start), a.orStale(end))) {
            assertTrue(milliseconds[0] >= 0 && milliseconds[0] <= 1.01 * most + 0.01, milliseconds[0] + " of " + most);
        }
    }
}
