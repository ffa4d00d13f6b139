package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;
import jcuda.jcudnn.JCudnn;
import jcuda.nvrtc.JNvrtc;
import jcuda.nvrtc.nvrtcProgram;
import jcuda.runtime.JCuda;

/** NVRTC, on {@link HandleKinds#SOURCE}: a template whose constant is the sum of a header's and an option's. */
final class CompilerReferences {
    private static final String EXPRESSION = "scale<int>";
    /** By the Itanium ABI. */
    private static final String LOWERED = "_Z5scaleIiEvPT_";
    private static final int FACTOR = 1000;

    private enum State { NEW, COMPILED, FAILED }

    private CompilerReferences() {
    }

    static void addTo(Attempt.Table table) {
        table.add("nvrtcVersion", a -> {
            int[] minor = a.result(int[]::new);
            DeviceReferences.expect(a, major -> Echo.ptx().contains("release " + major + "." + minor[0]), minor);
        });
        table.add("cudnnGetVersion",
            a -> assertTrue(a.call() && (long) a.outcome.value() / 10_000 == JCudnn.CUDNN_MAJOR));
        table.add("nvrtcCreateProgram", CompilerReferences::create);
        table.add("nvrtcCompileProgram", CompilerReferences::compile);
        table.add("nvrtcAddNameExpression", a -> {
            nvrtcProgram program = program(a, a.orWrong(State.NEW, State.COMPILED));
            if (a.call(a.orStale(program), a.orNull("scale<long>"))) {
                assertTrue(compiled(program, 1).contains(".entry _Z5scaleIlEvPT_("));
            }
        });
        table.add("nvrtcGetLoweredName", a -> {
            String[] name = a.result(String[]::new);
            assertTrue(!a.call(a.orStale(program(a, a.orWrong(State.COMPILED, State.NEW, State.FAILED))),
                a.orWrong(EXPRESSION, null, "", "scale<float>"), name) || name[0].equals(LOWERED));
        });
        table.add("nvrtcGet(ProgramLog|PTX)", a -> {
            State state = a.oneOf(State.values());
            String[] text = a.result(String[]::new);
            if (a.call(a.orStale(program(a, state)), text)) {
                boolean isPtx = a.isNamed(".*PTX");
                assertTrue(state != (isPtx ? State.COMPILED : State.FAILED) ? text[0].isEmpty()
                    : text[0].contains(isPtx ? ".entry " + LOWERED : "\"ADDEND\" is undefined"), text[0]);
            }
        });
        table.add("nvrtcGet(ProgramLog|PTX|CUBIN)Size", a -> {
            nvrtcProgram program = program(a, a.oneOf(State.values()));
            long[] size = a.result(long[]::new);
            String[] log = {null};
            JNvrtc.nvrtcGetProgramLog(program, log);
            assertTrue(!a.call(a.orStale(program), size) || size[0] == (a.isNamed(".*CUBIN.*") ? cubin(program).length
                : 1 + (a.isNamed(".*PTX.*") ? ptx(program) : log[0]).length()));
        });
        table.add("nvrtcGetCUBIN", CompilerReferences::getCubin);
    }

    static String ptx(nvrtcProgram program) {
        String[] text = {null};
        JNvrtc.nvrtcGetPTX(program, text);
        return text[0];
    }

    static byte[] cubin(nvrtcProgram program) {
        long[] size = {0};
        JNvrtc.nvrtcGetCUBINSize(program, size);
        byte[] cubin = new byte[(int) size[0]];
        JNvrtc.nvrtcGetCUBIN(program, cubin);
        return cubin;
    }

    private static nvrtcProgram program(Attempt a, State state) {
        nvrtcProgram program = a.live(nvrtcProgram.class);
        JNvrtc.nvrtcAddNameExpression(program, EXPRESSION);
        if (state == State.COMPILED) {
            compiled(program, 1);
        } else if (state == State.FAILED) {
            assertThrows(CudaException.class, () -> JNvrtc.nvrtcCompileProgram(program, 0, null));
        }
        return program;
    }

    /** Returns the PTX. */
    private static String compiled(nvrtcProgram program, int addend) {
        JNvrtc.nvrtcCompileProgram(program, 2, new String[] {"-DADDEND=" + addend, Echo.architecture()});
        return ptx(program);
    }

    private static void create(Attempt a) {
        nvrtcProgram program = a.blank(nvrtcProgram.class);
        int factor = 2 * a.random.nextInt(600, 1000);
        if (a.call(program, a.orNull(HandleKinds.SOURCE), a.oneOf("scale.cu", null),
                a.orWrong(1, -1, 2, Integer.MAX_VALUE), a.orNull(new String[] {a.orNull("#define FACTOR " + factor)}),
                a.orNull(new String[] {a.orNull("factor.h")}))) {
            JNvrtc.nvrtcAddNameExpression(program, EXPRESSION);
            assertTrue(compiled(program, 1).contains(", " + (factor + 1) + ";"));
            HandleKinds.destroy(program);
        }
    }

    private static void compile(Attempt a) {
        nvrtcProgram program = program(a, State.NEW);
        int addend = a.random.nextInt(100, 1000);
        String option = a.orWrong("-DADDEND=" + addend, null, "--no-such-option", "-DADDEND=\0", "-DADDEND=(");
        boolean isCompiled = a.call(a.orStale(program), a.orWrong(1, -1, 0, 2), a.orNull(new String[] {option}));
        assertEquals(isCompiled, ptx(program).contains(", " + (FACTOR + addend) + ";"));
    }

    private static void getCubin(Attempt a) {
        nvrtcProgram program = program(a, State.COMPILED);
        byte[] image = new byte[cubin(program).length + a.orWrong(a.random.nextInt(2), -1)];
        if (a.call(a.orStale(program), a.orNull(image))) {
            CUmodule module = new CUmodule();
            JCudaDriver.cuModuleLoadData(module, image);
            a.afterwards(() -> HandleKinds.destroy(module));
            CUfunction scale = new CUfunction();
            JCudaDriver.cuModuleGetFunction(scale, module, LOWERED);
            CUdeviceptr cell = Echo.blank(a);
            JCuda.cudaMemset(cell, 2, 1);
            JCudaDriver.cuLaunchKernel(scale, 1, 1, 1, 1, 1, 1, 0, null, Pointer.to(Pointer.to(cell)), null);
            assertEquals(2 * (FACTOR + 1), Echo.report(cell)[0]);
        }
    }
}
