package dev.ferrule.jcuda;

import static jcuda.driver.CUmem_advise.CU_MEM_ADVISE_SET_PREFERRED_LOCATION;
import static jcuda.driver.CUmem_advise.CU_MEM_ADVISE_SET_READ_MOSTLY;
import static jcuda.driver.CUmem_range_attribute.CU_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION;
import static jcuda.driver.CUmem_range_attribute.CU_MEM_RANGE_ATTRIBUTE_PREFERRED_LOCATION;
import static jcuda.driver.CUmem_range_attribute.CU_MEM_RANGE_ATTRIBUTE_READ_MOSTLY;
import static jcuda.driver.CUmemorytype.CU_MEMORYTYPE_DEVICE;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_BUFFER_ID;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_CONTEXT;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_DEVICE_POINTER;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_HOST_POINTER;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_IS_MANAGED;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_MAPPED;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_MEMORY_TYPE;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_RANGE_SIZE;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_RANGE_START_ADDR;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_SYNC_MEMOPS;
import static jcuda.driver.JCudaDriver.CU_DEVICE_CPU;
import static jcuda.driver.JCudaDriver.CU_MEMHOSTREGISTER_DEVICEMAP;
import static jcuda.driver.JCudaDriver.cuCtxGetCurrent;
import static jcuda.driver.JCudaDriver.cuCtxSynchronize;
import static jcuda.driver.JCudaDriver.cuMemAdvise;
import static jcuda.driver.JCudaDriver.cuMemHostGetDevicePointer;
import static jcuda.driver.JCudaDriver.cuMemHostRegister;
import static jcuda.driver.JCudaDriver.cuMemHostUnregister;
import static jcuda.driver.JCudaDriver.cuMemPrefetchAsync;
import static jcuda.driver.JCudaDriver.cuMemRangeGetAttribute;
import static jcuda.driver.JCudaDriver.cuMemRangeGetAttributes;
import static jcuda.driver.JCudaDriver.cuMemsetD32;
import static jcuda.driver.JCudaDriver.cuPointerGetAttribute;
import static jcuda.driver.JCudaDriver.cuPointerGetAttributes;
import static jcuda.driver.JCudaDriver.cuPointerSetAttribute;
import static jcuda.runtime.JCuda.cudaCpuDeviceId;
import static jcuda.runtime.JCuda.cudaDeviceGetAttribute;
import static jcuda.runtime.JCuda.cudaDeviceSynchronize;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaFreeHost;
import static jcuda.runtime.JCuda.cudaHostGetDevicePointer;
import static jcuda.runtime.JCuda.cudaHostRegister;
import static jcuda.runtime.JCuda.cudaHostUnregister;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaMallocManaged;
import static jcuda.runtime.JCuda.cudaMemAdvise;
import static jcuda.runtime.JCuda.cudaMemAttachGlobal;
import static jcuda.runtime.JCuda.cudaMemPrefetchAsync;
import static jcuda.runtime.JCuda.cudaMemRangeGetAttribute;
import static jcuda.runtime.JCuda.cudaMemRangeGetAttributes;
import static jcuda.runtime.JCuda.cudaMemcpyAsync;
import static jcuda.runtime.JCuda.cudaMemset;
import static jcuda.runtime.JCuda.cudaPointerGetAttributes;
import static jcuda.runtime.JCuda.cudaStreamSynchronize;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrCanUseHostPointerForRegisteredMem;
import static jcuda.runtime.cudaMemRangeAttribute.cudaMemRangeAttributeLastPrefetchLocation;
import static jcuda.runtime.cudaMemRangeAttribute.cudaMemRangeAttributeReadMostly;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemoryAdvise.cudaMemAdviseSetReadMostly;
import static jcuda.runtime.cudaMemoryType.cudaMemoryTypeHost;
import static jcuda.runtime.cudaMemoryType.cudaMemoryTypeUnregistered;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.runtime.cudaPointerAttributes;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What can be said and asked of memory: its registration, its attributes, and hints on where it belongs. */
class AttributeTest extends BoxFixture {
    private static final int PAGE = 1 << 16;

    private static ByteBuffer direct(int bytes) {
        return ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
    }

    private static long attribute(int attribute, CUdeviceptr pointer) {
        long[] value = {0};
        cuPointerGetAttribute(Pointer.to(value), attribute, pointer);
        return value[0];
    }

    private static cudaPointerAttributes attributes(Pointer pointer) {
        cudaPointerAttributes said = new cudaPointerAttributes();
        cudaPointerGetAttributes(said, pointer);
        return said;
    }

    private CUdeviceptr managed() {
        CUdeviceptr memory = new CUdeviceptr();
        cudaMallocManaged(memory, PAGE, cudaMemAttachGlobal);
        afterwards(() -> cudaFree(memory));
        return memory;
    }

    /** Under WSL2, and on a GPU that is made to go that way, a registered buffer is not pinned. */
    private static boolean pinsRegisteredBuffers() {
        int[] can = {1};
        if (hasGpu()) {
            cudaDeviceGetAttribute(can, cudaDevAttrCanUseHostPointerForRegisteredMem, 0);
            can[0] = System.getenv().getOrDefault("FERRULE_TEST_WITHOUT", "").contains("host-pointers") ? 0 : can[0];
        }
        return can[0] != 0;
    }

    @Test
    void aDeviceReachesARegisteredBuffer() {
        assumeTrue(pinsRegisteredBuffers(), "needs a GPU that takes the host's addresses");
        ByteBuffer buffer = direct(PAGE);
        CUdeviceptr onDevice = new CUdeviceptr();
        cuMemHostRegister(Pointer.to(buffer), PAGE, CU_MEMHOSTREGISTER_DEVICEMAP);
        cuMemHostGetDevicePointer(onDevice, Pointer.to(buffer), 0);
        cuMemsetD32(onDevice, 7, PAGE / 4);
        cuCtxSynchronize();
        assertEquals(7, buffer.getInt(PAGE - 4));
        assertRefused(() -> cuMemHostRegister(Pointer.to(buffer), 4, 0), "ALREADY_REGISTERED");
        cuMemHostUnregister(Pointer.to(buffer));
        assertRefused(() -> cuMemHostUnregister(Pointer.to(buffer)), "NOT_REGISTERED");
    }

    @Test
    void aStreamCopiesIntoARegisteredBuffer() {
        ByteBuffer buffer = direct(PAGE);
        Pointer pointer = Pointer.to(buffer);
        cudaStream_t stream = stream();
        cudaHostRegister(pointer, PAGE, 0);
        int type = pinsRegisteredBuffers() ? cudaMemoryTypeHost : cudaMemoryTypeUnregistered;
        assertEquals(type, attributes(pointer).type);
        cudaMemcpyAsync(pointer.withByteOffset(4), ints(5), 4, cudaMemcpyDeviceToHost, stream);
        cudaStreamSynchronize(stream);
        assertEquals(5, buffer.getInt(4));
        cudaHostUnregister(pointer);
        assertEquals(cudaMemoryTypeUnregistered, attributes(pointer).type);
    }

    @Test
    @Tag(FERRULE)
    void onlyADirectBuffersOwnBytesAreRegistered() {
        Pointer buffer = Pointer.to(direct(64));
        assertRefused(() -> cudaHostRegister(buffer, 65, 0), "needs 65 bytes");
        assertRefused(() -> cudaHostRegister(Pointer.to(new int[4]), 16, 0), "direct buffer");
        assertRefused(() -> cudaHostRegister(Pointer.to(direct(64).asReadOnlyBuffer()), 64, 0), "read-only");
        Pointer onDevice = new Pointer();
        cudaHostRegister(buffer, 32, 0);
        if (!pinsRegisteredBuffers()) {
            assertRefused(() -> cudaHostGetDevicePointer(onDevice, buffer, 0), "must be device memory");
            cudaHostUnregister(buffer);
            return;
        }
        cudaHostGetDevicePointer(onDevice, buffer, 0);
        assertRefused(() -> cudaMemset(onDevice, 0, 33), "needs 33 bytes");
        assertRefused(() -> cudaFreeHost(onDevice), "does not free");
        cudaHostUnregister(buffer);
        assertRefused(() -> cudaMemset(onDevice, 0, 1), "freed");
    }

    @Test
    void theDriverDescribesAnAllocation() {
        CUdeviceptr memory = ints(counting(25));
        CUdeviceptr inside = memory.withByteOffset(8);
        assertEquals(CU_MEMORYTYPE_DEVICE, attribute(CU_POINTER_ATTRIBUTE_MEMORY_TYPE, inside));
        assertEquals(100, attribute(CU_POINTER_ATTRIBUTE_RANGE_SIZE, inside));
        assertEquals(8, attribute(CU_POINTER_ATTRIBUTE_DEVICE_POINTER, inside)
            - attribute(CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, inside));
        assertNotEquals(attribute(CU_POINTER_ATTRIBUTE_BUFFER_ID, allocate(1)),
            attribute(CU_POINTER_ATTRIBUTE_BUFFER_ID, inside));
        assertEquals(1, attribute(CU_POINTER_ATTRIBUTE_IS_MANAGED, managed()));
        cuPointerSetAttribute(Pointer.to(new int[] {1}), CU_POINTER_ATTRIBUTE_SYNC_MEMOPS, memory);
        assertEquals(1, attribute(CU_POINTER_ATTRIBUTE_SYNC_MEMOPS, inside));
        assertRefused(() -> attribute(CU_POINTER_ATTRIBUTE_HOST_POINTER, inside), "INVALID_VALUE");
        if (hasGpu()) {
            assertEquals(1, attribute(CU_POINTER_ATTRIBUTE_MAPPED, inside));
        }
    }

    @Test
    @Tag(FERRULE)
    void attributesFillHandlesAndPointersIn() {
        CUdeviceptr inside = ints(4, 5, 6).withByteOffset(8);
        CUcontext context = new CUcontext();
        CUdeviceptr start = new CUdeviceptr();
        int[] ordinal = {-1};
        int[] asked = {CU_POINTER_ATTRIBUTE_CONTEXT, CU_POINTER_ATTRIBUTE_RANGE_START_ADDR,
            CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL};
        Pointer targets = Pointer.to(Pointer.to(context), Pointer.to(start), Pointer.to(ordinal));
        cuPointerGetAttributes(3, asked, targets, inside);
        CUcontext current = new CUcontext();
        cuCtxGetCurrent(current);
        assertEquals(List.of(current, 0), List.of(context, ordinal[0]));
        assertInts(start, 4, 5, 6);
        assertRefused(() -> cuPointerGetAttribute(Pointer.to(ordinal), asked[1], inside), "needs 8 bytes");
        assertRefused(() -> cuPointerGetAttributes(2, asked, Pointer.to(Pointer.to(context)), inside), "needs 2");
    }

    @Test
    void theRuntimeTellsTheKindsOfMemoryApart() {
        Pointer freed = new Pointer();
        Pointer[] kinds = {freed, pinned(3), ints(4), managed()};
        cudaMalloc(freed, 8 << 20);
        cudaFree(freed);
        assertArrayEquals(counting(4), Stream.of(kinds).mapToInt(each -> attributes(each).type).toArray());
        assertInts(attributes(kinds[2]).devicePointer, 4);
        assertEquals(new Pointer(), attributes(kinds[2]).hostPointer);
        assertEquals(kinds[1], attributes(kinds[1]).hostPointer);
        assertEquals(0, attributes(kinds[2]).device);
    }

    @Test
    void theDriverKeepsHintsOnManagedMemory() {
        needGpu();
        CUdeviceptr memory = managed();
        int[][] said = {{9}, {9}, {9}};
        cuMemAdvise(memory, PAGE, CU_MEM_ADVISE_SET_PREFERRED_LOCATION, CU_DEVICE_CPU);
        cuMemPrefetchAsync(memory, PAGE, device(), null);
        cuCtxSynchronize();
        cuMemRangeGetAttribute(Pointer.to(said[0]), 4, CU_MEM_RANGE_ATTRIBUTE_PREFERRED_LOCATION, memory, PAGE);
        int[] asked = {CU_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION, CU_MEM_RANGE_ATTRIBUTE_READ_MOSTLY};
        cuMemRangeGetAttributes(new Pointer[] {Pointer.to(said[1]), Pointer.to(said[2])}, new long[] {4, 4}, asked, 2,
            memory, PAGE);
        assertArrayEquals(new int[][] {{-1}, {0}, {0}}, said);
    }

    @Test
    void theRuntimeKeepsHintsOnManagedMemory() {
        needGpu();
        Pointer memory = managed();
        int[][] said = {{9}, {9}};
        cudaMemAdvise(memory, PAGE, cudaMemAdviseSetReadMostly, 0);
        cudaMemPrefetchAsync(memory, PAGE, cudaCpuDeviceId, stream());
        cudaDeviceSynchronize();
        cudaMemRangeGetAttribute(Pointer.to(said[0]), 4, cudaMemRangeAttributeReadMostly, memory, PAGE);
        cudaMemRangeGetAttributes(new Pointer[] {Pointer.to(said[1])}, new long[] {4},
            new int[] {cudaMemRangeAttributeLastPrefetchLocation}, 1, memory, PAGE);
        assertArrayEquals(new int[][] {{1}, {-1}}, said);
    }

    @Test
    @Tag(FERRULE)
    void aHintIsHeldToItsAllocation() {
        CUdeviceptr memory = managed();
        assertEquals(0, cudaMemPrefetchAsync(memory, PAGE, 0, null));
        assertRefused(() -> cudaMemPrefetchAsync(memory, PAGE + 1, 0, null), "65537 bytes");
        assertRefused(() -> cuMemAdvise(memory, PAGE + 1, CU_MEM_ADVISE_SET_READ_MOSTLY, device()), "65537 bytes");
        assertRefused(() -> cuMemRangeGetAttribute(Pointer.to(new int[1]), 8, 3, memory, PAGE), "needs 8 bytes");
    }
}
