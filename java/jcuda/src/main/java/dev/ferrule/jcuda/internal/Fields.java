package dev.ferrule.jcuda.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.Buffer;
import java.util.Map;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.driver.JITOptions;

/** The private fields of {@code jcuda.*}. Accessors would widen a public surface that must match JCuda's. */
final class Fields {
    private static final VarHandle VALUE = field(NativePointerObject.class, "nativePointer", long.class);
    private static final VarHandle REFERENT = field(NativePointerObject.class, "referent", Object.class);
    private static final VarHandle BUFFER = field(Pointer.class, "buffer", Buffer.class);
    private static final VarHandle OFFSET = field(Pointer.class, "byteOffset", long.class);
    private static final VarHandle OPTIONS = field(JITOptions.class, "values", Map.class);

    private Fields() {
    }

    static long value(NativePointerObject object) {
        return (long) VALUE.get(object);
    }

    static Object referent(NativePointerObject object) {
        return REFERENT.get(object);
    }

    /** The direct buffer or primitive array that it points into, or null. */
    static Buffer buffer(Pointer pointer) {
        Buffer direct = (Buffer) BUFFER.get(pointer);
        return direct != null ? direct : Buffers.wrap(referent(pointer));
    }

    static NativePointerObject[] pointers(Pointer pointer) {
        return referent(pointer) instanceof NativePointerObject[] pointers ? pointers : null;
    }

    static long offset(Pointer pointer) {
        return (long) OFFSET.get(pointer);
    }

    static boolean has(JITOptions options, int key) {
        return ((Map<?, ?>) OPTIONS.get(options)).containsKey(key);
    }

    /** Makes {@code object} stand for something new, whatever it stood for. */
    static void fill(NativePointerObject object, long value, Object referent, long offset) {
        VALUE.set(object, value);
        REFERENT.set(object, referent);
        if (object instanceof Pointer pointer) {
            BUFFER.set(pointer, (Buffer) null);
            OFFSET.set(pointer, offset);
        }
    }

    private static VarHandle field(Class<?> owner, String name, Class<?> type) {
        try {
            return MethodHandles.privateLookupIn(owner, MethodHandles.lookup()).findVarHandle(owner, name, type);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("JCuda's own classes hide Ferrule's: take its JARs off the class path", e);
        }
    }
}
