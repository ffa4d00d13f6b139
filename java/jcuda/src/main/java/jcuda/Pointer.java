package jcuda;

import dev.ferrule.jcuda.internal.Allocation;
import dev.ferrule.jcuda.internal.Buffers;
import dev.ferrule.jcuda.internal.Fields;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;

/**
 * A place in an allocation, in a Java array or buffer, or in an array of other pointers. A new one is null until a
 * function such as {@code cudaMalloc} fills it in. Equality ignores the byte offset.
 */
public class Pointer extends NativePointerObject {
    // Other JNI libraries look these up by name.
    private long byteOffset;
    private Buffer buffer;
    private NativePointerObject[] pointers;

    /** {@link Fields} finds this by its name. */
    private static final class Opening implements Fields.Access {
        @Override
        public long value(NativePointerObject object) {
            return object.rawValue();
        }

        @Override
        public Object referent(NativePointerObject object) {
            return object.referent();
        }

        @Override
        public Buffer buffer(Pointer pointer) {
            return pointer.buffer;
        }

        @Override
        public NativePointerObject[] pointers(Pointer pointer) {
            return pointer.pointers;
        }

        @Override
        public long offset(Pointer pointer) {
            return pointer.byteOffset;
        }

        @Override
        public void fill(NativePointerObject object, long value, Object referent, long offset) {
            object.refer(value, referent);
            if (object instanceof Pointer pointer) {
                pointer.buffer = null;
                pointer.pointers = null;
                pointer.byteOffset = offset;
            }
        }
    }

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

    /** The array is the referent too, since a launch reads it faster than a buffer. */
    private static Pointer ofArray(Object array) {
        Pointer pointer = new Pointer();
        pointer.refer(0, Objects.requireNonNull(array));
        pointer.buffer = Buffers.wrap(array);
        pointer.pointers = array instanceof NativePointerObject[] values ? values : null;
        return pointer;
    }

    public static Pointer to(byte[] values) {
        return ofArray(values);
    }

    public static Pointer to(char[] values) {
        return ofArray(values);
    }

    public static Pointer to(short[] values) {
        return ofArray(values);
    }

    public static Pointer to(int[] values) {
        return ofArray(values);
    }

    public static Pointer to(float[] values) {
        return ofArray(values);
    }

    public static Pointer to(long[] values) {
        return ofArray(values);
    }

    public static Pointer to(double[] values) {
        return ofArray(values);
    }

    /** {@return a pointer to the start of a direct buffer, or of the array behind a buffer, whatever its position} */
    public static Pointer to(Buffer buffer) {
        if (buffer == null || !(buffer.isDirect() || buffer.hasArray())) {
            throw new IllegalArgumentException("the buffer must be direct, or have an accessible array");
        }
        if (!buffer.isDirect()) {
            return ofArray(buffer.array());
        }
        Pointer pointer = new Pointer();
        pointer.buffer = buffer.duplicate().clear();
        return pointer;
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
        return ofArray(pointers);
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
        if (buffer instanceof ByteBuffer bytes) {
            return bytes.capacity();
        }
        return referent() instanceof Allocation allocation && allocation.isHostVisible() ? allocation.bytes() : -1;
    }
}
