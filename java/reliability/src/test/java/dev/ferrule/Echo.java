package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import jcuda.Pointer;
import jcuda.driver.CUdevice_attribute;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;
import jcuda.nvrtc.JNvrtc;
import jcuda.nvrtc.nvrtcProgram;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaMemcpyKind;

/** A user's kernel that reports how it was launched. It follows only its first pointer, so the rest can be wrong. */
final class Echo {
    static final int MOST_THREADS = 256;
    static final int WORDS = 14;
    static final int TAG = 4711;

    private static final String SOURCE = """
        extern "C" {
        __device__ int tag[3] = {0, 0, TAG};
        __global__ void __launch_bounds__(MOST_THREADS)
        echo(unsigned long long* out, char* other, int i, long long l, float f, double d, signed char c) {
            if (atomicAdd(out, 1) > 0) return;
            unsigned shared;
            asm("mov.u32 %0, %%dynamic_smem_size;" : "=r"(shared));
            long long seen[] = {gridDim.x, gridDim.y, gridDim.z, blockDim.x, blockDim.y, blockDim.z, shared,
                                other ? other - (char*) out : -1, i, l, (long long) f, (long long) d, c};
            for (int at = 0; at < 13; at++) out[at + 1] = seen[at];
        }
        }
        """;

    private static byte[] cubin;
    private static String ptx;

    private Echo() {
    }

    static synchronized byte[] cubin() {
        if (cubin == null) {
            nvrtcProgram program = new nvrtcProgram();
            JNvrtc.nvrtcCreateProgram(program, SOURCE, null, 0, null, null);
            JNvrtc.nvrtcCompileProgram(program, 3,
                new String[] {"-DTAG=" + TAG, "-DMOST_THREADS=" + MOST_THREADS, architecture()});
            ptx = CompilerReferences.ptx(program);
            cubin = CompilerReferences.cubin(program);
            JNvrtc.nvrtcDestroyProgram(program);
        }
        return cubin;
    }

    static synchronized String ptx() {
        cubin();
        return ptx;
    }

    static String architecture() {
        return "-arch=sm_" + DeviceReferences.attribute(CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)
            + DeviceReferences.attribute(CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
    }

    static CUfunction in(CUmodule module) {
        CUfunction function = new CUfunction();
        JCudaDriver.cuModuleGetFunction(function, module, "echo");
        return function;
    }

    /** Zeros for a report. */
    static CUdeviceptr blank(Attempt a) {
        CUdeviceptr out = new CUdeviceptr();
        JCuda.cudaMalloc(out, WORDS * Long.BYTES);
        a.afterwards(() -> JCuda.cudaFree(out));
        JCuda.cudaMemset(out, 0, WORDS * Long.BYTES);
        return out;
    }

    /** The number of threads, the grid, the block, the shared bytes, the pointer's offset and the five numbers. */
    static long[] report(Pointer out) {
        long[] words = new long[WORDS];
        JCuda.cudaMemcpy(Pointer.to(words), out, WORDS * Long.BYTES, cudaMemcpyKind.cudaMemcpyDeviceToHost);
        return words;
    }

    static Pointer[] arguments(Pointer out, Pointer other, long[] numbers) {
        return new Pointer[] {Pointer.to(out), Pointer.to(other), Pointer.to(new int[] {(int) numbers[0]}),
            Pointer.to(new long[] {numbers[1]}), Pointer.to(new float[] {numbers[2]}),
            Pointer.to(new double[] {numbers[3]}), Pointer.to(new byte[] {(byte) numbers[4]})};
    }

    static void assertRuns(Attempt a, CUfunction function) {
        CUdeviceptr out = blank(a);
        JCudaDriver.cuLaunchKernel(function, 1, 1, 1, 2, 1, 1, 0, null,
            Pointer.to(arguments(out, out, new long[] {1, 2, 3, 4, 5})), null);
        assertArrayEquals(new long[] {2, 1, 1, 1, 2, 1, 1, 0, 0, 1, 2, 3, 4, 5}, report(out));
    }
}
