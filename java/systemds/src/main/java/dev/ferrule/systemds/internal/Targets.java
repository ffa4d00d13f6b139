package dev.ferrule.systemds.internal;

/** The internal names of what the patches refer to in SystemDS. */
final class Targets {
    static final String ROOT = "org/apache/sysds/";
    static final String RUNTIME = ROOT + "runtime/";
    static final String MATRIX_DATA = RUNTIME + "matrix/data/";
    static final String GPU = RUNTIME + "instructions/gpu/";
    static final String CONTEXT = GPU + "context/";

    static final String BLOCK = RUNTIME + "controlprogram/ProgramBlock";
    static final String PARFOR = RUNTIME + "controlprogram/ParForProgramBlock";
    static final String CACHEABLE = RUNTIME + "controlprogram/caching/CacheableData";
    static final String CUDA = MATRIX_DATA + "LibMatrixCUDA";
    static final String CUDNN = MATRIX_DATA + "LibMatrixCuDNN";
    static final String PRODUCTS = MATRIX_DATA + "LibMatrixCuMatMult";
    static final String CSR = CONTEXT + "CSRPointer";
    static final String OBJECT = CONTEXT + "GPUObject";
    static final String MEMORY = CONTEXT + "GPUMemoryManager";
    static final String KERNELS = CONTEXT + "JCudaKernels";
    static final String INSTRUCTION = GPU + "GPUInstruction";
    static final String DNN_INSTRUCTION = GPU + "DnnGPUInstruction";

    /** After a method's name, picks the overloads whose first parameter is an execution context. */
    static final String WITH_CONTEXT = "(L" + RUNTIME + "controlprogram/context/ExecutionContext;";

    private Targets() {
    }
}
