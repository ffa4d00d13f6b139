package dev.ferrule.systemds.internal.hooks;

import org.apache.sysds.api.DMLScript;
import org.apache.sysds.runtime.controlprogram.caching.MatrixObject;
import org.apache.sysds.runtime.controlprogram.context.ExecutionContext;
import org.apache.sysds.runtime.instructions.Instruction;
import org.apache.sysds.runtime.instructions.cp.CPOperand;
import org.apache.sysds.runtime.instructions.gpu.GPUInstruction;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContext;
import org.apache.sysds.runtime.instructions.gpu.context.GPUObject;
import org.apache.sysds.runtime.matrix.data.MatrixBlock;

/**
 * SystemDS's CPU code skips zeros, so that 0 times Inf or NaN is often 0. Which ones it skips depends on the operands'
 * formats and shapes, and even on which rows are empty. So wherever a zero may have met such a value on the GPU, the
 * CPU does the instruction again.
 */
public final class SkippedZeros {
    private final GPUInstruction instruction;
    private final ExecutionContext variables;
    private final GPUContext context;
    private final Magnitudes magnitudes;

    private SkippedZeros(GPUInstruction instruction, ExecutionContext variables) {
        this.instruction = instruction;
        this.variables = variables;
        context = variables.getGPUContext(0);
        magnitudes = new Magnitudes(instruction, variables);
    }

    /** Runs any instruction. The lineage cache sees a result only after this. */
    public static void process(Instruction instruction, ExecutionContext variables) {
        instruction.processInstruction(variables);
        if (instruction instanceof GPUInstruction onGpu) {
            new SkippedZeros(onGpu, variables).review();
        }
    }

    private void review() {
        if (instruction.getOpcode().equals("r'")) {
            CpuProduct.noteTranspose(variables.getMatrixObject(instruction._output));
        }
        if (!mayDiffer()) {
            magnitudes.boundResult();
            return;
        }
        if (variables.getVariable(instruction._output.getName()) instanceof MatrixObject result
                && result.getGPUObject(context) != null) {
            result.getGPUObject(context).clearData(instruction.getExtendedOpcode(), DMLScript.EAGER_CUDA_FREE);
        }
        // Not preprocessed: that would give the result another lineage than the one that the cache waits for.
        CpuTwin.of(instruction).processInstruction(variables);
    }

    private boolean mayDiffer() {
        CPOperand a = instruction._input1;
        CPOperand b = instruction._input2;
        CPOperand result = instruction._output;
        return switch (instruction.getOpcode()) {
            case "*" -> a.isScalar() ? scalingMayDiffer(a, b) : b.isScalar() ? scalingMayDiffer(b, a) : mayMeet(a, b);
            // For a factor of 0, the CPU does not read the second matrix.
            case "+*", "-*" -> {
                CPOperand factor = Words.factor(instruction);
                yield magnitudes.of(factor) == 0 ? !magnitudes.isFinite(b) : scalingMayDiffer(factor, b);
            }
            case "ba+*", "bias_multiply", "conv2d", "conv2d_backward_filter", "conv2d_backward_data" -> mayMeet(a, b);
            case "conv2d_bias_add" -> mayMeet(a, Words.filter(instruction));
            case "tsmm" -> mayMeet(a);
            case "mmchain" -> {
                CPOperand weights = ((ChainInstruction) instruction).weights();
                yield weights == null ? mayMeet(a, b) : mayMeet(a, b, weights);
            }
            case "ua*", "ucum*", "ucumk+*" -> !magnitudes.isFinite(result) && hasZeros(a);
            // A sparse zero is never -0, and can stay 0 over NaN or to a negative power.
            case "/" -> !(b.isScalar() && Magnitudes.isFarFromOverflow(1 / magnitudes.of(b)))
                && !magnitudes.isFinite(result) && (isSparse(a) || isSparse(b));
            case "^" -> !a.isScalar() && !(b.isScalar() && variables.getScalarInput(b).getDoubleValue() >= 0)
                && !magnitudes.isFinite(result) && isSparse(a);
            default -> false;
        };
    }

    private boolean scalingMayDiffer(CPOperand factor, CPOperand matrix) {
        return !magnitudes.isFinite(factor) && hasZeros(matrix);
    }

    /** Goes by the operands, since the GPU too skips some zeros, which leaves no trace in its result. */
    private boolean mayMeet(CPOperand... matrices) {
        boolean areFinite = true;
        for (CPOperand matrix : matrices) {
            areFinite &= magnitudes.isFinite(matrix);
        }
        for (int i = 0; i < matrices.length && !areFinite; i++) {
            if (hasZeros(matrices[i])) {
                return true;
            }
        }
        return false;
    }

    private boolean hasZeros(CPOperand operand) {
        return nonZeros(operand) < variables.getMatrixObject(operand).getDataCharacteristics().getLength();
    }

    /** Whether the CPU would keep it as a sparse or an empty block. */
    private boolean isSparse(CPOperand operand) {
        if (operand.isScalar()) {
            return false;
        }
        MatrixObject matrix = variables.getMatrixObject(operand);
        long count = nonZeros(operand);
        return count == 0
            || MatrixBlock.evalSparseFormatInMemory(matrix.getNumRows(), matrix.getNumColumns(), count, true);
    }

    /** Gives 0 for a matrix that is sparse on the device, where an entry may be a zero too. */
    private long nonZeros(CPOperand operand) {
        String opcode = instruction.getExtendedOpcode();
        // Counting allocates, which could evict a matrix that is not held.
        GPUObject matrix = variables.getMatrixInputForGPUInstruction(operand.getName(), opcode).getGPUObject(context);
        try {
            return matrix.isSparse() ? 0 : matrix.getNnz(opcode, true);
        } finally {
            variables.releaseMatrixInputForGPUInstruction(operand.getName());
        }
    }
}
