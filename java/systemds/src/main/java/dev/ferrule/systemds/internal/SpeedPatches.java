package dev.ferrule.systemds.internal;

import static dev.ferrule.systemds.internal.Hook.after;
import static dev.ferrule.systemds.internal.Hook.before;
import static dev.ferrule.systemds.internal.Hook.instead;
import static dev.ferrule.systemds.internal.Hook.redirect;
import static dev.ferrule.systemds.internal.Targets.CONTEXT;
import static dev.ferrule.systemds.internal.Targets.CUDA;
import static dev.ferrule.systemds.internal.Targets.KERNELS;
import static dev.ferrule.systemds.internal.Targets.OBJECT;
import static dev.ferrule.systemds.internal.Targets.PRODUCTS;
import static dev.ferrule.systemds.internal.Targets.RUNTIME;
import static dev.ferrule.systemds.internal.Targets.WITH_CONTEXT;

import java.util.List;

/** The patches that only save time. They are applied after the corrections. */
final class SpeedPatches {
    private static final String PRODUCT_HOP = "org/apache/sysds/hops/AggBinaryOp";
    private static final String PARSER = RUNTIME + "instructions/GPUInstructionParser";
    private static final String PARSE = "parseSingleInstruction(L" + Targets.INSTRUCTION;

    private SpeedPatches() {
    }

    static List<Patch> all() {
        Edit unzeroed = redirect("getDenseMatrixOutputForGPUInstruction", "Memory.unzeroedOutput");
        Edit typeOf = redirect("getGPUType", "ChainInstruction.typeOf");
        return List.of(
            new Patch("gpu-mmchain")
                .at(PRODUCT_HOP, "isGPUEnabled", after("Placement.allowChain"))
                .at(PRODUCT_HOP, "constructCPLopsMMChain", after("Placement.placeChain"))
                .at(RUNTIME + "instructions/InstructionParser", "parseSingleInstruction", typeOf)
                .at(PARSER, "parseSingleInstruction(Ljava/lang/String;)", typeOf)
                .at(PARSER, PARSE, instead("ChainInstruction.parse")),
            new Patch("fold-transpose")
                .at(PRODUCT_HOP, "constructCPLopsMM", instead("Placement.foldTransposes"))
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
                .at(PRODUCTS, "sparseDenseMatMult", redirect("cudaDeviceSynchronize", "Kernels.skipWait")),
            new Patch("kernel-cache")
                .at(KERNELS, "launchKernel",
                    redirect("get", "Kernels.find").passing("module", "jcuda/driver/CUmodule")),
            new Patch("warm-up")
                .at(CUDA, "resetFloatingPointPrecision", after("WarmUp.startDevices"))
                .at(KERNELS, "<init>", redirect("cuModuleLoadDataEx", "Kernels.loadInBackground"))
                .at(PARSER, PARSE, before("WarmUp.prepareFor")));
    }
}
