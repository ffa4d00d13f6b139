package dev.ferrule.jcuda;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuModuleGetFunction;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static jcuda.driver.JCudaDriver.cuModuleUnload;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerCompile;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerCreate;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerDestroy;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerGetCompiledProgram;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerGetCompiledProgramSize;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerGetErrorLog;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerGetErrorLogSize;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerGetInfoLog;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerGetInfoLogSize;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerGetVersion;
import static jcuda.runtime.JCuda.cudaGetDeviceProperties;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import jcuda.Pointer;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.nvptxcompiler.JNvPTXCompiler;
import jcuda.nvptxcompiler.nvPTXCompilerHandle;
import jcuda.runtime.cudaDeviceProp;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** JCuda's own native library for this compiler is not among those that it is tested with. */
@Tag(Fixture.FERRULE)
class PtxCompilerTest extends Fixture {
    private final nvPTXCompilerHandle compiler = new nvPTXCompilerHandle();
    private final long[] size = {0};

    @BeforeEach
    void needCompiler() {
        JNvPTXCompiler.setExceptionsEnabled(false);
        assumeTrue(hasGpu() || nvPTXCompilerGetVersion(new int[1], new int[1]) == 0, "needs nvJitLink");
        JNvPTXCompiler.setExceptionsEnabled(true);
    }

    private void compile(String ptx, String... options) {
        nvPTXCompilerCreate(compiler, ptx.length(), (ptx + "\0").getBytes(US_ASCII));
        nvPTXCompilerCompile(compiler, options.length, options);
    }

    private byte[] program() {
        nvPTXCompilerGetCompiledProgramSize(compiler, size);
        byte[] image = new byte[(int) size[0]];
        nvPTXCompilerGetCompiledProgram(compiler, image);
        return image;
    }

    /** The second time, the driver's cache could have the program. */
    @RepeatedTest(2)
    void compilesAndRemarks() {
        int[] major = {0};
        nvPTXCompilerGetVersion(major, new int[1]);
        assertTrue(major[0] >= 12);
        compile(KernelFixture.PTX, "--gpu-name=sm_80", "--verbose");
        assertEquals("\177ELF", new String(program(), 0, 4, US_ASCII));
        nvPTXCompilerGetInfoLogSize(compiler, size);
        byte[] log = new byte[(int) size[0] + 1];
        nvPTXCompilerGetInfoLog(compiler, log);
        assertTrue(new String(log, US_ASCII).contains("'step' for 'sm_80'"));
        nvPTXCompilerDestroy(compiler);
    }

    @Test
    void theProgramRuns() {
        needGpu();
        cudaDeviceProp device = new cudaDeviceProp();
        cudaGetDeviceProperties(device, 0);
        compile(KernelFixture.PTX, "--gpu-name=sm_" + device.major + device.minor);
        CUmodule module = new CUmodule();
        cuModuleLoadData(module, program());
        nvPTXCompilerDestroy(compiler);
        CUfunction step = new CUfunction();
        cuModuleGetFunction(step, module, "step");
        Pointer out = ints(1);
        cuLaunchKernel(step, 1, 1, 1, 1, 1, 1, 0, null, KernelFixture.arguments(out, 2, 3), null);
        assertInts(out, 5);
        cuModuleUnload(module);
    }

    @Test
    void theLogSaysWhatIsWrong() {
        assertRefused(() -> compile(KernelFixture.PTX.replace("ret;", "leave;"), "--gpu-name=sm_80"),
            "COMPILATION_FAILURE");
        nvPTXCompilerGetErrorLogSize(compiler, size);
        byte[] log = new byte[(int) size[0] + 1];
        nvPTXCompilerGetErrorLog(compiler, log);
        assertTrue(new String(log, US_ASCII).contains("leave"));
        nvPTXCompilerDestroy(compiler);
    }

    @Test
    void refusesWhatWouldEndTheProcessOrOverrun() {
        assertRefused(() -> nvPTXCompilerCreate(compiler, 2, new byte[1]), "has 1 bytes");
        assertRefused(() -> compile(KernelFixture.PTX.replace("7.0", "99.0")), "UNSUPPORTED_PTX_VERSION");
        for (String option : List.of("--help", "-V", "-O2 --version", "-v,--list-version")) {
            assertRefused(() -> compile(KernelFixture.PTX, option), "only for the command line");
        }
        assertRefused(this::program, "INVOCATION_INCOMPLETE");
        compile(KernelFixture.PTX, "-arch", "sm_80", "--maxrregcount", "32", "--compile-only");
        assertRefused(() -> nvPTXCompilerGetCompiledProgram(compiler, new byte[program().length - 1]), "needs");
        nvPTXCompilerDestroy(compiler);
        assertRefused(this::program, "INVALID_COMPILER_HANDLE");
    }
}
