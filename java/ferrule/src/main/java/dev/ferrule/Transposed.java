package dev.ferrule;

import static dev.ferrule.internal.Failures.required;

/** What {@link Operand#t()} gives for a matrix. */
record Transposed(RealMatrix<?> matrix) implements Operand {
    @Override
    public Operand t() {
        return matrix;
    }

    static RealMatrix<?> matrixOf(Operand operand, String name) {
        return required(operand, name) instanceof Transposed transposed ? transposed.matrix : (RealMatrix<?>) operand;
    }

    static int opOf(Operand operand) {
        return operand instanceof Transposed ? CudaSupportFunctions.OP_T : CudaSupportFunctions.OP_N;
    }
}
