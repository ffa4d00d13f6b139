package dev.ferrule.jcuda;

import static jcuda.driver.CUctx_flags.CU_CTX_SCHED_MASK;
import static jcuda.driver.CUctx_flags.CU_CTX_SCHED_SPIN;
import static jcuda.driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z;
import static jcuda.driver.CUlimit.CU_LIMIT_STACK_SIZE;
import static jcuda.driver.CUresult.CUDA_SUCCESS;
import static jcuda.driver.JCudaDriver.cuCtxCreate;
import static jcuda.driver.JCudaDriver.cuCtxDestroy;
import static jcuda.driver.JCudaDriver.cuCtxGetCurrent;
import static jcuda.driver.JCudaDriver.cuCtxGetDevice;
import static jcuda.driver.JCudaDriver.cuCtxGetFlags;
import static jcuda.driver.JCudaDriver.cuCtxGetLimit;
import static jcuda.driver.JCudaDriver.cuCtxPopCurrent;
import static jcuda.driver.JCudaDriver.cuCtxPushCurrent;
import static jcuda.driver.JCudaDriver.cuCtxSetCurrent;
import static jcuda.driver.JCudaDriver.cuCtxSetLimit;
import static jcuda.driver.JCudaDriver.cuDeviceComputeCapability;
import static jcuda.driver.JCudaDriver.cuDeviceGet;
import static jcuda.driver.JCudaDriver.cuDeviceGetAttribute;
import static jcuda.driver.JCudaDriver.cuDeviceGetCount;
import static jcuda.driver.JCudaDriver.cuDeviceGetName;
import static jcuda.driver.JCudaDriver.cuDevicePrimaryCtxRelease;
import static jcuda.driver.JCudaDriver.cuDevicePrimaryCtxRetain;
import static jcuda.driver.JCudaDriver.cuDeviceTotalMem;
import static jcuda.driver.JCudaDriver.cuDriverGetVersion;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.runtime.JCuda.CUDART_VERSION;
import static jcuda.runtime.JCuda.cudaDeviceCanAccessPeer;
import static jcuda.runtime.JCuda.cudaDeviceEnablePeerAccess;
import static jcuda.runtime.JCuda.cudaDeviceGetAttribute;
import static jcuda.runtime.JCuda.cudaDeviceGetLimit;
import static jcuda.runtime.JCuda.cudaDeviceScheduleAuto;
import static jcuda.runtime.JCuda.cudaDeviceScheduleMask;
import static jcuda.runtime.JCuda.cudaDeviceScheduleYield;
import static jcuda.runtime.JCuda.cudaDeviceSetLimit;
import static jcuda.runtime.JCuda.cudaDriverGetVersion;
import static jcuda.runtime.JCuda.cudaGetDevice;
import static jcuda.runtime.JCuda.cudaGetDeviceCount;
import static jcuda.runtime.JCuda.cudaGetDeviceFlags;
import static jcuda.runtime.JCuda.cudaGetDeviceProperties;
import static jcuda.runtime.JCuda.cudaMemcpyPeer;
import static jcuda.runtime.JCuda.cudaRuntimeGetVersion;
import static jcuda.runtime.JCuda.cudaSetDevice;
import static jcuda.runtime.JCuda.cudaSetDeviceFlags;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrMaxThreadsPerBlock;
import static jcuda.runtime.cudaError.cudaSuccess;
import static jcuda.runtime.cudaLimit.cudaLimitStackSize;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.charset.StandardCharsets;
import java.util.List;
import jcuda.JCudaVersion;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaDeviceProp;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class DeviceTest extends Fixture {
    private final int[] first = {-1};
    private final int[] second = {-1};

    private static CUdevice device() {
        CUdevice device = new CUdevice();
        cuDeviceGet(device, 0);
        return device;
    }

    private static CUcontext current() {
        CUcontext context = new CUcontext();
        cuCtxGetCurrent(context);
        return context;
    }

    @Test
    void bothApisDescribeTheSameDevice() {
        JCuda.initialize();
        assertEquals("12.6.0", JCudaVersion.get());
        cudaGetDeviceCount(first);
        cuDeviceGetCount(second);
        assertTrue(first[0] > 0 && first[0] == second[0]);
        assertRefused(() -> cudaSetDevice(first[0]), "cudaErrorInvalidDevice");
        assertRefused(JCuda::cudaGetLastError, "cudaErrorInvalidDevice");
        assertRefused(() -> cuDeviceGet(new CUdevice(), first[0]), "CUDA_ERROR_INVALID_DEVICE");
        cudaGetDevice(first);
        assertEquals(0, first[0]);

        cudaDeviceProp properties = new cudaDeviceProp();
        cudaGetDeviceProperties(properties, 0);
        byte[] name = new byte[256];
        cuDeviceGetName(name, name.length, device());
        assertEquals(new String(name, StandardCharsets.UTF_8).trim(), properties.getName());
        assertTrue(properties.toFormattedString().contains("warpSize=32"));
        assertArrayEquals(new int[] {Integer.MAX_VALUE, 65535, 65535}, properties.maxGridSize);
        assertEquals(48 << 10, properties.sharedMemPerBlock);
        cuDeviceComputeCapability(first, second, device());
        assertArrayEquals(new int[] {properties.major, properties.minor}, new int[] {first[0], second[0]});
        cudaDeviceGetAttribute(first, cudaDevAttrMaxThreadsPerBlock, 0);
        cuDeviceGetAttribute(second, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z, device());
        assertArrayEquals(new int[] {1024, 64}, new int[] {first[0], second[0]});
        long[] total = {0};
        cuDeviceTotalMem(total, device());
        assertEquals(properties.totalGlobalMem, total[0]);
    }

    @Test
    void reportsVersions() {
        cudaRuntimeGetVersion(first);
        assertEquals(CUDART_VERSION, first[0]);
        cudaDriverGetVersion(first);
        cuDriverGetVersion(second);
        assertEquals(first[0], second[0]);
        assertEquals(hasGpu(), first[0] >= 12000);
    }

    @Test
    void keepsTheDeviceFlags() {
        cudaSetDeviceFlags(cudaDeviceScheduleYield);
        cudaGetDeviceFlags(first);
        assertEquals(cudaDeviceScheduleYield, first[0] & cudaDeviceScheduleMask);
        cudaSetDeviceFlags(cudaDeviceScheduleAuto);
    }

    @Test
    void limitsCanBeSet() {
        needGpu();
        long[] limit = {0};
        cudaDeviceSetLimit(cudaLimitStackSize, 2048);
        cuCtxGetLimit(limit, CU_LIMIT_STACK_SIZE);
        assertEquals(2048, limit[0]);
        cuCtxSetLimit(CU_LIMIT_STACK_SIZE, 1024);
        cudaDeviceGetLimit(limit, cudaLimitStackSize);
        assertEquals(1024, limit[0]);
    }

    @Test
    void aDeviceIsNotItsOwnPeer() {
        cudaDeviceCanAccessPeer(first, 0, 0);
        assertEquals(0, first[0]);
        assertRefused(() -> cudaDeviceEnablePeerAccess(0, 0), "cudaErrorPeerAccessUnsupported");
    }

    @Test
    void memoryMovesBetweenTwoGpus() {
        cudaGetDeviceCount(first);
        assumeTrue(first[0] > 1, "needs two GPUs");
        Pointer source = ints(1, 2, 3);
        cudaSetDevice(1);
        cudaDeviceCanAccessPeer(first, 1, 0);
        if (first[0] != 0) {
            assertEquals(cudaSuccess, cudaDeviceEnablePeerAccess(0, 0));
        }
        Pointer target = allocate(12);
        cudaMemcpyPeer(target, 1, source, 0, 12);
        assertInts(target, 1, 2, 3);
    }

    @Test
    void contextsFormAStackOnEachThread() {
        CUcontext primary = new CUcontext();
        cuDevicePrimaryCtxRetain(primary, device());
        assertEquals(primary, current());
        CUcontext own = new CUcontext();
        cuCtxCreate(own, CU_CTX_SCHED_SPIN, device());
        assertEquals(own, current());
        cuCtxGetFlags(first);
        assertEquals(CU_CTX_SCHED_SPIN, first[0] & CU_CTX_SCHED_MASK);
        CUdevice found = new CUdevice();
        cuCtxGetDevice(found);
        assertEquals(device(), found);
        onAnotherThread(() -> {
            assertEquals(new CUcontext(), current());
            cuCtxSetCurrent(own);
            assertEquals(own, current());
            assertEquals(CUDA_SUCCESS, cuCtxSetCurrent(new CUcontext()));
            assertEquals(new CUcontext(), current());
        });
        CUcontext popped = new CUcontext();
        cuCtxPopCurrent(popped);
        assertEquals(List.of(own, primary), List.of(popped, current()));
        cuCtxPushCurrent(own);
        cuCtxDestroy(own);
        assertEquals(primary, current());
        assertEquals(CUDA_SUCCESS, cuDevicePrimaryCtxRelease(device()));
    }

    @Test
    @Tag(FERRULE)
    void aContextTakesItsOwnMemoryWithIt() {
        Pointer kept = ints(7);
        CUcontext context = new CUcontext();
        cuCtxCreate(context, 0, device());
        CUdeviceptr lost = new CUdeviceptr();
        cuMemAlloc(lost, 4);
        cuCtxDestroy(context);
        assertInts(kept, 7);
        assertRefused(() -> ints(lost, 1), "freed");
        assertRefused(() -> cuCtxSetCurrent(context), "CUDA_ERROR_INVALID_CONTEXT");
        assertEquals(CUDA_SUCCESS, cuCtxSetCurrent(null));
        assertTrue(JCudaVersion.isAvailable());
    }
}
