package dev.ferrule.jcuda;

import static jcuda.driver.JCudaDriver.cuDeviceComputeCapability;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuModuleGetFunction;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static jcuda.driver.JCudaDriver.cuModuleUnload;
import static jcuda.nvrtc.JNvrtc.nvrtcAddNameExpression;
import static jcuda.nvrtc.JNvrtc.nvrtcCompileProgram;
import static jcuda.nvrtc.JNvrtc.nvrtcCreateProgram;
import static jcuda.nvrtc.JNvrtc.nvrtcDestroyProgram;
import static jcuda.nvrtc.JNvrtc.nvrtcGetCUBIN;
import static jcuda.nvrtc.JNvrtc.nvrtcGetCUBINSize;
import static jcuda.nvrtc.JNvrtc.nvrtcGetLoweredName;
import static jcuda.nvrtc.JNvrtc.nvrtcGetPTX;
import static jcuda.nvrtc.JNvrtc.nvrtcGetPTXSize;
import static jcuda.nvrtc.JNvrtc.nvrtcGetProgramLog;
import static jcuda.nvrtc.JNvrtc.nvrtcGetProgramLogSize;
import static jcuda.nvrtc.JNvrtc.nvrtcVersion;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.charset.StandardCharsets;
import java.util.List;
import jcuda.Pointer;
import jcuda.driver.CUdevice;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.nvrtc.JNvrtc;
import jcuda.nvrtc.nvrtcProgram;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class NvrtcTest extends Fixture {
    private static final String SOURCE = """
        #include "factor.h"
        struct Pair { int first; long long second; };
        constexpr float addend = ADDEND;
        template <class T> __global__ void scale(T* out, Pair pair, char extra) {
            out[threadIdx.x] = FACTOR * threadIdx.x + pair.first + pair.second + extra + addend;
        }
        """;

    private final nvrtcProgram program = new nvrtcProgram();
    private final String[] text = {null};
    private final long[] size = {0};

    @BeforeEach
    void create() {
        needGpu();
        JNvrtc.setExceptionsEnabled(true);
        nvrtcCreateProgram(program, SOURCE, "scale.cu", 1, new String[] {"#define FACTOR 10"},
            new String[] {"factor.h"});
    }

    @AfterEach
    void destroy() {
        if (hasGpu()) {
            nvrtcDestroyProgram(program);
        }
    }

    @Test
    void compilesATemplateThatRunsFromPtxAndFromMachineCode() {
        int[] major = {0};
        int[] minor = {0};
        nvrtcVersion(major, minor);
        assertTrue(major[0] >= 12);
        cuDeviceComputeCapability(major, minor, new CUdevice());
        nvrtcAddNameExpression(program, "scale<float>");
        nvrtcCompileProgram(program, 2, new String[] {"-DADDEND=0.5f", "-arch=sm_" + major[0] + minor[0]});
        nvrtcGetPTX(program, text);
        nvrtcGetPTXSize(program, size);
        assertEquals(text[0].length() + 1, size[0]);
        byte[] ptx = (text[0] + "\0").getBytes(StandardCharsets.US_ASCII);
        nvrtcGetCUBINSize(program, size);
        byte[] cubin = new byte[(int) size[0]];
        nvrtcGetCUBIN(program, cubin);
        nvrtcGetLoweredName(program, "scale<float>", text);
        for (byte[] image : List.of(ptx, cubin)) {
            CUmodule module = new CUmodule();
            CUfunction function = new CUfunction();
            cuModuleLoadData(module, image);
            cuModuleGetFunction(function, module, text[0]);
            Pointer out = allocate(8);
            cuLaunchKernel(function, 1, 1, 1, 2, 1, 1, 0, null,
                Pointer.to(Pointer.to(out), Pointer.to(new long[] {100, 2000}), Pointer.to(new byte[] {3})), null);
            Real.SINGLE.assertValues(out, 2103.5, 2113.5);
            cuModuleUnload(module);
        }
    }

    @Test
    void keepsTheLogOfAFailure() {
        assertRefused(() -> nvrtcCompileProgram(program, 0, null), "NVRTC_ERROR_COMPILATION");
        nvrtcGetProgramLog(program, text);
        nvrtcGetProgramLogSize(program, size);
        assertTrue(text[0].contains("scale.cu(3)") && text[0].contains("ADDEND"), text[0]);
        assertEquals(text[0].length() + 1, size[0]);
    }

    @Test
    @Tag(FERRULE)
    void theExceptionHasTheLog() {
        assertRefused(() -> nvrtcCompileProgram(program, 0, null), "scale.cu(3)", "ADDEND");
    }
}
