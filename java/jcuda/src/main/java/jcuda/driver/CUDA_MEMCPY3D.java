package jcuda.driver;

import dev.ferrule.jcuda.internal.Texts;
import jcuda.Pointer;

/** A copy of a box, for {@code cuMemcpy3D}. Either side is host, device or unified memory, but not a CUDA array. */
public class CUDA_MEMCPY3D {
    public long srcXInBytes;
    public long srcY;
    public long srcZ;
    public long srcLOD;
    public int srcMemoryType;
    public Pointer srcHost = new Pointer();
    public CUdeviceptr srcDevice = new CUdeviceptr();
    public CUarray srcArray = new CUarray();
    public long srcPitch;
    public long srcHeight;
    public long dstXInBytes;
    public long dstY;
    public long dstZ;
    public long dstLOD;
    public int dstMemoryType;
    public Pointer dstHost = new Pointer();
    public CUdeviceptr dstDevice = new CUdeviceptr();
    public CUarray dstArray = new CUarray();
    public long dstPitch;
    public long dstHeight;
    public long WidthInBytes;
    public long Height;
    public long Depth;

    public CUDA_MEMCPY3D() {
    }

    @Override
    public String toString() {
        return "CUDA_MEMCPY3D[" + Texts.fields(this, ",") + "]";
    }

    /** {@return the fields, one a line} */
    public String toFormattedString() {
        return "3D memory copy:\n    " + Texts.fields(this, "\n    ");
    }
}
