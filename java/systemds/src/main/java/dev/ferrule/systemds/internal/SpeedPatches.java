package dev.ferrule.systemds.internal;

import static dev.ferrule.systemds.internal.Hook.after;
import static dev.ferrule.systemds.internal.Hook.before;
import static dev.ferrule.systemds.internal.Hook.instead;
import static dev.ferrule.systemds.internal.Hook.redirect;
import static dev.ferrule.systemds.internal.Targets.BLOCK;
import static dev.ferrule.systemds.internal.Targets.CACHEABLE;
import static dev.ferrule.systemds.internal.Targets.CONTEXT;
import static dev.ferrule.systemds.internal.Targets.CUDA;
import static dev.ferrule.systemds.internal.Targets.CUDNN;
import static dev.ferrule.systemds.internal.Targets.KERNELS;
import static dev.ferrule.systemds.internal.Targets.OBJECT;
import static dev.ferrule.systemds.internal.Targets.PARFOR;
import static dev.ferrule.systemds.internal.Targets.PRODUCTS;
import static dev.ferrule.systemds.internal.Targets.ROOT;
import static dev.ferrule.systemds.internal.Targets.RUNTIME;
import static dev.ferrule.systemds.internal.Targets.WITH_CONTEXT;

import java.util.List;

/** The patches that only save time. They are applied after the corrections. */
final class SpeedPatches {
    /** The patch that runs the package {@code instructions}. */
    static final String PLACEMENT = "placement";

    private static final String SCRIPT = ROOT + "api/DMLScript";
    private static final String RECOMPILER = ROOT + "hops/recompile/LiteralReplacement";
    private static final String MAP = "java/util/HashMap";

    private SpeedPatches() {
    }

    static List<Patch> all() {
        Edit unzeroed = redirect("getDenseMatrixOutputForGPUInstruction", "Memory.unzeroedOutput").trustingBody();
        Edit rowsOnHost = redirect("getNumRows", "Residence.rowsForRecompiler");
        return List.of(
            new Patch("fusion")
                .at(BLOCK, "executeInstructions", instead("Fusion.execute")),
            new Patch(PLACEMENT)
                .at(SCRIPT, "setGlobalFlags", after("Accelerator.configure"))
                .at(ROOT + "api/ScriptExecutorUtils", "executeRuntimeProgram",
                    redirect("execute", "Accelerator.execute"))
                .at(BLOCK, "executeSingleInstruction", redirect("preprocessInstruction", "Placement.place"))
                .at(ROOT + "hops/DnnOp", "isInputReLU", after("Placement.reluToFuse"))
                .at(CACHEABLE, "acquireReadIntern", before("Residence.beforeRead").passing("_gpuObjects", MAP))
                .at(CACHEABLE, "exportData(Ljava/lang/String;Ljava/lang/String;I",
                    before("Residence.beforeExport").passing("_gpuObjects", MAP))
                .at(CACHEABLE, "clearData(J)", before("Residence.beforeClear").passing("_gpuObjects", MAP))
                .at(OBJECT, "copyFromDeviceToHost", before("Residence.beforeDownload"))
                .at(OBJECT, "copyFromDeviceToHost", after("Residence.afterDownload"))
                .at(OBJECT, "copyFromDeviceToHost", 2, redirect("clearData", "Residence.freeSource"))
                .at(BLOCK, "prepareUpdateInPlaceVariables", before("Loops.copyOnDevice"))
                .at(BLOCK, "prepareUpdateInPlaceVariables", after("Loops.noteCopies"))
                .at(PARFOR, "createResultMerge", after("Loops.chooseMerge"))
                .at(ROOT + "utils/Statistics", "display(I)", after("CpuReport.append")),
            new Patch("keep-plans")
                .at(RUNTIME + "controlprogram/BasicProgramBlock", "execute",
                    redirect("recompileHopsDag", "Plans.recompile").passing("_inst", "java/util/ArrayList")),
            new Patch("recompile-in-place")
                .at(RECOMPILER, "replaceLiteralFullUnaryAggregate", rowsOnHost)
                .at(RECOMPILER, "replaceLiteralFullUnaryAggregateRightIndexing", rowsOnHost)
                .at(RECOMPILER, "replaceLiteralValueTypeCastRightIndexing", 2, rowsOnHost),
            new Patch("fold-transpose")
                .at(ROOT + "hops/AggBinaryOp", "constructCPLopsMM", instead("Transposes.fold"))
                .at(PRODUCTS, "denseSparseMatMult", Rewrite.TRANSPOSE_BY_MATRIX_FLAG),
            new Patch("parallel-csr")
                .at(OBJECT, "copyFromHostToDevice",
                    Hook.replace("Uploads.uploadInParallel").passing("gpuContext", CONTEXT + "GPUContext")),
            new Patch("parallel-count")
                .at(OBJECT, "copyFromDeviceToHost", redirect("recomputeNonZeros", "Downloads.countInParallel")),
            new Patch("allocate-ahead")
                .at(OBJECT, "copyFromDeviceToHost", redirect("allocateDenseBlock", "Downloads.allocate")),
            new Patch("dense-mixed-sum")
                .at(CUDA, "dgeam", before("Cellwise.makeMixedSumDense")),
            new Patch("no-memset")
                .at(PRODUCTS, "matmult", 3, unzeroed)
                .at(CUDA, "matmultTSMM", unzeroed)
                .at(CUDA, "unaryAggregate", unzeroed)
                .at(CUDA, "matrixScalarRelational", unzeroed)
                .at(CUDA, "matrixScalarOp" + WITH_CONTEXT, unzeroed)
                .at(CUDA, "matrixMatrixOp" + WITH_CONTEXT, unzeroed)
                .at(CUDA, "deviceCopy" + WITH_CONTEXT, unzeroed)
                .at(CUDA, "dgeam", unzeroed)
                .at(CUDA, "cbind", unzeroed)
                .at(CUDA, "rbind", unzeroed)
                .at(CUDA, "unaryOp", unzeroed)
                .at(CUDA, "axpy", unzeroed)
                .at(CUDA, "sliceOperations", 2, unzeroed)
                .at(CUDA, "sliceSparseDense", before("Memory.clearSlice")),
            new Patch("no-synchronize")
                .at(PRODUCTS, "sparseDenseMatMult",
                    redirect("cudaDeviceSynchronize", "Kernels.skipWait").trustingBody()),
            new Patch("kernel-cache")
                .at(CUDNN, "conv2dBiasAdd", redirect("biasAdd", "Kernels.addBias"))
                .at(KERNELS, "<init>", redirect("cuModuleLoadDataEx", "Kernels.loadWhenExpected"))
                .at(KERNELS, "launchKernel",
                    redirect("get", "Kernels.find").passing("module", "jcuda/driver/CUmodule")),
            new Patch("warm-up")
                .at(SCRIPT, "setGlobalFlags", after("WarmUp.startDevices"))
                .at(ROOT + "api/DMLOptions", "parseCLArguments", after("WarmUp.startDriver"))
                .at(ROOT + "parser/dml/DMLParserWrapper", "parse(", before("WarmUp.prepareFor"))
                .at(PARFOR, "<init>(I", after("WarmUp.prepareForParfor"))
                .at(PARFOR, "execute(", before("WarmUp.beforeParfor"))
                .at(RUNTIME + "instructions/CPInstructionParser", "parseSingleInstruction(L" + ROOT,
                    before("WarmUp.prepareFor"))
                .at(RUNTIME + "instructions/GPUInstructionParser", "parseSingleInstruction(L" + ROOT,
                    before("WarmUp.prepareFor")));
    }
}
