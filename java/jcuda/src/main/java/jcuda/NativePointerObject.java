package jcuda;

/** Something that a function fills in: a pointer or a handle. Two are equal if their classes and native values are. */
public abstract class NativePointerObject {
    /** An address, NVIDIA's own handle, or a descriptor's serial number. Other JNI libraries know it by name. */
    private long nativePointer;
    /** The array, allocation or value behind it, which {@code dev.ferrule.jcuda.internal} sets and reads. */
    private Object referent;

    protected NativePointerObject() {
    }

    protected NativePointerObject(long nativePointer) {
        this.nativePointer = nativePointer;
    }

    protected NativePointerObject(NativePointerObject other) {
        nativePointer = other.nativePointer;
        referent = other.referent;
    }

    protected long getNativePointer() {
        return nativePointer;
    }

    final void refer(long value, Object target) {
        nativePointer = value;
        referent = target;
    }

    final long rawValue() {
        return nativePointer;
    }

    final Object referent() {
        return referent;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof NativePointerObject that && getClass() == that.getClass()
            && nativePointer == that.nativePointer;
    }

    @Override
    public int hashCode() {
        return 31 + Long.hashCode(nativePointer);
    }

    @Override
    public String toString() {
        return "NativePointerObject[nativePointer=0x" + Long.toHexString(nativePointer) + "]";
    }
}
