package dev.ferrule.jcuda.internal;

import dev.ferrule.internal.Address;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;

/** Buffers of any element type, seen as the little-endian bytes that C would see. */
public final class Buffers {
    private Buffers() {
    }

    /** A buffer over a primitive array, or null for anything else. */
    public static Buffer wrap(Object array) {
        return array instanceof byte[] values ? ByteBuffer.wrap(values)
            : array instanceof char[] values ? CharBuffer.wrap(values)
            : array instanceof short[] values ? ShortBuffer.wrap(values)
            : array instanceof int[] values ? IntBuffer.wrap(values)
            : array instanceof float[] values ? FloatBuffer.wrap(values)
            : array instanceof long[] values ? LongBuffer.wrap(values)
            : array instanceof double[] values ? DoubleBuffer.wrap(values) : null;
    }

    public static int elementBytes(Buffer buffer) {
        return Address.elementBytes(buffer);
    }

    static long bytes(Buffer buffer) {
        return (long) buffer.capacity() * elementBytes(buffer);
    }

    /** Reads from 1 to 8 bytes that lie within the buffer, and extends them with zeros. */
    static long read(Buffer buffer, long offset, int count) {
        int width = elementBytes(buffer);
        if (count == width && offset == 0) {
            return element(buffer, 0);
        }
        long bits = 0;
        for (long at = offset + count - 1; at >= offset; at--) {
            bits = bits << Byte.SIZE | element(buffer, (int) (at / width)) >>> at % width * Byte.SIZE & 0xff;
        }
        return bits;
    }

    private static long element(Buffer buffer, int index) {
        if (buffer instanceof IntBuffer values) {
            return asStored(values.get(index), Integer.SIZE, values.order());
        } else if (buffer instanceof DoubleBuffer values) {
            return asStored(Double.doubleToRawLongBits(values.get(index)), Long.SIZE, values.order());
        } else if (buffer instanceof FloatBuffer values) {
            return asStored(Float.floatToRawIntBits(values.get(index)), Integer.SIZE, values.order());
        } else if (buffer instanceof LongBuffer values) {
            return asStored(values.get(index), Long.SIZE, values.order());
        } else if (buffer instanceof ShortBuffer values) {
            return asStored(values.get(index), Short.SIZE, values.order());
        } else if (buffer instanceof CharBuffer values) {
            return asStored(values.get(index), Short.SIZE, values.order());
        }
        return Byte.toUnsignedLong(((ByteBuffer) buffer).get(index));
    }

    private static long asStored(long value, int size, ByteOrder order) {
        return order == ByteOrder.LITTLE_ENDIAN ? value & -1L >>> -size : Long.reverseBytes(value) >>> -size;
    }
}
