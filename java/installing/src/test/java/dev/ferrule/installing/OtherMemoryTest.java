package dev.ferrule.installing;

import static jcuda.runtime.JCuda.cudaFreeHost;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaMallocHost;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.JCuda.cudaMemset;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDefault;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferrule.DenseMatrix;
import dev.ferrule.Device;
import dev.ferrule.DevicePointer;
import dev.ferrule.OutOfDeviceMemoryException;
import dev.ferrule.Precision;
import dev.ferrule.stub.Hold;
import dev.ferrule.stub.StubMachine;
import dev.ferrule.stub.Trace;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.runtime.JCuda;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A vGPU, which has no memory pools, and WSL2, which has registered memory at another address. */
class OtherMemoryTest {
    private static final int MIB = 1 << 20;

    @TempDir
    Path folder;

    static void reuseBlocks() {
        try (Device device = Device.open()) {
            Trace trace = Trace.during(() -> {
                for (int round = 0; round < 100; round++) {
                    device.allocate(4 * MIB - round).close();
                }
            });
            assertEquals(1, trace.count("cuMemAlloc_v2"));
            assertEquals(0, trace.count("cuMemFree_v2"));
            assertEquals(4 * MIB, device.memory().cachedBytes());
            // This fits only once the cached block has gone.
            try (DevicePointer all = device.allocate(62 * MIB)) {
                int[] back = new int[2];
                device.upload(new int[] {3, 4}, all);
                device.download(all, back);
                assertArrayEquals(new int[] {3, 4}, back);
                assertThrows(OutOfDeviceMemoryException.class, () -> device.allocate(4 * MIB));
            }
            device.trim();
            assertEquals(64 * MIB, device.memory().freeBytes());
        }
    }

    static void keepBusyBlocks() {
        try (Device busy = Device.open(); Device idle = Device.open()) {
            Hold.begin();
            DenseMatrix.filled(busy, Precision.SINGLE, 1024, 1024, 1).close();
            Runnable useBlock = () -> {
                try (DevicePointer block = idle.allocate(4 * MIB)) {
                    idle.download(block, new int[1]);
                }
            };
            assertEquals(1, Trace.during(() -> assertFalse(Hold.holdsUp(useBlock))).count("cuMemAlloc_v2"));
            assertTrue(Hold.holdsUp(idle::trim));
        }
    }

    @Test
    void withoutPoolsBlocksAreReusedAndGiveWayInAShortage() throws Exception {
        new StubMachine(folder).withoutPools().memory(64 * MIB).run(OtherMemoryTest.class, "reuseBlocks");
    }

    @Test
    void withoutPoolsABlockUnderWorkGoesToNoOtherStream() throws Exception {
        new StubMachine(folder).withoutPools().run(OtherMemoryTest.class, "keepBusyBlocks");
    }

    static void usePinnedMemory() {
        JCuda.setExceptionsEnabled(true);
        Pointer pinned = new Pointer();
        Pointer onDevice = new Pointer();
        cudaMallocHost(pinned, 64);
        cudaMalloc(onDevice, 64);
        ByteBuffer view = pinned.getByteBuffer(0, 64);
        cudaMemset(onDevice, 7, 64);
        cudaMemcpy(pinned, onDevice, 64, cudaMemcpyDefault);
        cudaMemset(pinned, 9, 1);
        JCuda.cudaDeviceSynchronize();
        assertEquals(9 + 7, view.get(0) + view.get(63));
        cudaFreeHost(pinned);
        assertEquals(0, view.get(63), "a view outlives the allocation");
    }

    @Test
    void underWslPinnedMemoryHasOneAddress() throws Exception {
        new StubMachine(folder).withoutHostPointers().run(OtherMemoryTest.class, "usePinnedMemory");
    }

    static void pinTooMuch() {
        JCuda.setExceptionsEnabled(true);
        CudaException refusal = assertThrows(CudaException.class, () -> cudaMallocHost(new Pointer(), 1L << 50));
        assertInstanceOf(OutOfDeviceMemoryException.class, refusal.getCause());
    }

    @Test
    void underWslTooMuchPinnedMemoryIsAShortage() throws Exception {
        new StubMachine(folder).withoutHostPointers().run(OtherMemoryTest.class, "pinTooMuch");
    }
}
