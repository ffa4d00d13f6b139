package dev.ferrule;

import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDefault;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.runtime.JCuda;

/** Allocation in jcuda.*. An allocation has exactly its size, keeps what is written, and is freed once. */
final class MemoryReferences {
    private static final long SMALL = 1 << 20;
    private static final int BYTES = 64;

    private enum Kind { DEVICE, PINNED, MANAGED }

    /** A pointer near the start of a live allocation of {@link #BYTES}, or one that is in none if that is null. */
    private record Target(CUdeviceptr pointer, CUdeviceptr start, Kind kind, long offset) {
        boolean isInside() {
            return start != null && offset >= 0 && offset <= BYTES;
        }
    }

    private MemoryReferences() {
    }

    static void addTo(Attempt.Table table) {
        table.add("cudaMalloc|cuMemAlloc", a -> allocate(a, Kind.DEVICE));
        table.add("cudaMallocHost|cudaHostAlloc|cuMemAllocHost|cuMemHostAlloc", a -> allocate(a, Kind.PINNED));
        table.add("cudaMallocManaged|cuMemAllocManaged", a -> allocate(a, Kind.MANAGED));
        table.add("cudaMallocPitch|cuMemAllocPitch", MemoryReferences::allocateRows);
        table.add("cublasAlloc", a -> {
            int count = a.any(a.random.nextInt(100));
            int size = a.any(a.random.nextInt(1, 9));
            a.require(count >= 0);
            CUdeviceptr pointer = sized(a, (long) count * size);
            assertMade(a.call(count, size, pointer), pointer, Kind.DEVICE, (long) count * size);
        });
        table.add("cudaFree|cuMemFree|cublasFree", a -> free(a, a.oneOf(Kind.DEVICE, Kind.MANAGED), Kind.PINNED));
        table.add("cudaFreeHost|cuMemFreeHost", a -> free(a, Kind.PINNED, a.oneOf(Kind.DEVICE, Kind.MANAGED)));
        table.add("cudaHostGetDevicePointer|cuMemHostGetDevicePointer", MemoryReferences::getDevicePointer);
        table.add("cuMemGetAddressRange", a -> {
            Target target = target(a, a.oneOf(Kind.DEVICE, Kind.PINNED), a.random.nextInt(BYTES));
            CUdeviceptr start = a.oneOf(new CUdeviceptr(), null);
            long[] bytes = a.optionalResult(long[]::new);
            a.require(target.isInside());
            if (a.call(start, bytes, target.pointer)) {
                assertTrue((start == null || start.equals(target.start)) && (bytes == null || bytes[0] == BYTES));
            }
        });
        table.add("(cuda|cu)StreamAttachMemAsync", a -> {
            Target target = target(a, a.orWrong(Kind.MANAGED, Kind.DEVICE, Kind.PINNED), 0);
            long bytes = a.anyLong(a.oneOf(0, BYTES));
            a.require(target.isInside() && bytes >= 0 && bytes <= BYTES - target.offset);
            a.call(a.stream(a.type(0)), target.pointer, bytes, a.any(1));
        });
    }

    private static void allocate(Attempt a, Kind kind) {
        long bytes = a.anyLong(a.random.nextInt(8) == 0 ? 0 : a.random.nextInt(5000));
        // The limit leaves these out, and CUDA grants more managed memory than there is, which can hang a GPU.
        if (kind == Kind.MANAGED && bytes > SMALL || kind == Kind.PINNED && bytes == 1L << 32) {
            bytes = BYTES;
        }
        CUdeviceptr pointer = sized(a, bytes);
        assertMade(a.call(pointer, bytes, a.any(1)), pointer, kind, bytes);
    }

    private static void allocateRows(Attempt a) {
        long width = a.anyLong(a.random.nextInt(1000));
        long height = a.anyLong(a.random.nextInt(5));
        long[] pitch = a.result(long[]::new);
        a.require(width >= 0 && height >= 0);
        a.prefer(Math.max(width, height) < SMALL);
        CUdeviceptr pointer = sized(a, (long) ((double) width * height));
        boolean isMade = a.call(pointer, pitch, width, height, a.any(4));
        assertTrue(!isMade || pitch[0] >= width && pitch[0] % 512 == 0 && pitch[0] < width + 512, "the pitch");
        assertMade(isMade, pointer, Kind.DEVICE, isMade ? pitch[0] * height : 0);
    }

    /** A pointer to receive so many bytes. Whether a large request fits depends on the other threads. */
    private static CUdeviceptr sized(Attempt a, long bytes) {
        a.require(bytes >= 0 && bytes <= Abuse.MEMORY_LIMIT);
        a.prefer(bytes < SMALL);
        return a.blank(CUdeviceptr.class);
    }

    private static void assertMade(boolean isMade, CUdeviceptr pointer, Kind kind, long bytes) {
        if (!isMade || bytes == 0) {
            assertTrue(pointer == null || pointer.equals(new CUdeviceptr()), "a pointer was filled in");
            return;
        }
        try {
            assertHolds(pointer.withByteOffset(bytes - 1), pointer.withByteOffset(bytes - 1));
            assertThrows(CudaException.class, () -> JCuda.cudaMemset(pointer, 0, bytes + 1));
            assertEquals(kind != Kind.DEVICE, pointer.getByteBuffer(0, 0) != null, "whether the host sees it");
        } finally {
            assertTrue(tryToFree(pointer, kind));
        }
        assertFalse(tryToFree(pointer, kind));
    }

    /** A byte that is written at one pointer is read at the other. */
    private static void assertHolds(Pointer written, Pointer read) {
        for (byte value = 1; value <= 2; value++) {
            byte[] found = {0};
            JCuda.cudaMemset(written, value, 1);
            JCuda.cudaMemcpy(Pointer.to(found), read, 1, cudaMemcpyDefault);
            assertEquals(value, found[0]);
        }
    }

    private static boolean tryToFree(Pointer pointer, Kind kind) {
        try {
            return (kind == Kind.PINNED ? JCuda.cudaFreeHost(pointer) : JCuda.cudaFree(pointer)) == 0;
        } catch (CudaException e) {
            return false;
        }
    }

    private static Target target(Attempt a, Kind kind, long goodOffset) {
        CUdeviceptr start = new CUdeviceptr();
        assertEquals(0, switch (kind) {
            case DEVICE -> JCuda.cudaMalloc(start, BYTES);
            case PINNED -> JCuda.cudaMallocHost(start, BYTES);
            case MANAGED -> JCuda.cudaMallocManaged(start, BYTES, JCuda.cudaMemAttachGlobal);
        });
        a.afterwards(() -> tryToFree(start, kind));
        if (a.spoils()) {
            assertTrue(tryToFree(start, kind));
            return new Target(start, null, kind, 0);
        }
        long offset = a.anyLong(goodOffset);
        return new Target(start.withByteOffset(offset), start, kind, offset);
    }

    private static void free(Attempt a, Kind right, Kind wrong) {
        if (a.random.nextInt(8) == 0) {
            a.call(a.oneOf(new CUdeviceptr(), null));
            return;
        }
        Target target = target(a, a.orWrong(right, wrong), 0);
        a.require(target.start != null && target.offset == 0);
        boolean isFreed = a.call(target.pointer);
        assertEquals(!isFreed && target.start != null, target.start != null && tryToFree(target.start, target.kind));
    }

    private static void getDevicePointer(Attempt a) {
        Target target = target(a, a.orWrong(Kind.PINNED, Kind.DEVICE), a.random.nextInt(BYTES));
        CUdeviceptr result = a.blank(CUdeviceptr.class);
        a.require(target.isInside());
        if (a.call(result, target.pointer, a.any(0))) {
            assertHolds(result, target.pointer);
        }
    }
}
