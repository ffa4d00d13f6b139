package dev.ferrule.jcuda.internal;

import dev.ferrule.internal.Address;
import dev.ferrule.internal.CoreNatives;
import dev.ferrule.internal.Handle;
import dev.ferrule.internal.RuntimeNatives;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.runtime.cudaError;
import jcuda.runtime.cudaMemcpyKind;

/**
 * Every copy of {@code jcuda.*}, as so many rows of so many bytes. One that involves Java memory has finished with
 * that memory when it returns, even if it is asynchronous by name.
 */
public final class Copies {
    private static final int RELAY_BYTES = 64 << 20;

    /** {@code height} rows of {@code width} bytes, whose starts are a pitch apart. */
    private record Shape(long targetPitch, long sourcePitch, long width, long height) {
    }

    private Copies() {
    }

    public static void bytes(Pointer dst, Pointer src, long count, int kind) {
        rows(dst, count, src, count, count, 1, kind);
    }

    public static void bytes(Pointer dst, Pointer src, long count, int kind, NativePointerObject stream) {
        rows(dst, count, src, count, count, 1, kind, stream);
    }

    public static void rows(Pointer dst, long dpitch, Pointer src, long spitch, long width, long height, int kind) {
        copy(dst, src, new Shape(dpitch, spitch, width, height), kind, null, true);
    }

    public static void rows(Pointer dst, long dpitch, Pointer src, long spitch, long width, long height, int kind,
            NativePointerObject stream) {
        copy(dst, src, new Shape(dpitch, spitch, width, height), kind, stream, false);
    }

    private static void copy(Pointer dst, Pointer src, Shape shape, int kind, NativePointerObject stream,
            boolean waits) {
        checkDirection(dst, src, kind, shape.width == 0 || shape.height == 0);
        Allocation to = Pointers.allocation(dst);
        Allocation from = Pointers.allocation(src);
        // The memory chooses among the null streams, so that a thread need not have set its device.
        Allocation owner = to == null || from != null && to.kind == Allocation.Kind.PINNED ? from : to;
        Handle queue = Streams.id(stream, owner == null ? null : owner.context);
        if (to != null && from != null && to.context.ordinal != from.context.ordinal) {
            CoreNatives.synchronize(queue);
            relay(to.context.stream, Pointers.at(dst), from.context.stream, Pointers.at(src), shape);
        } else if (pointersIn(dst) != null) {
            long[] values = new long[pointersIn(dst).length];
            for (int i = 0; i < values.length; i++) {
                NativePointerObject old = pointersIn(dst)[i];
                values[i] = old instanceof Pointer pointer && Pointers.isJavaMemory(pointer) ? 0 : Pointers.value(old);
            }
            long[] before = values.clone();
            copy(queue, Pointer.to(values).withByteOffset(Fields.offset(dst)), src, shape, waits);
            store(values, before, pointersIn(dst));
        } else {
            copy(queue, dst, src, shape, waits);
        }
    }

    /** cuBLAS's transfer of a column-major matrix. */
    public static void matrix(int rows, int columns, int size, Pointer a, int lda, Pointer b, int ldb, int kind,
            NativePointerObject stream, boolean waits) {
        Refusal.size(rows, "rows");
        Refusal.inRange(size, 1, Integer.MAX_VALUE, "elemSize");
        long sourcePitch = (long) Refusal.inRange(lda, 1, Integer.MAX_VALUE, "the source's stride") * size;
        long targetPitch = (long) Refusal.inRange(ldb, 1, Integer.MAX_VALUE, "the target's stride") * size;
        if (waits) {
            rows(b, targetPitch, a, sourcePitch, (long) rows * size, columns, kind);
        } else {
            rows(b, targetPitch, a, sourcePitch, (long) rows * size, columns, kind, stream);
        }
    }

    /** Copies a few bytes in the order of a stream, between any two kinds of memory. */
    static void small(Handle queue, Pointer dst, Pointer src, long count) {
        copy(queue, dst, src, new Shape(count, count, count, 1), false);
    }

    private static void copy(Handle queue, Pointer dst, Pointer src, Shape shape, boolean waits) {
        Pointer source = src;
        if (pointersIn(src) != null) {
            long[] values = new long[pointersIn(src).length];
            for (int i = 0; i < values.length; i++) {
                values[i] = Pointers.value(pointersIn(src)[i]);
            }
            source = Pointer.to(values).withByteOffset(Fields.offset(src));
        }
        copy(queue, Pointers.at(dst), Pointers.at(source), shape, waits);
    }

    private static void copy(Handle queue, Address dst, Address src, Shape shape, boolean waits) {
        RuntimeNatives.copyBox(queue, src, shape.sourcePitch, 0, dst, shape.targetPitch, 0, shape.width, shape.height,
            1, waits);
    }

    static void relay(Handle targetQueue, Address dst, Handle sourceQueue, Address src, long bytes) {
        relay(targetQueue, dst, sourceQueue, src, new Shape(bytes, bytes, bytes, 1));
    }

    /** Copies between two devices through the host, a bounded piece at a time. */
    private static void relay(Handle targetQueue, Address dst, Handle sourceQueue, Address src, Shape shape) {
        long pieceWidth = Math.max(1, Math.min(shape.width, RELAY_BYTES));
        long pieceHeight = Math.max(1, Math.min(shape.height, RELAY_BYTES / pieceWidth));
        Address piece = Address.of(new byte[(int) (pieceWidth * pieceHeight)]);
        for (long row = 0; row < shape.height; row += pieceHeight) {
            for (long at = 0; at < shape.width; at += pieceWidth) {
                long width = Math.min(pieceWidth, shape.width - at);
                long height = Math.min(pieceHeight, shape.height - row);
                copy(sourceQueue, piece, src.plus(row * shape.sourcePitch + at),
                    new Shape(width, shape.sourcePitch, width, height), false);
                copy(targetQueue, dst.plus(row * shape.targetPitch + at), piece,
                    new Shape(shape.targetPitch, width, width, height), false);
            }
        }
        CoreNatives.synchronize(targetQueue);
    }

    private static void store(long[] values, long[] before, NativePointerObject[] pointers) {
        for (int i = 0; i < values.length; i++) {
            if (values[i] == before[i]) {
                continue;
            }
            if (pointers[i] == null && pointers.getClass().isAssignableFrom(CUdeviceptr[].class)) {
                pointers[i] = pointers instanceof CUdeviceptr[] ? new CUdeviceptr() : new Pointer();
            }
            if (!(pointers[i] instanceof Pointer)) {
                throw Refusal.invalid("element " + i + " of the destination is not a Pointer");
            }
            Allocation allocation = Allocation.containing(values[i]);
            // Another library's memory is looked up again at each use.
            boolean isOurs = allocation != null && allocation.kind != Allocation.Kind.FOREIGN;
            Fields.fill(pointers[i], values[i], isOurs ? allocation : null, 0);
        }
    }

    private static void checkDirection(Pointer dst, Pointer src, int kind, boolean isEmpty) {
        if (kind < cudaMemcpyKind.cudaMemcpyHostToHost || kind > cudaMemcpyKind.cudaMemcpyDefault) {
            throw Refusal.of(cudaError.cudaErrorInvalidMemcpyDirection, kind + " is not a cudaMemcpyKind");
        }
        boolean within = kind == cudaMemcpyKind.cudaMemcpyDeviceToDevice;
        boolean badTarget = (within || kind == cudaMemcpyKind.cudaMemcpyHostToDevice) && Pointers.isJavaMemory(dst);
        boolean badSource = (within || kind == cudaMemcpyKind.cudaMemcpyDeviceToHost) && Pointers.isJavaMemory(src);
        if ((badTarget || badSource) && !isEmpty) {
            throw Refusal.invalid("the direction is " + cudaMemcpyKind.stringFor(kind) + ", but the "
                + (badTarget ? "destination" : "source") + " is Java memory");
        }
    }

    private static NativePointerObject[] pointersIn(Pointer pointer) {
        return pointer == null ? null : Fields.pointers(pointer);
    }
}
