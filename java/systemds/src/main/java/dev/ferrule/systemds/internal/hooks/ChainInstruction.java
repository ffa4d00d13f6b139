package dev.ferrule.systemds.internal.hooks;

import static dev.ferrule.jcuda.internal.Pointers.at;

import dev.ferrule.internal.Address;
import dev.ferrule.internal.CsrAddress;
import dev.ferrule.internal.MatrixNatives;
import dev.ferrule.jcuda.internal.Devices;
import jcuda.Pointer;
import org.apache.commons.lang3.tuple.Pair;
import org.apache.sysds.lops.MapMultChain;
import org.apache.sysds.lops.MapMultChain.ChainType;
import org.apache.sysds.runtime.controlprogram.caching.MatrixObject;
import org.apache.sysds.runtime.controlprogram.context.ExecutionContext;
import org.apache.sysds.runtime.instructions.InstructionUtils;
import org.apache.sysds.runtime.instructions.cp.CPOperand;
import org.apache.sysds.runtime.instructions.gpu.GPUInstruction;
import org.apache.sysds.runtime.instructions.gpu.context.CSRPointer;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContext;
import org.apache.sysds.runtime.lineage.LineageItem;
import org.apache.sysds.runtime.lineage.LineageItemUtils;
import org.apache.sysds.runtime.matrix.data.LibMatrixCUDA;
import org.apache.sysds.utils.GPUStatistics;

/** X'(Xv), X'(w * Xv) and X'(Xv - w) on the GPU, where SystemDS has them only for the CPU. */
public final class ChainInstruction extends GPUInstruction {
    private final CPOperand weights;
    private final ChainType form;

    private ChainInstruction(String[] words, String text) {
        super(null, new CPOperand(words[1]), new CPOperand(words[2]), new CPOperand(words[words.length - 2]),
            MapMultChain.OPCODE_CP, text);
        _gputype = GPUINSTRUCTION_TYPE.AggregateBinary;
        form = ChainType.valueOf(words[words.length - 1]);
        weights = form == ChainType.XtXv ? null : new CPOperand(words[3]);
    }

    public static GPUINSTRUCTION_TYPE typeOf(String text) {
        return isChain(text) ? GPUINSTRUCTION_TYPE.AggregateBinary : InstructionUtils.getGPUType(text);
    }

    /** Returns null for any other instruction. */
    public static GPUInstruction parse(GPUINSTRUCTION_TYPE type, String text) {
        return type == GPUINSTRUCTION_TYPE.AggregateBinary && isChain(text)
            ? new ChainInstruction(InstructionUtils.getInstructionPartsWithValueType(text), text) : null;
    }

    private static boolean isChain(String text) {
        return InstructionUtils.getOpCode(text).equals(MapMultChain.OPCODE);
    }

    /** Null in the form without any. */
    CPOperand weights() {
        return weights;
    }

    boolean takesWeights(long rows, ExecutionContext variables) {
        return weights == null || variables.getVariable(weights) instanceof MatrixObject column
            && column.getNumRows() == rows && column.getNumColumns() == 1;
    }

    @Override
    public void processInstruction(ExecutionContext variables) {
        GPUStatistics.incrementNoOfExecutedGPUInst();
        GPUContext context = variables.getGPUContext(0);
        MatrixObject x = getMatrixInputForGPUInstruction(variables, _input1.getName());
        Pointer v = denseInput(variables, _input2);
        Pointer w = weights == null ? null : denseInput(variables, weights);
        variables.setMetaData(_output.getName(), x.getNumColumns(), 1);
        Pointer result =
            Memory.unzeroedCells(variables, context, getExtendedOpcode(), _output.getName(), x.getNumColumns(), 1);
        multiply(context, x, v, w, result);
        for (CPOperand input : new CPOperand[] {_input1, _input2, weights}) {
            if (input != null) {
                variables.releaseMatrixInputForGPUInstruction(input.getName());
            }
        }
        variables.releaseMatrixOutputForGPUInstruction(_output.getName());
    }

    @Override
    public Pair<String, LineageItem> getLineageItem(ExecutionContext variables) {
        LineageItem[] inputs = LineageItemUtils.getLineage(variables, _input1, _input2, weights);
        return LineageKeys.marked(Pair.of(_output.getName(), new LineageItem(getOpcode(), inputs)), form.name());
    }

    private Pointer denseInput(ExecutionContext variables, CPOperand input) {
        return LibMatrixCUDA.getDensePointer(variables.getGPUContext(0),
            getMatrixInputForGPUInstruction(variables, input.getName()), getExtendedOpcode());
    }

    private void multiply(GPUContext context, MatrixObject x, Pointer v, Pointer w, Pointer result) {
        var stream = Devices.stream(context.getDeviceNum());
        int width = LibMatrixCUDA.sizeOfDataType;
        int rows = LibMatrixCUDA.toInt(x.getNumRows());
        int columns = LibMatrixCUDA.toInt(x.getNumColumns());
        Address factors = form == ChainType.XtwXv ? at(w) : null;
        Address targets = form == ChainType.XtXvy ? at(w) : null;
        CSRPointer sparse = x.getGPUObject(context).getJcudaSparseMatrixPtr();
        Gpus.withScratch(Gpus.of(context), device -> {
            if (sparse == null) {
                MatrixNatives.denseChain(stream, width, rows, columns, at(x.getGPUObject(context).getDensePointer()),
                    at(v), factors, targets, at(result));
            } else {
                CsrAddress arrays = new CsrAddress(rows, columns, LibMatrixCUDA.toInt(sparse.nnz), 0, at(sparse.val),
                    at(sparse.rowPtr), at(sparse.colInd));
                MatrixNatives.sparseChain(stream, width, arrays, at(v), factors, targets, at(result));
            }
        });
    }
}
