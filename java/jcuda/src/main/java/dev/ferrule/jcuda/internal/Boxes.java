package dev.ferrule.jcuda.internal;

import static dev.ferrule.internal.Failures.required;
import static dev.ferrule.jcuda.internal.Refusal.size;

import dev.ferrule.internal.Address;
import dev.ferrule.internal.Handle;
import dev.ferrule.internal.RuntimeNatives;
import jcuda.Pointer;
import jcuda.driver.CUDA_MEMCPY3D;
import jcuda.driver.CUmemorytype;

/** {@code cuMemcpy3D}. */
public final class Boxes {
    /** Where a box lies in its memory. */
    private record Side(Address corner, long pitch, long layerBytes) {
        static Side of(Pointer start, long[] origin, long pitch, long height, long[] extent) {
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
            return new Side(Pointers.at(start).plus(offset + origin[2] * layerBytes), rowBytes, layerBytes);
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
        Pointer src = memory(box.srcMemoryType, box.srcHost, box.srcDevice);
        Pointer dst = memory(box.dstMemoryType, box.dstHost, box.dstDevice);
        Side from = Side.of(src, new long[] {box.srcXInBytes, box.srcY, box.srcZ}, box.srcPitch, box.srcHeight, extent);
        Side to = Side.of(dst, new long[] {box.dstXInBytes, box.dstY, box.dstZ}, box.dstPitch, box.dstHeight, extent);
        Handle source = queueOf(src, dst);
        Handle target = queueOf(dst, src);
        if (source.equals(target)) {
            copy(source, from, to, extent);
            return;
        }
        // Between two devices. All the memory is taken first, so that a shortage changes nothing.
        long layerBytes = extent[0] * extent[1];
        try (Scratch near = new Scratch(source, layerBytes * extent[2]);
                Scratch far = new Scratch(target, layerBytes * extent[2])) {
            copy(source, from, new Side(near.start, extent[0], layerBytes), extent);
            Copies.relay(target, far.start, source, near.start, layerBytes * extent[2]);
            copy(target, new Side(far.start, extent[0], layerBytes), to, extent);
        }
    }

    private static Pointer memory(int type, Pointer host, Pointer device) {
        return switch (type) {
            case CUmemorytype.CU_MEMORYTYPE_HOST -> required(host, "the host pointer");
            case CUmemorytype.CU_MEMORYTYPE_DEVICE, CUmemorytype.CU_MEMORYTYPE_UNIFIED ->
                required(device, "the device pointer");
            default -> throw Refusal.notSupported(CUmemorytype.stringFor(type) + " is not linear memory");
        };
    }

    /** The null stream of the device that has the memory, or else of the one that has the other side. */
    private static Handle queueOf(Pointer pointer, Pointer other) {
        Allocation allocation = Pointers.allocation(Pointers.isJavaMemory(pointer) ? other : pointer);
        return allocation == null ? Devices.stream() : allocation.context.stream;
    }

    private static void copy(Handle queue, Side from, Side to, long[] extent) {
        RuntimeNatives.copyBox(queue, from.corner, from.pitch, from.layerBytes, to.corner, to.pitch, to.layerBytes,
            extent[0], extent[1], extent[2], true);
    }
}
