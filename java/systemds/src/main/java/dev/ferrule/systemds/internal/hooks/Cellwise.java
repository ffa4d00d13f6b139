package dev.ferrule.systemds.internal.hooks;

import static org.apache.sysds.runtime.matrix.data.LibMatrixCUDA.getDensePointer;
import static org.apache.sysds.runtime.matrix.data.LibMatrixCUDA.isInSparseFormat;

import org.apache.sysds.runtime.controlprogram.caching.MatrixObject;
import org.apache.sysds.runtime.controlprogram.context.ExecutionContext;
import org.apache.sysds.runtime.functionobjects.Power;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContext;
import org.apache.sysds.runtime.matrix.data.LibMatrixCUDA;
import org.apache.sysds.runtime.matrix.data.LibMatrixDNN.PoolingType;
import org.apache.sysds.runtime.matrix.operators.BinaryOperator;
import org.apache.sysds.runtime.matrix.operators.LeftScalarOperator;
import org.apache.sysds.runtime.matrix.operators.RightScalarOperator;
import org.apache.sysds.runtime.matrix.operators.ScalarOperator;

/** Steers cell-wise operations round those of SystemDS's shortcuts that disagree with its CPU code. */
public final class Cellwise {
    private Cellwise() {
    }

    /** The shortcuts take 0 ^ X for X ^ 0, and 1 ^ X for X ^ 1. */
    public static void withScalar(ExecutionContext variables, GPUContext context, String instruction,
            MatrixObject matrix, String outputName, boolean transposed, ScalarOperator operator) {
        if (operator.fn instanceof Power && operator instanceof LeftScalarOperator) {
            LibMatrixCUDA.matrixScalarOp(variables, context, instruction, matrix, outputName, transposed, operator);
        } else {
            LibMatrixCUDA.matrixScalarArithmetic(variables, context, instruction, matrix, outputName, transposed,
                operator);
        }
    }

    /** Returns whether it has done the operation. */
    public static boolean withMatrix(ExecutionContext variables, GPUContext context, String instruction,
            MatrixObject left, MatrixObject right, String outputName, boolean leftTransposed, boolean rightTransposed,
            BinaryOperator operator) {
        // The kernel would take a single cell for a column, and read past it.
        if (right.getNumRows() == 1 && right.getNumColumns() == 1 && left.getNumRows() > 1) {
            double[] cell = new double[1];
            LibMatrixCUDA.cudaSupportFunctions.deviceToHost(context, getDensePointer(context, right, instruction), cell,
                instruction, false);
            LibMatrixCUDA.matrixScalarOp(variables, context, instruction, left, outputName, leftTransposed,
                new RightScalarOperator(operator.fn, cell[0]));
            return true;
        }
        if (operator.fn instanceof Power) {
            makeDense(context, instruction, left, right);
        }
        return false;
    }

    /** The shortcut for an empty operand gives the result the shape of one operand, which may be a vector. */
    public static void prepareComparison(ExecutionContext variables, GPUContext context, String instruction,
            MatrixObject left, MatrixObject right, String outputName, BinaryOperator operator) {
        if (left.getNumRows() != right.getNumRows() || left.getNumColumns() != right.getNumColumns()) {
            makeDense(context, instruction, left, right);
        }
    }

    /** SystemDS would make the dense operand sparse, and leave it and the dense sum that way. */
    public static void makeMixedSumDense(ExecutionContext variables, GPUContext context, String instruction,
            MatrixObject left, MatrixObject right, String outputName, boolean leftTransposed, boolean rightTransposed,
            double alpha, double beta) {
        if (isInSparseFormat(context, left) != isInSparseFormat(context, right)) {
            makeDense(context, instruction, left, right);
        }
    }

    /** On the CPU, no gradient flows through the maxima of an empty image. The result is zeroed already. */
    public static boolean leaveGradientZero(GPUContext context, String instruction, MatrixObject image,
            MatrixObject gradient, MatrixObject maxima, MatrixObject result, int n, int c, int h, int w, int k, int r,
            int s, int padH, int padW, int strideH, int strideW, int p, int q, PoolingType type, double budget) {
        return type == PoolingType.MAX && image.getGPUObject(context).isSparseAndEmpty();
    }

    private static void makeDense(GPUContext context, String instruction, MatrixObject left, MatrixObject right) {
        getDensePointer(context, left, instruction);
        getDensePointer(context, right, instruction);
    }
}
