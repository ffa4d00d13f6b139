package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.BiConsumer;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.JCuda;

/** A thread's stack of contexts, against a plain one. Each attempt starts from a random stack. */
final class ContextReferences {
    private ContextReferences() {
    }

    static void addTo(Attempt.Table table) {
        add(table, "cuCtxCreate", (a, stack) -> {
            CUcontext context = a.blank(CUcontext.class);
            int flags = a.any(a.random.nextInt(3));
            if (a.call(context, flags, DeviceReferences.device(a))) {
                stack.push(context);
                a.afterwards(() -> HandleKinds.destroy(context));
                assertEquals(flags, flags());
            }
        });
        add(table, "cuCtxDestroy", (a, stack) -> {
            CUcontext context = newContext(a);
            Pointer inside = new Pointer();
            JCuda.cudaMalloc(inside, 1);
            boolean isDestroyed = a.call(a.orWrong(true, false) ? a.orStale(context) : primary());
            if (isDestroyed) {
                assertThrows(CudaException.class, () -> JCuda.cudaFree(inside));
            } else {
                JCuda.cudaFree(inside);
                stack.push(context);
            }
        });
        add(table, "cuCtxPushCurrent|cuCtxSetCurrent", (a, stack) -> {
            CUcontext context = newContext(a);
            JCudaDriver.cuCtxPopCurrent(null);
            boolean isSet = a.isNamed("cuCtxSetCurrent");
            CUcontext given = isSet
                ? a.orWrong(a.oneOf(context, context, new CUcontext(), null), HandleKinds.destroyed(CUcontext.class))
                : (CUcontext) a.orStale(context);
            boolean isAccepted = a.call(given);
            if (isAccepted && isSet) {
                stack.poll();
            }
            if (isAccepted && given == context) {
                stack.push(context);
            }
        });
        add(table, "cuCtxPopCurrent", (a, stack) -> {
            CUcontext result = a.oneOf(new CUcontext(), null);
            a.require(!stack.isEmpty());
            if (a.call(result)) {
                assertTrue(stack.pop().equals(result) || result == null);
            }
        });
        add(table, "cuCtxGetCurrent", (a, stack) -> {
            CUcontext result = a.blank(CUcontext.class);
            assertTrue(!a.call(result) || result.equals(stack.isEmpty() ? new CUcontext() : stack.peek()));
        });
        add(table, "cudaSetDevice", (a, stack) -> {
            if (a.call(DeviceReferences.ordinal(a))) {
                stack.poll();
                stack.push(primary());
            }
        });
        add(table, "cuDevicePrimaryCtxRetain", (a, stack) -> {
            CUcontext result = a.blank(CUcontext.class);
            assertTrue(!a.call(result, DeviceReferences.device(a)) || result.equals(primary()));
        });
        add(table, "cuDevicePrimaryCtxRelease", (a, stack) -> a.call(DeviceReferences.device(a)));
        add(table, "cudaSetDeviceFlags", (a, stack) -> {
            stack.push(newContext(a));
            int flags = a.within(0, JCuda.cudaDeviceMask);
            assertEquals(a.call(flags) ? flags : 0, flags());
        });
        add(table, "cudaGetDeviceFlags|cuCtxGetFlags", (a, stack) -> {
            stack.push(newContext(a));
            int flags = a.random.nextInt(JCuda.cudaDeviceMask);
            JCuda.cudaSetDeviceFlags(flags);
            DeviceReferences.expect(a, found -> found == flags);
        });
    }

    private static void add(Attempt.Table table, String pattern, BiConsumer<Attempt, Deque<CUcontext>> reference) {
        table.add(pattern, a -> {
            a.afterwards(ContextReferences::takeStack);
            takeStack();
            Deque<CUcontext> stack = new ArrayDeque<>();
            for (int depth = a.random.nextInt(4); depth > 0; depth--) {
                stack.push(newContext(a));
            }
            reference.accept(a, stack);
            assertEquals(List.copyOf(stack), takeStack());
        });
    }

    /** It becomes the current one. */
    private static CUcontext newContext(Attempt a) {
        return a.live(CUcontext.class);
    }

    /** Empties the thread's stack, and returns it from the top down. */
    private static List<CUcontext> takeStack() {
        List<CUcontext> stack = new ArrayList<>();
        while (true) {
            CUcontext top = new CUcontext();
            JCudaDriver.cuCtxGetCurrent(top);
            if (top.equals(new CUcontext())) {
                return stack;
            }
            stack.add(top);
            JCudaDriver.cuCtxPopCurrent(null);
        }
    }

    private static CUcontext primary() {
        CUcontext primary = new CUcontext();
        JCudaDriver.cuDevicePrimaryCtxRetain(primary, new CUdevice());
        return primary;
    }

    private static int flags() {
        int[] flags = {-1};
        JCudaDriver.cuCtxGetFlags(flags);
        return flags[0];
    }
}
