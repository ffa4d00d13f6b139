package dev.ferrule.internal;

import dev.ferrule.Device;
import dev.ferrule.DeviceMatrix;
import dev.ferrule.DevicePointer;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;

/** Lets Ferrule's other JARs make public objects whose constructors are not part of the public surface. */
public final class Access {
    private static final Constructor<Device> DEVICE = constructor(Device.class, Handle.class, int.class);
    private static final Constructor<DevicePointer> POINTER =
        constructor(DevicePointer.class, Address.class, long.class);

    private Access() {
    }

    /** A device over a stream that is open already. */
    public static Device device(Handle stream, int ordinal) {
        return create(DEVICE, stream, ordinal);
    }

    public static DevicePointer devicePointer(Address address, long allocationBytes) {
        return create(POINTER, address, allocationBytes);
    }

    public static Address address(DevicePointer pointer) {
        return (Address) read(DevicePointer.class, "address", pointer);
    }

    /** Takes a matrix out of its scope, however many enclose that. */
    public static void leaveScope(DeviceMatrix matrix) {
        ((Lease) read(DeviceMatrix.class, "lease", matrix)).moveTo(null);
    }

    private static <T> Object read(Class<T> type, String name, T owner) {
        try {
            Field field = type.getDeclaredField(name);
            field.setAccessible(true);
            return field.get(owner);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static <T> Constructor<T> constructor(Class<T> type, Class<?>... parameters) {
        try {
            Constructor<T> constructor = type.getDeclaredConstructor(parameters);
            constructor.setAccessible(true);
            return constructor;
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
    }

    private static <T> T create(Constructor<T> constructor, Object... arguments) {
        try {
            return constructor.newInstance(arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
