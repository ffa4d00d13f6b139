package dev.ferrule.jcuda;

import static jcuda.driver.CUfunction_attribute.CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
import static jcuda.driver.CUjit_option.CU_JIT_ERROR_LOG_BUFFER;
import static jcuda.driver.CUjit_option.CU_JIT_OPTIMIZATION_LEVEL;
import static jcuda.driver.JCudaDriver.CU_LAUNCH_PARAM_BUFFER_POINTER;
import static jcuda.driver.JCudaDriver.CU_LAUNCH_PARAM_BUFFER_SIZE;
import static jcuda.driver.JCudaDriver.CU_LAUNCH_PARAM_END;
import static jcuda.driver.JCudaDriver.cuFuncGetAttribute;
import static jcuda.driver.JCudaDriver.cuFuncSetAttribute;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static jcuda.driver.JCudaDriver.cuModuleGetFunction;
import static jcuda.driver.JCudaDriver.cuModuleGetGlobal;
import static jcuda.driver.JCudaDriver.cuModuleLoad;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static jcuda.driver.JCudaDriver.cuModuleLoadDataEx;
import static jcuda.driver.JCudaDriver.cuModuleLoadDataJIT;
import static jcuda.driver.JCudaDriver.cuModuleUnload;
import static jcuda.driver.JCudaDriver.cuOccupancyMaxActiveBlocksPerMultiprocessor;
import static jcuda.driver.JCudaDriver.cuStreamCreate;
import static jcuda.driver.JCudaDriver.cuStreamDestroy;
import static jcuda.jcusparse.JCusparse.cusparseCreate;
import static jcuda.jcusparse.JCusparse.cusparseCreateMatDescr;
import static jcuda.jcusparse.JCusparse.cusparseDcsr2dense;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToHost;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.CUstream;
import jcuda.driver.JITOptions;
import jcuda.jcusparse.JCusparse;
import jcuda.jcusparse.cusparseHandle;
import jcuda.jcusparse.cusparseMatDescr;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

class ModuleTest extends Fixture {
    /** Each thread sets out[its index] to (its index) * factor + addend + offset. */
    private static final String PTX = """
        .version 7.0
        .target sm_70
        .address_size 64
        .visible .global .align 4 .u32 offset = 100;
        .visible .entry nothing() { ret; }
        .visible .entry fill(.param .u64 out, .param .u32 factor, .param .f64 addend) {
            .reg .u64 %a<3>; .reg .u32 %r<4>; .reg .f64 %d;
            ld.param.u64 %a0, [out]; ld.param.u32 %r0, [factor]; ld.param.f64 %d, [addend];
            mov.u32 %r1, %tid.x; cvt.rzi.s32.f64 %r2, %d; ld.global.u32 %r3, [offset];
            mad.lo.s32 %r2, %r1, %r0, %r2; add.s32 %r2, %r2, %r3;
            cvta.to.global.u64 %a0, %a0; mad.wide.u32 %a1, %r1, 4, %a0; st.global.u32 [%a1], %r2;
            ret;
        }
        """;
    private static final byte[] IMAGE = (PTX + "\0").getBytes(StandardCharsets.US_ASCII);

    private final CUmodule module = new CUmodule();

    private CUfunction function(String name) {
        CUfunction function = new CUfunction();
        cuModuleGetFunction(function, module, name);
        return function;
    }

    private static Pointer arguments(Pointer out) {
        return Pointer.to(Pointer.to(out), Pointer.to(new int[] {3}), Pointer.to(new double[] {20}));
    }

    private void assertRunsAndUnload() {
        Pointer out = ints(0, 0, 0, 0);
        cuLaunchKernel(function("fill"), 1, 1, 1, 3, 1, 1, 0, null, arguments(out.withByteOffset(4)), null);
        cuLaunchKernel(function("nothing"), 1, 1, 1, 1, 1, 1, 0, null, null, null);
        assertInts(out, 0, 120, 123, 126);
        cuModuleUnload(module);
    }

    @Test
    void loadsInEveryWay(@TempDir Path folder) throws IOException {
        needGpu();
        String file = Files.writeString(folder.resolve("fill.ptx"), PTX).toString();
        Pointer none = Pointer.to(new int[0]);
        JITOptions options = new JITOptions();
        options.putInt(CU_JIT_OPTIMIZATION_LEVEL, 0);
        List<Runnable> ways = List.of(() -> cuModuleLoad(module, file), () -> cuModuleLoadData(module, IMAGE),
            () -> cuModuleLoadData(module, PTX), () -> cuModuleLoadDataEx(module, PTX, 0, new int[0], none),
            () -> cuModuleLoadDataEx(module, Pointer.to(IMAGE), 0, new int[0], none),
            () -> cuModuleLoadDataJIT(module, Pointer.to(IMAGE), options));
        for (Runnable load : ways) {
            load.run();
            assertRunsAndUnload();
        }
    }

    @Test
    void reportsWhatIsMissing() {
        assertRefused(() -> cuModuleLoad(module, "no-such-file.ptx"), "CUDA_ERROR_FILE_NOT_FOUND");
        cuModuleLoadData(module, PTX);
        assertRefused(() -> function("absent"), hasGpu() ? "CUDA_ERROR_NOT_FOUND" : "needs a GPU");
        cuModuleUnload(module);
    }

    @Test
    void aGlobalCanBeReadAndWritten() {
        needGpu();
        cuModuleLoadData(module, PTX);
        CUdeviceptr global = new CUdeviceptr();
        long[] bytes = {0};
        cuModuleGetGlobal(global, bytes, module, "offset");
        assertEquals(4, bytes[0]);
        assertInts(global, 100);
        cuMemcpyHtoD(global, Pointer.to(new int[] {1000}), 4);
        Pointer out = allocate(4);
        CUstream stream = new CUstream();
        cuStreamCreate(stream, 0);
        cuLaunchKernel(function("fill"), 1, 1, 1, 1, 1, 1, 0, stream, arguments(out), null);
        assertInts(out, 1020);
        cuStreamDestroy(stream);
        cuModuleUnload(module);
    }

    @Test
    void describesAFunction() {
        needGpu();
        cuModuleLoadData(module, PTX);
        int[] value = {0};
        cuFuncSetAttribute(function("fill"), CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 50_000);
        cuFuncGetAttribute(value, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, function("fill"));
        assertEquals(50_000, value[0]);
        cuOccupancyMaxActiveBlocksPerMultiprocessor(value, function("fill"), 1024, 0);
        assertTrue(value[0] == 1 || value[0] == 2);
        assertRefused(() -> cuLaunchKernel(function("nothing"), 1, 1, 1, 2048, 1, 1, 0, null, null, null),
            "CUDA_ERROR_INVALID_VALUE");
        assertRunsAndUnload();
    }

    @Test
    @Tag(FERRULE)
    void noBlockHasRoomFor4GibOfSharedMemory() {
        needGpu();
        cuModuleLoadData(module, PTX);
        int[] blocks = {-1};
        cuOccupancyMaxActiveBlocksPerMultiprocessor(blocks, function("fill"), 32, 1L << 32);
        assertEquals(0, blocks[0]);
        assertRunsAndUnload();
    }

    @Test
    @Tag(FERRULE)
    void takesItsArgumentsInOneBuffer() {
        needGpu();
        cuModuleLoadData(module, PTX);
        Pointer out = allocate(8);
        ByteBuffer packed = ByteBuffer.allocate(24).order(ByteOrder.nativeOrder()).putInt(8, 5).putDouble(16, 7);
        cudaMemcpy(Pointer.to(packed), Pointer.to(out), 8, cudaMemcpyHostToHost);
        Pointer extra = Pointer.to(CU_LAUNCH_PARAM_BUFFER_POINTER, Pointer.to(packed), CU_LAUNCH_PARAM_BUFFER_SIZE,
            Pointer.to(new long[] {24}), CU_LAUNCH_PARAM_END);
        cuLaunchKernel(function("fill"), 1, 1, 1, 2, 1, 1, 0, null, null, extra);
        assertInts(out, 107, 112);
        cuModuleUnload(module);
    }

    @Test
    @Tag(FERRULE)
    void aFailureToLoadHasTheLogAndTheCapability() {
        needGpu();
        assertRefused(() -> cuModuleLoadData(module, PTX.replace("ret;", "retreat;")), "CUDA_ERROR_INVALID_PTX",
            "compute capability", "retreat");
        assertRefused(() -> cuModuleLoadData(module, PTX.replace("7.0", "8.7").replace("sm_70", "sm_120a")),
            "compute capability");
        JITOptions options = new JITOptions();
        options.putBytes(CU_JIT_ERROR_LOG_BUFFER, new byte[1000]);
        assertRefused(() -> cuModuleLoadDataJIT(module, Pointer.to(Arrays.copyOf(IMAGE, 150)), options));
        assertTrue(options.getString(CU_JIT_ERROR_LOG_BUFFER).contains("ptxas"), options.toFormattedString());
    }

    @Test
    @Tag(FERRULE)
    void aTruncatedCubinIsRefused() {
        assertRefused(() -> cuModuleLoadData(module, new byte[] {0x7f, 'E', 'L', 'F', 2, 1}), "header");
    }

    @Test
    @Tag(FERRULE)
    void launchesAreCheckedOnAnyThreadAndEndWithTheModule() {
        needGpu();
        cuModuleLoadData(module, PTX);
        CUfunction fill = function("fill");
        CUdeviceptr global = new CUdeviceptr();
        cuModuleGetGlobal(global, null, module, "offset");
        CUdeviceptr out = new CUdeviceptr();
        cuMemAlloc(out, 4);
        Runnable launch = () -> cuLaunchKernel(fill, 1, 1, 1, 1, 1, 1, 0, null, arguments(out), null);
        onAnotherThread(launch);
        assertInts(out, 120);
        assertRefused(() -> cuLaunchKernel(fill, 1, 1, 1, 1, 1, 1, 0, null, Pointer.to(Pointer.to(out)), null),
            "fill has 3 parameters, but was given 1");
        assertRefused(() -> cuMemcpyHtoD(global, Pointer.to(new int[2]), 8), "8 bytes");
        onAnotherThread(() -> cuMemFree(out));
        assertRefused(launch::run, "freed");
        cuModuleUnload(module);
        assertRefused(launch::run, "destroyed");
        assertRefused(() -> ints(global, 1), "freed");
    }

    @Test
    @Tag(FERRULE)
    void indicesThatAKernelMayHaveWrittenAreCheckedAgain() {
        needGpu();
        cuModuleLoadData(module, PTX);
        JCusparse.setExceptionsEnabled(true);
        cusparseHandle handle = new cusparseHandle();
        cusparseMatDescr descr = new cusparseMatDescr();
        cusparseCreate(handle);
        cusparseCreateMatDescr(descr);
        Pointer starts = ints(0, 1);
        Pointer index = ints(0);
        Pointer cell = allocate(8);
        Executable expand =
            () -> cusparseDcsr2dense(handle, 1, 1, descr, upload(Real.DOUBLE, 5), starts, index, cell, 1);
        assertDoesNotThrow(expand);
        cuLaunchKernel(function("fill"), 1, 1, 1, 1, 1, 1, 0, null, arguments(index), null);
        assertRefused(expand, "120");
        cuModuleUnload(module);
    }
}
