package dev.ferrule.jcuda.internal;

import static dev.ferrule.internal.Failures.required;
import static dev.ferrule.jcuda.internal.Refusal.size;

import jcuda.Pointer;
import jcuda.driver.CUDA_MEMCPY3D;
import jcuda.driver.CUmemorytype;
import jcuda.runtime.cudaMemcpyKind;

/** {@code cuMemcpy3D}, as one copy of rows for each layer. */
public final class Boxes {
    /** Where a box lies in its memory. */
    private record Side(Pointer corner, long pitch, long layerBytes) {
        static Side of(int type, Pointer host, Pointer device, long[] origin, long pitch, long height, long[] extent) {
            Pointer start = switch (type) {
                case CUmemorytype.CU_MEMORYTYPE_HOST -> required(host, "the host pointer");
                case CUmemorytype.CU_MEMORYTYPE_DEVICE, CUmemorytype.CU_MEMORYTYPE_UNIFIED ->
                    required(device, "the device pointer");
                default -> throw Refusal.notSupported(CUmemorytype.stringFor(type) + " is not linear memory");
            };
            // As in CUDA, 0 stands for no padding.
            int rowBytes = size(pitch == 0 ? origin[0] + extent[0] : pitch, "the pitch");
            long layerBytes = (long) rowBytes * size(height == 0 ? origin[1] + extent[1] : height, "the height");
            long offset = size(origin[0], "x") + (long) size(origin[1], "y") * rowBytes;
            long layers = (long) size(origin[2], "z") + extent[2] - 1;
            long needed = offset + (extent[1] - 1) * rowBytes + extent[0];
            long spare = Pointers.room(start) - needed;
            if (needed < 0 || spare < 0 || layerBytes == 0 || layers > spare / layerBytes) {
                throw Refusal.invalid("the box ends " + needed + " bytes into layer " + layers + " of " + layerBytes
                    + " bytes each, but the memory has " + Pointers.room(start));
            }
            return new Side(start.withByteOffset(offset + origin[2] * layerBytes), rowBytes, layerBytes);
        }

        Pointer layer(long z) {
            return corner.withByteOffset(z * layerBytes);
        }
    }

    private Boxes() {
    }

    public static void copy(CUDA_MEMCPY3D box) {
        long[] extent = {size(required(box, "pCopy").WidthInBytes, "WidthInBytes"), size(box.Height, "Height"),
            size(box.Depth, "Depth")};
        if (extent[0] == 0 || extent[1] == 0 || extent[2] == 0) {
            return;
        }
        Side from = Side.of(box.srcMemoryType, box.srcHost, box.srcDevice,
            new long[] {box.srcXInBytes, box.srcY, box.srcZ}, box.srcPitch, box.srcHeight, extent);
        Side to = Side.of(box.dstMemoryType, box.dstHost, box.dstDevice,
            new long[] {box.dstXInBytes, box.dstY, box.dstZ}, box.dstPitch, box.dstHeight, extent);
        if (extent[2] > 1 && to.layerBytes < (extent[1] - 1) * to.pitch + extent[0]) {
            throw Refusal.invalid("the destination's layers are " + to.layerBytes + " bytes apart, and so overlap");
        }
        // Within one memory, a layer could be overwritten before it is read.
        if (extent[2] == 1 || Pointers.allocation(from.corner) != Pointers.allocation(to.corner)) {
            copy(from, to, extent);
            return;
        }
        Side between = new Side(new Pointer(), extent[0], extent[0] * extent[1]);
        Memory.allocate(between.corner, between.layerBytes * extent[2], Allocation.Kind.DEVICE);
        try {
            copy(from, between, extent);
            copy(between, to, extent);
        } finally {
            Memory.free(between.corner, false);
        }
    }

    private static void copy(Side from, Side to, long[] extent) {
        for (long z = 0; z < extent[2]; z++) {
            Copies.rows(to.layer(z), to.pitch, from.layer(z), from.pitch, extent[0], extent[1],
                cudaMemcpyKind.cudaMemcpyDefault);
        }
    }
}
