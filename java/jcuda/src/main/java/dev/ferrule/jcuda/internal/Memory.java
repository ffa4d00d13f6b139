package dev.ferrule.jcuda.internal;

import static dev.ferrule.internal.Failures.required;

import dev.ferrule.internal.CoreNatives;
import dev.ferrule.internal.Handle;
import dev.ferrule.internal.RuntimeNatives;
import dev.ferrule.jcuda.internal.Allocation.Kind;
import jcuda.NativePointerObject;
import jcuda.Pointer;

/** Allocates, frees and fills memory, for the runtime API and the driver API alike. */
public final class Memory {
    private static final int PITCH_BYTES = 512;

    private Memory() {
    }

    /** As in CUDA, no bytes give a null pointer. */
    public static void allocate(Pointer result, long bytes, Kind kind) {
        required(result, "the pointer for the result");
        Handle queue = Devices.stream();
        if (bytes == 0) {
            Handles.alias(null, result);
            return;
        }
        long id = kind == Kind.DEVICE
            ? RuntimeNatives.allocate(queue, bytes)
            : RuntimeNatives.allocateHostVisible(queue, bytes, kind == Kind.MANAGED);
        Allocation.adopt(id, kind).fill(result);
    }

    public static void allocateRows(Pointer result, long[] pitch, long width, long height) {
        long padded = (Refusal.size(width, "width") + PITCH_BYTES - 1L) / PITCH_BYTES * PITCH_BYTES;
        Results.set(pitch, padded);
        allocate(result, padded * Refusal.size(height, "height"), Kind.DEVICE);
    }

    /** Frees pinned memory, or else device or managed memory. The pointer keeps its value, since it may be a key. */
    public static void free(Pointer pointer, boolean isPinned) {
        if (Pointers.at(pointer) == null) {
            return;
        }
        Allocation allocation = allocationOf(pointer);
        Kind kind = allocation.kind;
        if (isPinned ? kind != Kind.PINNED : kind != Kind.DEVICE && kind != Kind.MANAGED) {
            throw Refusal.invalid("this function does not free " + kind + " memory");
        }
        if (Pointers.value(pointer) != allocation.address) {
            throw Refusal.invalid("the pointer is at offset " + (Pointers.value(pointer) - allocation.address)
                + " of its allocation, not at the start");
        }
        allocation.close();
    }

    /** Host and device see pinned memory at one address. */
    public static void getDevicePointer(Pointer result, Pointer host) {
        Allocation allocation = allocationOf(host);
        if (!allocation.isHostVisible()) {
            throw Refusal.invalid("the pointer is not to pinned memory");
        }
        Fields.fill(required(result, "the result"), allocation.address, allocation,
            Pointers.value(host) - allocation.address);
    }

    /** Either result may be null. */
    public static void getRange(Pointer base, long[] bytes, Pointer pointer) {
        Allocation allocation = allocationOf(pointer);
        Results.setIfWanted(bytes, allocation.bytes());
        if (base != null) {
            allocation.fill(base);
        }
    }

    /** Managed memory is always open to every stream, so advice on where it belongs has only to be checked. */
    public static void acceptAdvice(Pointer pointer, long bytes, NativePointerObject stream) {
        Streams.id(stream);
        if (allocationOf(pointer).kind != Kind.MANAGED || bytes < 0 || bytes > Pointers.room(pointer)) {
            throw Refusal.invalid("the " + bytes + " bytes at " + pointer + " are not managed memory");
        }
    }

    /** Sets {@code count} words of {@code width} bytes, and waits if the host can see them. */
    public static void fill(Pointer target, int width, int value, long count) {
        fill(target, width, value, count, null);
        Allocation allocation = Pointers.allocation(target);
        if (allocation != null && allocation.isHostVisible()) {
            CoreNatives.synchronize(allocation.context.stream);
        }
    }

    public static void fill(Pointer target, int width, int value, long count, NativePointerObject stream) {
        Allocation allocation = Pointers.allocation(target);
        Handle queue = Streams.id(stream, allocation == null ? null : allocation.context);
        RuntimeNatives.fillWords(queue, Pointers.at(target), width, value, count);
    }

    private static Allocation allocationOf(Pointer pointer) {
        Allocation allocation = Pointers.allocation(pointer);
        if (allocation == null || allocation.isFreed()) {
            throw Refusal.invalid(pointer + (allocation == null ? " is not in any allocation"
                : " is in an allocation of " + allocation.bytes() + " bytes that has been freed"));
        }
        long offset = Pointers.value(pointer) - allocation.address;
        if (offset < 0 || offset > allocation.bytes()) {
            throw Refusal.invalid(
                "the pointer is at offset " + offset + ", outside its allocation of " + allocation.bytes() + " bytes");
        }
        return allocation;
    }
}
