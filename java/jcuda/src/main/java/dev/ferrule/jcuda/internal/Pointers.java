package dev.ferrule.jcuda.internal;

import dev.ferrule.DevicePointer;
import dev.ferrule.internal.Access;
import dev.ferrule.internal.Address;
import java.nio.Buffer;
import jcuda.NativePointerObject;
import jcuda.Pointer;

/** What a {@link Pointer} points to, in the core's terms. */
public final class Pointers {
    private static final long POINTER_BYTES = Long.BYTES;

    private Pointers() {
    }

    /** The place in an allocation, or in a Java array or buffer. It is null for Java's null and for a null pointer. */
    public static Address at(Pointer pointer) {
        if (pointer == null) {
            return null;
        }
        Allocation allocation = allocation(pointer);
        if (allocation != null) {
            return allocation.start.plus(Fields.value(pointer) + Fields.offset(pointer) - allocation.address);
        }
        Buffer buffer = Fields.buffer(pointer);
        if (buffer != null) {
            return Address.ofWhole(buffer).plus(Fields.offset(pointer));
        }
        if (Fields.pointers(pointer) != null) {
            throw Refusal.invalid("an array of pointers must first be copied to the device");
        }
        if (Fields.value(pointer) != 0) {
            throw Refusal.invalid(pointer + " is not in any allocation");
        }
        return null;
    }

    /** The same place for {@code dev.ferrule}'s API, which refuses Java memory. It is null where {@link #at} is. */
    public static DevicePointer devicePointer(Pointer pointer) {
        Address address = at(pointer);
        return address == null ? null : Access.devicePointer(address, address.offset() + room(pointer));
    }

    /** The number of bytes from a pointer to the end of what it points into. */
    public static long room(Pointer pointer) {
        if (pointer == null) {
            return 0;
        }
        Allocation allocation = allocation(pointer);
        if (allocation != null) {
            return allocation.address + allocation.bytes() - value(pointer);
        }
        Buffer buffer = Fields.buffer(pointer);
        NativePointerObject[] pointers = Fields.pointers(pointer);
        long bytes = buffer != null ? Buffers.bytes(buffer)
            : pointers != null ? pointers.length * POINTER_BYTES : 0;
        return isJavaMemory(pointer) ? bytes - Fields.offset(pointer) : 0;
    }

    /** Whether it points into a Java array, a buffer or an array of pointers. */
    public static boolean isJavaMemory(Pointer pointer) {
        return pointer != null && !(Fields.referent(pointer) instanceof Allocation)
            && (Fields.referent(pointer) != null || Fields.buffer(pointer) != null);
    }

    /** The allocation that it points into, which may have been freed, or else null. */
    static Allocation allocation(Pointer pointer) {
        if (pointer == null) {
            return null;
        }
        if (Fields.referent(pointer) instanceof Allocation allocation) {
            return allocation;
        }
        return Fields.value(pointer) == 0 ? null : Allocation.containing(Fields.value(pointer));
    }

    /** The address that a kernel is given. Java memory has none. */
    static long value(NativePointerObject object) {
        if (!(object instanceof Pointer pointer)) {
            return object == null ? 0 : Fields.value(object);
        }
        if (isJavaMemory(pointer)) {
            throw Refusal.invalid("a device cannot follow a pointer to Java memory: " + pointer);
        }
        return Fields.value(pointer) + Fields.offset(pointer);
    }
}
