package dev.ferrule.jcuda.internal;

import static dev.ferrule.internal.Failures.required;

import dev.ferrule.ClosedException;
import dev.ferrule.internal.CoreNatives;
import dev.ferrule.internal.Handle;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import jcuda.driver.CUcontext;
import jcuda.driver.CUresult;

/**
 * What a {@code CUcontext} stands for: a device, and the resources made while it was current. Underneath, all contexts
 * of a device are its primary one. A thread with no context gets the primary one of device 0 when it needs one.
 */
public final class Context {
    private static final Map<Integer, Context> PRIMARY = new ConcurrentHashMap<>();
    private static final ThreadLocal<Deque<Context>> STACK = ThreadLocal.withInitial(ArrayDeque::new);

    final int ordinal;
    /** The id of the device's null stream. */
    final Handle stream;
    final Set<Resource> resources = ConcurrentHashMap.newKeySet();
    /** Kept only to be read back: they are hints on how to wait. */
    volatile int flags;
    private final Handles.Cell cell = new Handles.Cell(this);

    private Context(int ordinal, Handle stream) {
        this.ordinal = ordinal;
        this.stream = stream;
    }

    static Context primary(int ordinal) {
        Context context = PRIMARY.get(ordinal);
        return context != null ? context : PRIMARY.computeIfAbsent(ordinal, key -> new Context(key, Devices.open(key)));
    }

    static Context current() {
        Deque<Context> stack = STACK.get();
        if (stack.isEmpty()) {
            stack.push(primary(0));
        }
        Context context = stack.peek();
        if (context.cell.value() == null) {
            throw Refusal.of(CUresult.CUDA_ERROR_CONTEXT_IS_DESTROYED, "this thread's context has been destroyed");
        }
        return context;
    }

    public static void create(CUcontext result, int flags, int ordinal) {
        Context context = new Context(ordinal, primary(ordinal).stream);
        context.flags = flags;
        context.cell.fill(result, "pctx");
        STACK.get().push(context);
    }

    public static void destroy(CUcontext handle) {
        Context context = of(handle);
        if (context == primary(context.ordinal)) {
            throw Refusal.of(CUresult.CUDA_ERROR_INVALID_CONTEXT, "a primary context can only be released or reset");
        }
        context.cell.destroy();
        STACK.get().remove(context);
        context.releaseResources();
    }

    public static void getPrimary(CUcontext result, int ordinal) {
        primary(ordinal).cell.fill(result, "pctx");
    }

    /** Frees all that was made in a device's primary context. */
    public static void resetPrimary(int ordinal) {
        primary(ordinal).releaseResources();
    }

    public static void setPrimary(int ordinal) {
        replaceTop(primary(ordinal));
    }

    /** Null takes the thread's current context away. */
    public static void setCurrent(CUcontext handle) {
        replaceTop(Handles.isNull(handle) ? null : of(handle));
    }

    public static void getCurrent(CUcontext result) {
        Context context = STACK.get().peek();
        if (context == null) {
            Handles.alias(null, result);
        } else {
            context.cell.fill(result, "pctx");
        }
    }

    public static void push(CUcontext handle) {
        STACK.get().push(of(handle));
    }

    /** The result may be null. */
    public static void pop(CUcontext result) {
        Context context = STACK.get().poll();
        if (context == null) {
            throw Refusal.of(CUresult.CUDA_ERROR_INVALID_CONTEXT, "this thread has no context");
        }
        if (result != null) {
            context.cell.fill(result, "pctx");
        }
    }

    public static int flags() {
        return current().flags;
    }

    public static void setFlags(int flags) {
        current().flags = flags;
    }

    private static Context of(CUcontext handle) {
        try {
            return Handles.get(required(handle, "ctx"), Context.class, "ctx");
        } catch (Refusal refusal) {
            throw Refusal.of(CUresult.CUDA_ERROR_INVALID_CONTEXT, refusal.getMessage());
        }
    }

    private static void replaceTop(Context context) {
        Deque<Context> stack = STACK.get();
        stack.poll();
        if (context != null) {
            stack.push(context);
        }
    }

    private void releaseResources() {
        for (Resource resource : resources) {
            try {
                resource.close();
            } catch (ClosedException e) {
                // It went with its module, or on another thread.
                continue;
            }
        }
        CoreNatives.trim(stream);
    }
}
