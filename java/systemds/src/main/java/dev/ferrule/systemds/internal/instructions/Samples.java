package dev.ferrule.systemds.internal.instructions;

import dev.ferrule.DenseMatrix;
import dev.ferrule.DenseOperand;
import dev.ferrule.Expression;
import dev.ferrule.Per;
import java.util.Arrays;
import org.apache.sysds.lops.PickByCount.OperationTypes;
import org.apache.sysds.runtime.instructions.cp.QuantilePickCPInstruction;
import org.apache.sysds.runtime.matrix.data.MatrixBlock;

/** The statistics of one column: its moments, its covariance with another, and its quantiles. */
final class Samples {
    /** Each takes a pass over the column. */
    private static final int MOST_QUANTILES = 256;

    private Samples() {
    }

    /** The CPU's running moments take about as long for each value as its sorting does. */
    static long work(Operands operands) {
        return Layout.CELLS_FOR_A_KEY * operands.size(0);
    }

    static void moment(Job job) {
        job.require(job.count() == 2 && job.columns(0) == 1);
        double order = job.scalar(1);
        job.require(order == 2 || order == 3 || order == 4);
        finishIfFinite(job, deviations(job.dense(0)).pow(order).mean());
    }

    static void covariance(Job job) {
        job.require(job.count() == 2 && job.columns(0) == 1 && job.haveOneShape(0, 1));
        finishIfFinite(job,
            deviations(job.dense(0)).multiplyElements(deviations(job.dense(1))).sum() / (job.rows(0) - 1));
    }

    /** The result has the values in order, each beside its count. Zero has one row, even if its count is 0. */
    static void sortForQuantiles(Job job) {
        job.require(job.count() == 1 && job.columns(0) == 1 && Job.isExact(job.rows(0)));
        DenseMatrix x = job.dense(0);
        job.require(!x.lazy().isNaN().any());
        DenseMatrix others = x.select(x);
        DenseMatrix sorted = DenseMatrix.concatenateRows(job.constant(0), others).sort(Per.COLUMN);
        job.result(sorted.rows(), 2).setBlock(0, 0, sorted).setBlock(0, 1, sorted.where(1, x.rows() - others.rows()));
    }

    /** Reads what {@link #sortForQuantiles} writes. */
    static void pickQuantile(Job job) {
        QuantilePickCPInstruction pick = (QuantilePickCPInstruction) job.instruction;
        job.require(pick.isInMem() && job.columns(0) == 2);
        DenseMatrix sorted = job.dense(0);
        DenseMatrix values = sorted.columnRange(0, 1);
        Expression counts = sorted.columnRange(1, 2).lazy();
        // A script's own weights may be anything.
        Expression isCount = counts.equalTo(counts.abs().floor()).and(values.lazy().isFinite());
        job.require(isCount.where(counts.not(), job.constant(2)).sum() <= 1);
        DenseMatrix ranks = counts.cumulativeSum(Per.COLUMN);
        double total = ranks.get(ranks.rows() - 1, 0);
        job.require(Job.isExact(4 * total));
        if (pick.getOperationType() == OperationTypes.IQM) {
            Expression within = ranks.lazy().clip(total / 4, total * 3 / 4)
                .minus(ranks.lazy().minus(counts).clip(total / 4, total * 3 / 4));
            finishIfFinite(job, within.multiplyElements(values).sum() / (total / 2));
            return;
        }
        if (!job.output().isScalar()) {
            pickSeveral(job, total, ranks, values);
            return;
        }
        double rank = Math.ceil(total * (pick.getOperationType() == OperationTypes.MEDIAN ? 0.5 : job.scalar(1)));
        job.require(rank >= 1 && rank < total);
        double value = valueAt(job, rank, ranks, values);
        // The second condition is the CPU's, and can fail for a column with many zeros.
        boolean isBetween = total % 2 == 0 && rank < sorted.rows() - 1;
        finishIfFinite(job, isBetween ? (value + valueAt(job, rank + 1, ranks, values)) / 2 : value);
    }

    /** Unlike a single one, these never lie between two values. */
    private static void pickSeveral(Job job, double total, DenseMatrix ranks, DenseMatrix values) {
        job.require(job.columns(1) == 1 && job.rows(1) <= MOST_QUANTILES);
        // In doubles, since a float's error may change the rank.
        MatrixBlock shares = job.matrix(1).acquireReadAndRelease();
        double[] places = new double[job.rows(1)];
        Arrays.setAll(places, i -> Math.ceil(total * shares.get(i, 0)));
        job.require(Arrays.stream(places).allMatch(rank -> rank >= 1 && rank < total));
        DenseMatrix wanted = DenseMatrix.of(job.device, job.precision, places.length, 1, places);
        ranks.t().lazy().greaterOrEqual(wanted).where(values.t(), job.constant(Double.POSITIVE_INFINITY))
            .min(Per.ROW, job.result(job.rows(1), 1));
    }

    private static double valueAt(Job job, double rank, DenseMatrix ranks, DenseMatrix values) {
        return ranks.lazy().greaterOrEqual(rank).where(values, job.constant(Double.POSITIVE_INFINITY)).min();
    }

    private static Expression deviations(DenseOperand x) {
        return x.lazy().minus(x.mean(Per.MATRIX));
    }

    private static void finishIfFinite(Job job, double value) {
        job.require(Double.isFinite(value));
        job.finish(value);
    }
}
