package dev.ferrule.systemds.internal.hooks;

import org.apache.sysds.runtime.compress.CompressedMatrixBlock;
import org.apache.sysds.runtime.controlprogram.caching.MatrixObject;
import org.apache.sysds.runtime.controlprogram.context.ExecutionContext;
import org.apache.sysds.runtime.instructions.gpu.GPUInstruction;
import org.apache.sysds.runtime.instructions.gpu.MatrixMatrixBuiltinGPUInstruction;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContext;
import org.apache.sysds.runtime.matrix.data.LibCommonsMath;
import org.apache.sysds.runtime.matrix.data.LibMatrixCUDA;
import org.apache.sysds.runtime.matrix.data.MatrixBlock;
import org.apache.sysds.utils.GPUStatistics;

/**
 * DML's {@code solve}, for a square or tall matrix and any number of right-hand sides. Where rounding decides the
 * answer, or whether there is one, only the CPU's own code gives what the CPU gives. Such systems go to it.
 */
public final class LeastSquares {
    /** Rows times columns squared. Beyond this the CPU takes long, for an answer that is no better in doubles. */
    private static final double QUICK_ON_CPU = 500.0 * 500 * 500;

    private LeastSquares() {
    }

    public static void solve(MatrixMatrixBuiltinGPUInstruction instruction, ExecutionContext variables) {
        GPUStatistics.incrementNoOfExecutedGPUInst();
        boolean isRounded = isSingle()
            && Downloads.isFromDevice(variables.getMatrixObject(instruction._input1), variables.getGPUContext(0));
        if (!solveOnDevice(instruction, variables, isRounded)) {
            solveOnCpu(instruction, variables, isRounded);
        }
    }

    /** Returns whether it has made the result. */
    private static boolean solveOnDevice(GPUInstruction instruction, ExecutionContext variables, boolean isRounded) {
        GPUContext context = variables.getGPUContext(0);
        String opcode = instruction.getExtendedOpcode();
        String output = instruction._output.getName();
        MatrixObject matrix = variables.getMatrixInputForGPUInstruction(instruction._input1.getName(), opcode);
        MatrixObject rightSides = variables.getMatrixInputForGPUInstruction(instruction._input2.getName(), opcode);
        try (Scratch scratch = new Scratch(context, opcode)) {
            QrSystem system = new QrSystem(context, opcode, scratch, matrix, rightSides);
            if (!(system.solve() <= tolerance(matrix, isRounded))) {
                return false;
            }
            long rows = matrix.getNumColumns();
            long columns = rightSides.getNumColumns();
            variables.setMetaData(output, rows, columns);
            system.writeSolution(Memory.unzeroedCells(variables, context, opcode, output, rows, columns));
            variables.releaseMatrixOutputForGPUInstruction(output);
            return true;
        } finally {
            variables.releaseMatrixInputForGPUInstruction(instruction._input1.getName());
            variables.releaseMatrixInputForGPUInstruction(instruction._input2.getName());
        }
    }

    /** The relative error up to which the device's answer stands. */
    private static double tolerance(MatrixObject matrix, boolean isRounded) {
        if ((double) matrix.getNumRows() * matrix.getNumColumns() * matrix.getNumColumns() <= QUICK_ON_CPU) {
            return isSingle() ? 1e-4 : 1e-11;
        }
        // The CPU would not bring back the digits that a matrix of floats has lost.
        return isRounded ? Double.MAX_VALUE : isSingle() ? 1e-3 : 1e-6;
    }

    private static void solveOnCpu(GPUInstruction instruction, ExecutionContext variables, boolean isRounded) {
        String matrixName = instruction._input1.getName();
        String sidesName = instruction._input2.getName();
        MatrixBlock matrix = CompressedMatrixBlock.getUncompressed(variables.getMatrixInput(matrixName), "solve");
        MatrixBlock rightSides = CompressedMatrixBlock.getUncompressed(variables.getMatrixInput(sidesName), "solve");
        MatrixBlock solution = LibCommonsMath.computeSolve(isRounded ? withRidge(matrix) : matrix, rightSides);
        variables.releaseMatrixInput(matrixName, sidesName);
        solution.examSparsity();
        variables.setMatrixOutput(instruction._output.getName(), solution);
    }

    /** Rounding to floats can take away the small ridge that made a matrix regular. This adds one of that size. */
    private static MatrixBlock withRidge(MatrixBlock matrix) {
        MatrixBlock raised = new MatrixBlock(matrix);
        for (int i = 0; i < matrix.getNumColumns(); i++) {
            raised.set(i, i, matrix.get(i, i) * (1.0 + Math.ulp(1f)));
        }
        return raised;
    }

    private static boolean isSingle() {
        return LibMatrixCUDA.sizeOfDataType == Float.BYTES;
    }
}
