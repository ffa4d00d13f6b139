package dev.ferrule.systemds.internal.hooks;

import java.util.List;
import java.util.Map;
import org.apache.sysds.api.DMLScript;
import org.apache.sysds.runtime.controlprogram.caching.MatrixObject;
import org.apache.sysds.runtime.controlprogram.context.ExecutionContext;
import org.apache.sysds.runtime.instructions.Instruction;
import org.apache.sysds.runtime.instructions.cp.CPOperand;
import org.apache.sysds.runtime.instructions.gpu.GPUInstruction;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContext;
import org.apache.sysds.runtime.instructions.gpu.context.GPUObject;
import org.apache.sysds.runtime.lineage.LineageCache;
import org.apache.sysds.runtime.matrix.data.MatrixBlock;

/**
 * SystemDS's CPU code skips zeros, so that 0 times Inf or NaN is often 0. Which ones it skips depends on the operands'
 * formats and shapes, and even on which rows are empty. So wherever a zero may have met such a value on the GPU, the
 * CPU does the instruction again.
 */
public final class SkippedZeros {
    private final Operation operation;
    private final ExecutionContext variables;
    private final GPUContext context;
    private final Magnitudes magnitudes;

    /** {@code unstored} has the bounds of the operands that are only expressions. */
    SkippedZeros(Operation operation, ExecutionContext variables, Map<String, Double> unstored) {
        this.operation = operation;
        this.variables = variables;
        context = variables.getGPUContext(0);
        magnitudes = new Magnitudes(operation, variables, unstored);
    }

    /** Follows every instruction, so that the lineage cache sees only a result that stands. */
    public static void reviewAndCache(Instruction instruction, ExecutionContext variables, long start) {
        if (instruction instanceof GPUInstruction onGpu && !(onGpu instanceof Placed)) {
            if (onGpu.getOpcode().equals("r'")) {
                CpuProduct.noteTranspose(variables.getMatrixObject(onGpu._output));
            }
            if (!keepResult(Operation.of(onGpu), variables)) {
                // Not preprocessed: that would give the result another lineage than the one that the cache waits for.
                CpuTwin.of(onGpu).processInstruction(variables);
            }
        }
        LineageCache.putValue(instruction, variables, start);
    }

    /** If the CPU might give another result than the GPU has just done, frees that and returns false. */
    static boolean keepResult(Operation operation, ExecutionContext variables) {
        SkippedZeros review = new SkippedZeros(operation, variables, Map.of());
        return review.keepIf(!review.mayDiffer());
    }

    /** For a member of a chain: whether its operands alone show that no zero meets a value that is not finite. */
    boolean isHarmless() {
        return switch (operation.opcode()) {
            case "*", "+*", "-*", "n*", "tak+*", "tack+*", "bias_multiply", "r'", "ba+*" ->
                areFinite(operation.inputs());
            case "/" -> isPlainQuotient();
            case "^" -> isPlainPower();
            case "ua*", "uar*", "uac*" -> false;
            default -> true;
        };
    }

    double bound() {
        double bound = magnitudes.derive();
        return Magnitudes.isFarFromOverflow(bound) ? bound : Double.POSITIVE_INFINITY;
    }

    /** As {@link #keepResult}, for the end of a chain. A cell-wise one shows any trouble in its result. */
    boolean keepFusedResult(boolean isInDoubt) {
        return keepIf(!isInDoubt || !operation.opcode().equals("ba+*") && magnitudes.isFinite(operation.output()));
    }

    private boolean keepIf(boolean isRight) {
        if (isRight) {
            magnitudes.boundResult();
        } else if (variables.getVariable(operation.output().getName()) instanceof MatrixObject result
                && result.getGPUObject(context) != null) {
            result.getGPUObject(context).clearData(operation.opcode(), DMLScript.EAGER_CUDA_FREE);
        }
        return isRight;
    }

    private boolean isPlainQuotient() {
        return operation.input(1).isScalar() && Magnitudes.isFarFromOverflow(1 / magnitudes.of(operation.input(1)));
    }

    private boolean isPlainPower() {
        CPOperand exponent = operation.input(1);
        return operation.input(0).isScalar()
            || exponent.isScalar() && variables.getScalarInput(exponent).getDoubleValue() >= 0;
    }

    private boolean mayDiffer() {
        CPOperand a = operation.input(0);
        CPOperand b = operation.input(1);
        CPOperand c = operation.input(2);
        CPOperand result = operation.output();
        return switch (operation.opcode()) {
            case "*" -> productMayDiffer(a, b);
            case "+*", "-*" -> productMayDiffer(b, c);
            case "ba+*", "tsmm", "mmchain", "n*", "tak+*", "tack+*", "bias_multiply", "conv2d",
                "conv2d_backward_filter", "conv2d_backward_data" -> mayMeet(operation.inputs());
            case "conv2d_bias_add" -> mayMeet(List.of(a, c));
            case "relu_backward" -> !magnitudes.isFinite(b);
            case "ua*", "ucum*", "ucumk+*" -> !magnitudes.isFinite(result) && hasZeros(a);
            case "uar*", "uac*", "wdivmm", "wsigmoid", "wumm" -> !magnitudes.isFinite(result);
            // A sparse zero is never -0, and can stay 0 over NaN or to a negative power.
            case "/" -> !isPlainQuotient() && !magnitudes.isFinite(result) && (isSparse(a) || isSparse(b));
            case "^" -> !isPlainPower() && !magnitudes.isFinite(result) && isSparse(a);
            default -> false;
        };
    }

    private boolean productMayDiffer(CPOperand a, CPOperand b) {
        return a.isScalar() ? scalingMayDiffer(a, b) : b.isScalar() ? scalingMayDiffer(b, a)
            : mayMeet(List.of(a, b)) && !goesThroughAllCells(a, b);
    }

    /** The CPU does so for two dense matrices, but for the rows where a column of factors has a zero. */
    private boolean goesThroughAllCells(CPOperand a, CPOperand b) {
        MatrixObject left = variables.getMatrixObject(a);
        MatrixObject right = variables.getMatrixObject(b);
        boolean isRepeated = left.getNumColumns() != right.getNumColumns();
        return isFull(a) && (isRepeated ? right.getNumColumns() == 1 && !hasZeros(b) : isFull(b));
    }

    /** So full that the CPU would keep neither it nor a product with it as a sparse block. */
    private boolean isFull(CPOperand operand) {
        return nonZeros(operand) > variables.getMatrixObject(operand).getDataCharacteristics().getLength() / 2;
    }

    private boolean isZero(CPOperand factor) {
        return factor.isScalar() && magnitudes.of(factor) == 0;
    }

    /** For a factor of 0, the CPU does not read the other. */
    private boolean scalingMayDiffer(CPOperand factor, CPOperand matrix) {
        return isZero(factor) ? !magnitudes.isFinite(matrix) : !magnitudes.isFinite(factor) && hasZeros(matrix);
    }

    /** Goes by the operands, since the GPU too skips some zeros, which leaves no trace in its result. */
    private boolean mayMeet(List<CPOperand> factors) {
        return !areFinite(factors) && factors.stream().anyMatch(this::hasZeros);
    }

    private boolean areFinite(List<CPOperand> factors) {
        boolean areFinite = true;
        for (CPOperand factor : factors) {
            areFinite &= magnitudes.isFinite(factor);
        }
        return areFinite;
    }

    private boolean hasZeros(CPOperand operand) {
        return operand.isScalar() ? isZero(operand)
            : nonZeros(operand) < variables.getMatrixObject(operand).getDataCharacteristics().getLength();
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
        String opcode = operation.opcode();
        // Counting allocates, which could evict a matrix that is not held.
        GPUObject matrix = variables.getMatrixInputForGPUInstruction(operand.getName(), opcode).getGPUObject(context);
        try {
            return matrix.isSparse() ? 0 : matrix.getNnz(opcode, true);
        } finally {
            variables.releaseMatrixInputForGPUInstruction(operand.getName());
        }
    }
}
