package dev.ferrule.jcuda.internal;

import dev.ferrule.internal.CoreNatives;
import dev.ferrule.internal.Handle;
import java.nio.Buffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.function.LongSupplier;
import jcuda.Pointer;

/** Single values that libraries take and give by pointer. They are found wherever they are, in either pointer mode. */
public final class Scalars {
    private Scalars() {
    }

    /** Reads an input of {@code width} bytes. One in a float or double array is read by that array's type instead. */
    public static double read(Handle queue, int width, Pointer pointer, String name) {
        Buffer buffer = pointer == null ? null : Fields.buffer(pointer);
        int size = buffer instanceof FloatBuffer || buffer instanceof DoubleBuffer
            ? Buffers.elementBytes(buffer) : width;
        if (Pointers.room(pointer) < size || Fields.offset(pointer) < 0) {
            throw Refusal.invalid(name + " must point to a value of " + size + " bytes, but is " + pointer);
        }
        long[] bits = {0};
        if (buffer == null) {
            Copies.small(queue, Pointer.to(bits), pointer, size);
        } else {
            bits[0] = Buffers.read(buffer, Fields.offset(pointer), size);
        }
        return size == Float.BYTES ? Float.intBitsToFloat((int) bits[0]) : Double.longBitsToDouble(bits[0]);
    }

    /** Writes the bytes of a float or a double, whatever the type of the array that receives them. */
    public static void write(Handle queue, int width, Pointer pointer, double value) {
        long bits = width == Float.BYTES ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value);
        writeBits(queue, pointer, bits, width);
    }

    public static void writeInt(Handle queue, Pointer pointer, int value) {
        writeBits(queue, pointer, value, Integer.BYTES);
    }

    /** Runs a routine and writes its number of entries, which callers who read the row pointers do not ask for. */
    public static void writeCount(Handle queue, Pointer pointer, LongSupplier routine) {
        if (Pointers.at(pointer) == null) {
            routine.getAsLong();
            return;
        }
        requireWritable(pointer, Integer.BYTES);
        writeInt(queue, pointer, Refusal.size(routine.getAsLong(), "the number of entries"));
    }

    /** For a routine with several outputs, which must not write one and then refuse another. */
    static void requireWritable(Pointer pointer, int size) {
        Allocation allocation = Pointers.allocation(pointer);
        Buffer buffer = pointer == null ? null : Fields.buffer(pointer);
        if (Pointers.room(pointer) < size || Pointers.at(pointer).offset() < 0
                || allocation != null && allocation.isFreed() || buffer != null && buffer.isReadOnly()) {
            throw Refusal.invalid("a result needs " + size + " bytes of live, writable memory, but goes to " + pointer);
        }
    }

    private static void writeBits(Handle queue, Pointer pointer, long bits, int size) {
        Copies.small(queue, pointer, Pointer.to(new long[] {bits}), size);
        Allocation allocation = Pointers.allocation(pointer);
        if (allocation != null && allocation.isHostVisible()) {
            CoreNatives.synchronize(queue);
        }
    }
}
