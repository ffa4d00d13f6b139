package dev.ferrule.systemds.internal;

import static dev.ferrule.systemds.internal.Hook.after;
import static dev.ferrule.systemds.internal.Hook.before;
import static dev.ferrule.systemds.internal.Hook.instead;
import static dev.ferrule.systemds.internal.Hook.redirect;
import static dev.ferrule.systemds.internal.Hook.replace;
import static dev.ferrule.systemds.internal.Targets.BLOCK;
import static dev.ferrule.systemds.internal.Targets.CACHEABLE;
import static dev.ferrule.systemds.internal.Targets.CONTEXT;
import static dev.ferrule.systemds.internal.Targets.CSR;
import static dev.ferrule.systemds.internal.Targets.CUDA;
import static dev.ferrule.systemds.internal.Targets.CUDNN;
import static dev.ferrule.systemds.internal.Targets.DNN_INSTRUCTION;
import static dev.ferrule.systemds.internal.Targets.GPU;
import static dev.ferrule.systemds.internal.Targets.INSTRUCTION;
import static dev.ferrule.systemds.internal.Targets.KERNELS;
import static dev.ferrule.systemds.internal.Targets.MEMORY;
import static dev.ferrule.systemds.internal.Targets.OBJECT;
import static dev.ferrule.systemds.internal.Targets.PARFOR;
import static dev.ferrule.systemds.internal.Targets.PRODUCTS;
import static dev.ferrule.systemds.internal.Targets.ROOT;
import static dev.ferrule.systemds.internal.Targets.RUNTIME;
import static dev.ferrule.systemds.internal.Targets.WITH_CONTEXT;

import java.util.List;

/** The patches without which a script can get a wrong result, crash or leak. docs/systemds.md says what each cures. */
final class Corrections {
    private static final String REWRITES = ROOT + "hops/rewrite/RewriteAlgebraicSimplificationDynamic";
    private static final String GPU_CONTEXT = CONTEXT + "GPUContext";
    private static final String SHADOW = CONTEXT + "ShadowBuffer";

    private Corrections() {
    }

    static List<Patch> all() {
        return List.of(
            new Patch("zeroed-buffers")
                .at(CSR, "toColumnMajorDenseMatrix", Rewrite.ZERO_ALLOCATIONS)
                .at(CUDNN, "denseIm2col", 2, Rewrite.ZERO_ALLOCATIONS)
                .at(CUDNN, "lstmBackward", 4, Rewrite.ZERO_ALLOCATIONS)
                .at(DNN_INSTRUCTION, "processLstmInstruction", 2, Rewrite.ZERO_ALLOCATIONS),
            new Patch("empty-sparse")
                .at(CSR, "allocateEmpty(L" + GPU_CONTEXT + ";JJZ)", after("SparseMatrices.withArrays"))
                .at(CSR, "step3AllocateValNInd", 2, redirect("allocate", "SparseMatrices.allocateArray"))
                .at(CSR, "deallocate(Z)", replace("SparseMatrices.free").passing("gpuContext", GPU_CONTEXT))
                .at(OBJECT, "copyFromDeviceToHost", redirect("isSparseAndEmpty", "SparseMatrices.lacksArrays")),
            new Patch("unsorted-rows")
                .at(CSR, "ensureSorted", replace("SparseMatrices.leaveOrder")),
            new Patch("sparse-product")
                .at(PRODUCTS, "matmult", instead("SparseMatrices.multiply")),
            new Patch("upload")
                .at(OBJECT, "copyFromHostToDevice", replace("Uploads.upload").passing("gpuContext", GPU_CONTEXT)),
            new Patch("block-format")
                .at(OBJECT, "copyFromDeviceToHost", 2, redirect("acquireModify", "Downloads.store"))
                .at(SHADOW, "moveToHost", redirect("acquireModify", "Downloads.countAndStore"))
                .at(RUNTIME + "lineage/LineageGPUCacheEviction", "pointerToMatrixBlock",
                    after("Downloads.settleCached")),
            new Patch("skipped-zeros")
                .at(BLOCK, "executeSingleInstruction", redirect("putValue", "SkippedZeros.reviewAndCache")),
            new Patch("descriptors")
                .at(BLOCK, "executeSingleInstruction", redirect("processInstruction", "Descriptors.process")),
            new Patch("solve")
                .at(GPU + "MatrixMatrixBuiltinGPUInstruction", "processInstruction", replace("LeastSquares.solve")),
            new Patch("cpu-fallback")
                .at(INSTRUCTION, "preprocessInstruction", after("CpuFallback.choose")),
            new Patch("cellwise-shortcuts")
                .at(GPU + "ScalarMatrixArithmeticGPUInstruction", "processInstruction",
                    redirect("matrixScalarArithmetic", "Cellwise.withScalar"))
                .at(CUDA, "matrixMatrixOp" + WITH_CONTEXT, instead("Cellwise.withMatrix"))
                .at(CUDA, "matrixMatrixRelational", before("Cellwise.prepareComparison")),
            new Patch("cpu-arithmetic")
                .at(KERNELS, "launchKernel", redirect("cuModuleGetFunction", "StandIns.getFunction")),
            new Patch("cumsumprod")
                .at(CUDA, "cumulativeSumProduct", replace("Scans.cumulativeSumProduct")),
            new Patch("reduction-race")
                .at(CUDA, "getKernelParamsForReduceAll", after("Scans.limitBlocks")),
            new Patch("long-sizes")
                .at(CUDA, "deviceCopy(Ljava/lang/String;", replace("Memory.copy"))
                .at(SHADOW, "isEligibleForBuffering", after("Memory.fitsShadowBuffer").passing("gpuObj", OBJECT))
                .at(CUDA, "sliceDenseDense", 2, Rewrite.WIDEN_BYTE_COUNTS)
                .at(DNN_INSTRUCTION, "processLstmInstruction", 2, Rewrite.WIDEN_BYTE_COUNTS)
                .at(DNN_INSTRUCTION, "processLstmBackwardInstruction", 2, Rewrite.WIDEN_BYTE_COUNTS),
            new Patch("backward-data-rows")
                .at(CUDNN, "conv2dBackwardData", Rewrite.SWAP_ROW_WITH_NEXT_ARGUMENT),
            new Patch("pool-backward-empty")
                .at(CUDNN, "poolingBackward", instead("Cellwise.leaveGradientZero")),
            new Patch("nesterov-momentum")
                .at(DNN_INSTRUCTION, "processNesterovUpdateInstruction", Rewrite.KEEP_FRACTION),
            new Patch("script-end")
                .at(CONTEXT + "GPUMatrixMemoryManager", "getPointers(ZZ)",
                    replace("Memory.keptAfterScript").passing("gpuObjects", "java/util/HashSet"))
                .at(CUDA, "resetFloatingPointPrecision", before("Memory.beforePrecisionIsSet")),
            new Patch("lineage-keys")
                .at(INSTRUCTION, "getLineageItem", after("LineageKeys.complete"))
                .at(DNN_INSTRUCTION, "getLineageItem", after("LineageKeys.completeDnn")),
            new Patch("prefetch-race")
                .at(RUNTIME + "instructions/cp/PrefetchCPInstruction", "processInstruction",
                    redirect("submit", "Threads.startPrefetch"))
                .at(INSTRUCTION, "preprocessInstruction", before("Threads.beforeInstruction"))
                .at(MEMORY, "free", Rewrite.SYNCHRONIZE)
                .at(MEMORY, "removeGPUObject", Rewrite.SYNCHRONIZE),
            new Patch("parfor-workers")
                .at(PARFOR, "executeLocalParFor", before("Threads.limitWorkers")),
            new Patch("first-use")
                .at(CSR, "getDefaultCuSparseMatrixDescriptor", Rewrite.SYNCHRONIZE)
                .at(CONTEXT + "ExecutionConfig", "getMaxBlockDim", Rewrite.SYNCHRONIZE)
                .at(CUDA, "one", Rewrite.SYNCHRONIZE)
                .at(CUDA, "zero", Rewrite.SYNCHRONIZE),
            new Patch("parfor-results")
                .at(RUNTIME + "controlprogram/parfor/opt/OptimizerRuleBased", "isResultFullReplace",
                    after("Updates.mayEmptyResult")),
            new Patch("shared-cells")
                .at(BLOCK, "executeInstructions", before("Updates.survey"))
                .at(BLOCK, "executeSingleInstruction", before("Updates.guard"))
                .at(BLOCK, "resetUpdateInPlaceVariableFlags", before("Updates.keepUnmarked"))
                .at(RUNTIME + "controlprogram/context/ExecutionContext", "getMatrixInput", 2, after("Updates.lend"))
                .at(RUNTIME + "instructions/cp/MatrixIndexingCPInstruction", "processInstruction",
                    redirect("slice", "Updates.slice")),
            new Patch("several-copies")
                .at(CACHEABLE, "clearData(J)", redirect("values", "Threads.copiesNow")),
            new Patch("own-copies")
                .at(CACHEABLE, "<init>(L" + CACHEABLE, Rewrite.SHARE_NO_COPIES),
            new Patch("two-transposes")
                .at(ROOT + "hops/AggBinaryOp", "isLeftTransposeRewriteApplicable", after("Transposes.allowRewrite")),
            new Patch("outer-shape")
                .at(REWRITES, "simplifyEmptyBinaryOperation", redirect("getOp", "Outer.operatorToSimplify"))
                .at(REWRITES, "pushdownSumOnAdditiveBinary", 4, redirect("getOp", "Outer.operatorToSimplify")),
            new Patch("many-extremes")
                .at(RUNTIME + "instructions/cp/MatrixBuiltinNaryCPInstruction", "processInstruction",
                    redirect("naryOperations", "Extremes.inPairs")),
            new Patch("lstm-forms")
                .at(ROOT + "hops/FunctionOp", "optFindExecType", after("Layers.placeByForm")),
            new Patch("jmlc")
                .at(ROOT + "api/jmlc/Connection", "prepareScript(Ljava/lang/String;Ljava/util/Map;Ljava/util/Map;",
                    before("Embedded.beforePrepare").passing("_dmlconf", ROOT + "conf/DMLConfig"))
                .at(ROOT + "api/jmlc/PreparedScript", "executeScript",
                    redirect("execute", "Embedded.execute").passing("_outVarnames", "java/util/HashSet"))
                .at(RUNTIME + "controlprogram/context/ExecutionContext", "cleanupCacheableData",
                    before("Embedded.beforeCleanup")));
    }
}
