package jcuda.driver;

import jcuda.Pointer;

/** The driver API's pointer to device memory. */
public class CUdeviceptr extends Pointer {
    public CUdeviceptr() {
    }

    protected CUdeviceptr(CUdeviceptr other) {
        super(other);
    }

    protected CUdeviceptr(CUdeviceptr other, long byteOffset) {
        super(other, byteOffset);
    }

    @Override
    public CUdeviceptr withByteOffset(long byteOffset) {
        return new CUdeviceptr(this, byteOffset);
    }

    @Override
    public String toString() {
        return "CUdeviceptr[nativePointer=0x" + Long.toHexString(getNativePointer()) + ",byteOffset=" + getByteOffset()
            + "]";
    }
}
