package dev.ferrule.systemds.internal.instructions;

import dev.ferrule.Expression;
import dev.ferrule.Operand;
import dev.ferrule.SparseMatrix;
import org.apache.sysds.runtime.matrix.data.MatrixBlock;

/**
 * Second attempts at products, quotients and powers in which a zero has met Inf or NaN. They skip the zeros that the
 * CPU skips, where that follows from the operands' formats alone.
 */
public final class Skipping {
    private Skipping() {
    }

    public static void run(Job job) {
        switch (job.opcode()) {
            case "*" -> job.finish(product(job));
            case "^" -> job.finish(power(job));
            case "/" -> job.finish(reciprocal(job));
            default -> job.require(false);
        }
    }

    private static Operand product(Job job) {
        int side = isSparseOnCpu(job, 0) ? 0 : 1;
        job.require(side == 0 || isSparseOnCpu(job, 1));
        SparseMatrix sparse = job.sparse(side).dropZeros();
        if (side == 0 && job.isMatrix(1) && job.columns(1) == 1) {
            // It skips a row that is empty or has a factor of 0, and goes through all cells of the others.
            Expression factors = Patterns.filled(sparse, 1).rowSums().lazy().where(job.dense(1), job.constant(0));
            return Patterns.combine(job, sparse, factors,
                (x, y) -> Arithmetic.zeroWhere(y.lazy().not(), x.lazy().multiplyElements(y)));
        }
        job.require(!job.isSparse(1 - side) && (!job.isMatrix(1 - side) || job.haveOneShape(0, 1))
            && sparse.values().lazy().isFinite().all());
        return sparse.withValues(sparse.values().lazy().multiplyElements(Patterns.at(sparse, job.input(1 - side))));
    }

    private static Operand power(Job job) {
        job.require(!job.isMatrix(1) && Double.isFinite(job.scalar(1)) && isSparseOnCpu(job, 0));
        SparseMatrix sparse = job.sparse(0).dropZeros();
        return sparse.withValues(sparse.values().lazy().pow(job.scalar(1)));
    }

    /** A sparse block has no -0. */
    private static Operand reciprocal(Job job) {
        job.require(!job.isMatrix(0) && hasSparseBlock(job, 1));
        return job.constant(job.scalar(0)).divide(job.dense(1).lazy().plus(0));
    }

    private static boolean isSparseOnCpu(Job job, int input) {
        return Math.min(job.rows(input), job.columns(input)) > 1 && hasSparseBlock(job, input);
    }

    /** A result of the device's would take the format that suits its count. */
    private static boolean hasSparseBlock(Job job, int input) {
        return !job.hasDenseBuffer(input) || job.isOnlyOnDevice(input) && MatrixBlock.evalSparseFormatInMemory(
            job.rows(input), job.columns(input), job.dense(input).countNonzero(), true);
    }
}
