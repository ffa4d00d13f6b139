package dev.ferrule.systemds.internal.hooks;

import org.apache.sysds.hops.OptimizerUtils;
import org.apache.sysds.lops.Lop;
import org.apache.sysds.runtime.controlprogram.context.ExecutionContext;
import org.apache.sysds.runtime.instructions.Instruction;
import org.apache.sysds.runtime.instructions.InstructionUtils;
import org.apache.sysds.runtime.instructions.gpu.GPUInstruction;
import org.apache.sysds.runtime.matrix.data.MatrixBlock;

/** A GPU product done on the CPU. SystemDS's own instruction for that would ignore the flags for transposes. */
final class CpuProduct extends Instruction {
    private final GPUInstruction product;

    CpuProduct(GPUInstruction product) {
        super(null);
        this.product = product;
        instOpcode = product.getOpcode();
        instString = product.getInstructionString();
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
        left = transposesLeft(product) ? left.transpose(threads) : left;
        right = transposesRight(product) ? right.transpose(threads) : right;
        MatrixBlock result = left.aggregateBinaryOperations(left, right, new MatrixBlock(),
            InstructionUtils.getMatMultOperator(threads));
        variables.releaseMatrixInput(product._input1.getName(), product._input2.getName());
        variables.setMatrixOutput(product._output.getName(), result);
    }
}
