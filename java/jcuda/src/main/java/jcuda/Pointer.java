package jcuda;

import dev.ferrule.jcuda.internal.Allocation;
import dev.ferrule.jcuda.internal.Buffers;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Arrays;

/**
 * A place in an allocation, in a Java array or buffer, or in an array of other pointers. A new one is null until a
 * function such as {@code cudaMalloc} fills it in. Equality ignores the byte offset.
 */
public class Pointer extends NativePointerObject {
    /** Other JNI libraries write this field by name. */
    private Buffer buffer;
    private NativePointerObject[] pointers;
    private long byteOffset;

    public Pointer() {
    }

    protected Pointer(long nativePointer) {
        super(nativePointer);
    }

    protected Pointer(Pointer other) {
        this(other, 0);
    }

    protected Pointer(Pointer other, long byteOffset) {
        super(other);
        buffer = other.buffer;
        pointers = other.pointers;
        this.byteOffset = other.byteOffset + byteOffset;
    }

    private Pointer(Buffer buffer, NativePointerObject[] pointers) {
        this.buffer = buffer;
        this.pointers = pointers;
    }

    public static Pointer to(byte[] values) {
        return new Pointer(ByteBuffer.wrap(values), null);
    }

    public static Pointer to(char[] values) {
        return new Pointer(CharBuffer.wrap(values), null);
    }

    public static Pointer to(short[] values) {
        return new Pointer(ShortBuffer.wrap(values), null);
    }

    public static Pointer to(int[] values) {
        return new Pointer(IntBuffer.wrap(values), null);
    }

    public static Pointer to(float[] values) {
        return new Pointer(FloatBuffer.wrap(values), null);
    }

    public static Pointer to(long[] values) {
        return new Pointer(LongBuffer.wrap(values), null);
    }

    public static Pointer to(double[] values) {
        return new Pointer(DoubleBuffer.wrap(values), null);
    }

    /** {@return a pointer to the start of a direct buffer, or of the array behind a buffer, whatever its position} */
    public static Pointer to(Buffer buffer) {
        if (buffer == null || !(buffer.isDirect() || buffer.hasArray())) {
            throw new IllegalArgumentException("the buffer must be direct, or have an accessible array");
        }
        return new Pointer(Buffers.whole(buffer), null);
    }

    /** {@return a pointer to the buffer's position} */
    public static Pointer toBuffer(Buffer buffer) {
        Pointer start = to(buffer);
        long elements = (long) buffer.position() + (buffer.isDirect() ? 0 : buffer.arrayOffset());
        return start.withByteOffset(elements * Buffers.elementBytes(buffer));
    }

    /** {@return a pointer to an array of these pointers, whose values are read when it is used} */
    public static Pointer to(NativePointerObject... pointers) {
        if (pointers == null) {
            throw new IllegalArgumentException("the array of pointers is null");
        }
        return new Pointer(null, pointers);
    }

    /** {@return a pointer so many bytes further on, which is checked when it is used} */
    public Pointer withByteOffset(long byteOffset) {
        return new Pointer(this, byteOffset);
    }

    /**
     * {@return a view, in native byte order, of pinned or managed memory or of the bytes that this points to, or else
     * null} As in JCuda, {@code byteOffset} counts from the start of that memory, not from this pointer's own offset.
     */
    public ByteBuffer getByteBuffer(long byteOffset, long byteSize) {
        long size = viewableBytes();
        if (size < 0) {
            return null;
        }
        if (byteOffset < 0 || byteSize < 0 || byteSize > size - byteOffset || byteSize > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("cannot view " + byteSize + " bytes at offset " + byteOffset + " of "
                + size + " bytes: a view lies within its memory, and is smaller than 2 GiB");
        }
        ByteBuffer view = buffer instanceof ByteBuffer bytes
            ? bytes.slice((int) byteOffset, (int) byteSize)
            : ((Allocation) referent()).view(byteOffset, (int) byteSize);
        return view.order(ByteOrder.nativeOrder());
    }

    /** {@return a view of all that {@link #getByteBuffer(long, long)} can show, or else null} */
    public ByteBuffer getByteBuffer() {
        return getByteBuffer(0, viewableBytes());
    }

    protected long getByteOffset() {
        return byteOffset;
    }

    @Override
    public String toString() {
        String target = buffer != null ? "buffer=" + buffer
            : pointers != null ? "pointers=" + Arrays.toString(pointers)
            : "nativePointer=0x" + Long.toHexString(getNativePointer());
        return "Pointer[" + target + ",byteOffset=" + byteOffset + "]";
    }

    private long viewableBytes() {
        if (buffer instanceof ByteBuffer) {
            return buffer.capacity();
        }
        return referent() instanceof Allocation allocation && allocation.isHostVisible() ? allocation.bytes() : -1;
    }
}
