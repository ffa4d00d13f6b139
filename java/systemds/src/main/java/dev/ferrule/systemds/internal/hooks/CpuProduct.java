package dev.ferrule.systemds.internal.hooks;

import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import org.apache.sysds.hops.OptimizerUtils;
import org.apache.sysds.lops.Lop;
import org.apache.sysds.runtime.controlprogram.caching.MatrixObject;
import org.apache.sysds.runtime.controlprogram.context.ExecutionContext;
import org.apache.sysds.runtime.instructions.Instruction;
import org.apache.sysds.runtime.instructions.InstructionUtils;
import org.apache.sysds.runtime.instructions.gpu.GPUInstruction;
import org.apache.sysds.runtime.matrix.data.MatrixBlock;

/** A GPU product done on the CPU. SystemDS's own instruction for that would ignore the flags for transposes. */
final class CpuProduct extends Instruction {
    private static final Set<MatrixObject> TRANSPOSES =
        Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    private final GPUInstruction product;

    CpuProduct(GPUInstruction product) {
        super(null);
        this.product = product;
        instOpcode = product.getOpcode();
        instString = product.getInstructionString();
    }

    /** Unless the transpose is folded into it, a product cannot tell t(A) from any other operand. */
    static void noteTranspose(MatrixObject result) {
        TRANSPOSES.add(result);
    }

    /** A product's text ends in the two flags. */
    static boolean transposesLeft(GPUInstruction product) {
        String text = product.getInstructionString();
        return text.startsWith("true", text.lastIndexOf(Lop.OPERAND_DELIMITOR) - "true".length());
    }

    static boolean transposesRight(GPUInstruction product) {
        return product.getInstructionString().endsWith("true");
    }

    @Override
    public IType getType() {
        return IType.CONTROL_PROGRAM;
    }

    @Override
    public void processInstruction(ExecutionContext variables) {
        int threads = OptimizerUtils.getConstrainedNumThreads(-1);
        MatrixBlock left = variables.getMatrixInput(product._input1.getName());
        MatrixBlock right = variables.getMatrixInput(product._input2.getName());
        boolean isLeftFolded = transposesLeft(product);
        boolean isRightFolded = transposesRight(product);
        MatrixBlock result = isBetterTransposed(left, right, variables)
            ? multiply(right, !isRightFolded, left, !isLeftFolded, threads).transpose(threads)
            : multiply(left, isLeftFolded, right, isRightFolded, threads);
        result.examSparsity(threads);
        variables.releaseMatrixInput(product._input1.getName(), product._input2.getName());
        variables.setMatrixOutput(product._output.getName(), result);
    }

    /**
     * For the CPU, the compiler makes t(t(B) %*% A) of t(A) %*% B if that transposes fewer cells. The two forms skip
     * different zeros.
     */
    private boolean isBetterTransposed(MatrixBlock left, MatrixBlock right, ExecutionContext variables) {
        boolean isFreshTranspose = product._input1.getName().startsWith(Lop.MATRIX_VAR_NAME_PREFIX)
            && TRANSPOSES.contains(variables.getMatrixObject(product._input1));
        long rows = transposesLeft(product) ? left.getNumColumns() : left.getNumRows();
        long columns = transposesRight(product) ? right.getNumRows() : right.getNumColumns();
        return (transposesLeft(product) || isFreshTranspose) && fitsShapes(left, right)
            && left.getLength() > right.getLength() + rows * columns;
    }

    /** If they do not, the error is to name the operands in the script's order. */
    private boolean fitsShapes(MatrixBlock left, MatrixBlock right) {
        return (transposesLeft(product) ? left.getNumRows() : left.getNumColumns())
            == (transposesRight(product) ? right.getNumColumns() : right.getNumRows());
    }

    private static MatrixBlock multiply(MatrixBlock left, boolean transposesLeft, MatrixBlock right,
            boolean transposesRight, int threads) {
        MatrixBlock a = transposesLeft ? left.transpose(threads) : left;
        MatrixBlock b = transposesRight ? right.transpose(threads) : right;
        return a.aggregateBinaryOperations(a, b, new MatrixBlock(), InstructionUtils.getMatMultOperator(threads));
    }
}
