package dev.ferrule.systemds.internal.hooks;

import dev.ferrule.Device;
import dev.ferrule.OutOfDeviceMemoryException;
import dev.ferrule.jcuda.internal.Devices;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import jcuda.NativePointerObject;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContext;

/** Finds the stream that SystemDS works on, and runs routines there. */
final class Gpus {
    private static final Map<Integer, GPUContext> CONTEXTS = new ConcurrentHashMap<>();

    /** The same, in a form that is quick to go through. */
    private static volatile List<GPUContext> inUse = List.of();

    private Gpus() {
    }

    static void noteUse(GPUContext context) {
        if (!inUse.contains(context)) {
            synchronized (CONTEXTS) {
                CONTEXTS.putIfAbsent(context.getDeviceNum(), context);
                inUse = List.copyOf(CONTEXTS.values());
            }
        }
    }

    static Device of(GPUContext context) {
        return of(context.getDeviceNum());
    }

    static Collection<GPUContext> inUse() {
        return inUse;
    }

    static Device of(int ordinal) {
        return Devices.device(ordinal);
    }

    static Device of(NativePointerObject handle) {
        return Devices.of(handle);
    }

    /**
     * Runs a routine that takes scratch memory before it writes anything. SystemDS does not know of that memory and
     * may have filled the device, so it is made to give up what it can if there is no room.
     */
    static void withScratch(Device device, Consumer<Device> routine) {
        try {
            routine.accept(device);
        } catch (OutOfDeviceMemoryException e) {
            GPUContext context = CONTEXTS.get(device.ordinal());
            if (context == null) {
                throw e;
            }
            Memory.evictAll(context);
            routine.accept(device);
        }
    }
}
