package dev.ferrule.internal;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;

/**
 * A place in memory as the native library sees it: an allocation's id or a Java object, and an offset into it.
 * The library reads these fields by name, and trusts {@code kind} and {@code hostBytes}, which only the factories set.
 */
public final class Address {
    private static final int ALLOCATION = 0;
    private static final int ARRAY = 1;
    private static final int DIRECT = 2;
    private static final int READ_ONLY_DIRECT = 3;

    private final int kind;
    private final long allocation;
    private final long offset;
    private final Object host;
    private final long hostBytes;

    private Address(int kind, long allocation, long offset, Object host, long hostBytes) {
        this.kind = kind;
        this.allocation = allocation;
        this.offset = offset;
        this.host = host;
        this.hostBytes = hostBytes;
    }

    /** The start of the allocation with this id. */
    public static Address ofAllocation(long id) {
        return new Address(ALLOCATION, id, 0, null, 0);
    }

    public static Address of(byte[] array) {
        return array == null ? null : ofArray(array, array.length, Byte.BYTES);
    }

    public static Address of(int[] array) {
        return array == null ? null : ofArray(array, array.length, Integer.BYTES);
    }

    public static Address of(float[] array) {
        return array == null ? null : ofArray(array, array.length, Float.BYTES);
    }

    public static Address of(double[] array) {
        return array == null ? null : ofArray(array, array.length, Double.BYTES);
    }

    /** The start of a buffer, whatever its position. */
    public static Address of(ByteBuffer buffer) {
        if (buffer.isDirect()) {
            return new Address(buffer.isReadOnly() ? READ_ONLY_DIRECT : DIRECT, 0, 0, buffer, buffer.capacity());
        }
        if (!buffer.hasArray()) {
            throw Failures.invalid("the buffer is neither direct nor backed by an accessible array");
        }
        return new Address(ARRAY, 0, buffer.arrayOffset(), buffer.array(), buffer.arrayOffset() + buffer.capacity());
    }

    /** The start of a direct buffer of any type, or of the array behind a buffer that spans all of it. */
    public static Address ofWhole(Buffer buffer) {
        if (!buffer.isDirect()) {
            return ofArray(buffer.array(), buffer.capacity(), elementBytes(buffer));
        }
        long bytes = (long) buffer.capacity() * elementBytes(buffer);
        return new Address(buffer.isReadOnly() ? READ_ONLY_DIRECT : DIRECT, 0, 0, buffer, bytes);
    }

    public static int elementBytes(Buffer buffer) {
        if (buffer instanceof IntBuffer || buffer instanceof FloatBuffer) {
            return Integer.BYTES;
        }
        if (buffer instanceof LongBuffer || buffer instanceof DoubleBuffer) {
            return Long.BYTES;
        }
        return buffer instanceof ByteBuffer ? Byte.BYTES : Short.BYTES;
    }

    private static Address ofArray(Object array, int length, int elementBytes) {
        return new Address(ARRAY, 0, 0, array, (long) length * elementBytes);
    }

    /** The place {@code bytes} further on. It is checked when it is used. */
    public Address plus(long bytes) {
        return bytes == 0 ? this : new Address(kind, allocation, offset + bytes, host, hostBytes);
    }

    public long allocation() {
        return allocation;
    }

    public long offset() {
        return offset;
    }
}
