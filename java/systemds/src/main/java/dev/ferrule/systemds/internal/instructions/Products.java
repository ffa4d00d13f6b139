package dev.ferrule.systemds.internal.instructions;

import dev.ferrule.DenseMatrix;
import dev.ferrule.Operand;
import dev.ferrule.Per;
import dev.ferrule.SparseMatrix;
import org.apache.sysds.runtime.instructions.cp.AggregateBinaryCPInstruction;
import org.apache.sysds.runtime.instructions.cp.MMChainCPInstruction;
import org.apache.sysds.runtime.instructions.cp.MMTSJCPInstruction;

/** Matrix products. */
final class Products {
    /** The CPU multiplies and adds this many times while it would go through one cell. */
    static final long TERMS_FOR_A_CELL = 8;

    private Products() {
    }

    static long productWork(Operands operands) {
        AggregateBinaryCPInstruction product = (AggregateBinaryCPInstruction) operands.instruction;
        if (product.transposeLeft || product.transposeRight || operands.columns(0) != operands.rows(1)) {
            return Entry.NEVER;
        }
        return work(operands, (double) operands.size(0) * operands.size(1) / operands.rows(1));
    }

    static long selfProductWork(Operands operands) {
        double size = operands.size(0);
        return work(operands, size * size / (isLeft(operands) ? operands.rows(0) : operands.columns(0)));
    }

    static void product(Job job) {
        multiply(job, job.input(0), job.input(1));
    }

    static void selfProduct(Job job) {
        int side = isLeft(job) ? job.columns(0) : job.rows(0);
        if (job.isSparse(0)) {
            SparseMatrix x = job.sparse(0);
            multiply(job, isLeft(job) ? x.transpose() : x, isLeft(job) ? x : x.transpose());
        } else if (side == 1) {
            job.dense(0).lazy().square().sum(Per.MATRIX, job.result(1, 1));
        } else if (isLeft(job)) {
            job.dense(0).gram(job.result(side, side));
        } else {
            job.dense(0).transpose().gram(job.result(side, side));
        }
    }

    /** X'(Xv), X'(w * Xv) and X'(Xv - w). One kernel reads a dense X once. */
    static void chain(Job job) {
        job.require(job.rows(1) == job.columns(0) && job.columns(1) == 1
            && (job.count() == 2 || job.rows(2) == job.rows(0) && job.columns(2) == 1));
        Operand x = job.input(0);
        DenseMatrix v = job.dense(1);
        switch (((MMChainCPInstruction) job.instruction).getMMChainType()) {
            case XtXv -> x.gramTimes(v, job.result(x.columns(), 1));
            case XtwXv -> x.weightedGramTimes(v, job.dense(2), job.result(x.columns(), 1));
            case XtXvy -> x.leastSquaresGradient(v, job.dense(2), job.result(x.columns(), 1));
            default -> job.require(false);
        }
    }

    private static void multiply(Job job, Operand left, Operand right) {
        if (left instanceof SparseMatrix a && right instanceof SparseMatrix b) {
            // A sparse product has to find each term's place, which is wasted if the result fills up, or is narrow.
            double terms = (double) a.nnz() * b.nnz() / b.rows();
            boolean isNarrow = b.columns() <= Tables.FEW_COLUMNS && job.mayBeDense((long) a.rows() * b.columns());
            if (terms < (double) a.rows() * b.columns() && !isNarrow
                    || !job.mayBeDense((long) b.rows() * b.columns())) {
                job.require(terms < Operands.MOST_CELLS);
                job.finish(a.times(b));
            } else {
                a.times(b.toDense(), job.result(a.rows(), b.columns()));
            }
        } else {
            left.times(right, job.result(left.rows(), right.columns()));
        }
    }

    private static long work(Operands operands, double terms) {
        return Math.max(operands.largest(), (long) (terms / TERMS_FOR_A_CELL));
    }

    private static boolean isLeft(Operands operands) {
        return ((MMTSJCPInstruction) operands.instruction).getMMTSJType().isLeft();
    }
}
