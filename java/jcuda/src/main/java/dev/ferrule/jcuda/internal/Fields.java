package dev.ferrule.jcuda.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Constructor;
import java.nio.Buffer;
import java.util.Map;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.driver.JITOptions;

/** The private fields of {@code jcuda.*}. Accessors would widen a public surface that must match JCuda's. */
public final class Fields {
    private static final String HIDDEN = "JCuda's own classes hide Ferrule's: take its JARs off the class path";
    private static final Access ACCESS = open();

    /** Plain methods, since a {@link VarHandle} is slow until the JIT has compiled its caller. */
    public interface Access {
        long value(NativePointerObject object);

        Object referent(NativePointerObject object);

        Buffer buffer(Pointer pointer);

        NativePointerObject[] pointers(Pointer pointer);

        long offset(Pointer pointer);

        void fill(NativePointerObject object, long value, Object referent, long offset);
    }

    private Fields() {
    }

    static long value(NativePointerObject object) {
        return ACCESS.value(object);
    }

    static Object referent(NativePointerObject object) {
        return ACCESS.referent(object);
    }

    /** The direct buffer that it points into, or one over its primitive array, or null. */
    static Buffer buffer(Pointer pointer) {
        return ACCESS.buffer(pointer);
    }

    static NativePointerObject[] pointers(Pointer pointer) {
        return ACCESS.pointers(pointer);
    }

    static long offset(Pointer pointer) {
        return ACCESS.offset(pointer);
    }

    static boolean has(JITOptions options, int key) {
        return ((Map<?, ?>) field(JITOptions.class, "values", Map.class).get(options)).containsKey(key);
    }

    /** Makes {@code object} stand for something new, whatever it stood for. */
    static void fill(NativePointerObject object, long value, Object referent, long offset) {
        ACCESS.fill(object, value, referent, offset);
    }

    static VarHandle field(Class<?> owner, String name, Class<?> type) {
        try {
            return MethodHandles.privateLookupIn(owner, MethodHandles.lookup()).findVarHandle(owner, name, type);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(HIDDEN, e);
        }
    }

    private static Access open() {
        try {
            NativePointerObject.class.getDeclaredField("referent");
            Constructor<?> opening = Class.forName("jcuda.Pointer$Opening").getDeclaredConstructor();
            opening.setAccessible(true);
            return (Access) opening.newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(HIDDEN, e);
        }
    }
}
