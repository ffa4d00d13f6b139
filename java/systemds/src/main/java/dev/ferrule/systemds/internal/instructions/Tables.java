package dev.ferrule.systemds.internal.instructions;

import dev.ferrule.DenseMatrix;
import dev.ferrule.DenseOperand;
import dev.ferrule.Expression;
import dev.ferrule.IndexMatrix;
import dev.ferrule.Operand;
import dev.ferrule.SparseMatrix;
import java.util.Set;
import org.apache.sysds.runtime.instructions.cp.CtableCPInstruction;

/** The instructions that take values for places, counted from 1. */
final class Tables {
    /** Up to this width, a matrix with one entry in each row is quicker to use when dense. */
    static final int FEW_COLUMNS = 32;

    private static final int WEIGHTS = 2;

    /** A column of whole numbers from 1, and the largest of them. */
    private record Places(Expression numbers, int last) {
        /** The CPU refuses smaller numbers, and skips NaN. */
        static Places of(Job job, DenseOperand values) {
            double last = Math.floor(values.lazy().greaterOrEqual(1).where(values, job.constant(Double.NaN)).max());
            job.require(last <= Operands.MOST_CELLS && Job.isExact(last));
            return new Places(values.lazy().floor(), (int) last);
        }

        static Places ofRows(Job job, int rows) {
            job.require(Job.isExact(rows));
            return new Places(Expression.rowIndices(job.device, job.precision, rows, 1).plus(1), rows);
        }

        IndexMatrix indices(int bound) {
            return numbers.minimum(bound).minus(1).toIndices(bound);
        }
    }

    private Tables() {
    }

    static long work(Operands operands) {
        return operands.size(operands.isTableOfSeq() ? 1 : 0) * Layout.CELLS_FOR_A_KEY;
    }

    static void table(Job job) {
        CtableCPInstruction table = (CtableCPInstruction) job.instruction;
        int first = table.getIsExpand() ? 1 : 0;
        job.require(!table.getIgnoreZeros() && job.isMatrix(first));
        for (int i = first; i <= WEIGHTS; i++) {
            job.require(!job.isMatrix(i) || job.haveOneShape(first, i) && !job.isSparse(i));
        }
        long height = job.whole(table.getOutDim1());
        long width = job.whole(table.getOutDim2());
        boolean isShaped = height != -1 && width != -1;
        job.require(!isShaped || Math.min(height, width) > 0 && Math.max(height, width) <= Operands.MOST_CELLS);
        int count = (int) job.cells(first);
        Places columns = Places.of(job, column(job, 1, count));
        width = isShaped ? width : columns.last;
        if (table.getIsExpand()) {
            job.require(job.columns(1) == 1 && !job.isMatrix(WEIGHTS) && Math.abs(job.scalar(WEIGHTS)) > 0);
            job.finish(oneInEachRow(job, columns, (int) width, job.scalar(WEIGHTS)));
        } else {
            Places rows = Places.of(job, column(job, 0, count));
            DenseOperand weights = column(job, WEIGHTS, count);
            job.require(job.isMatrix(WEIGHTS) ? !weights.lazy().isNaN().any() : !Double.isNaN(job.scalar(WEIGHTS)));
            job.finish(sum(job, rows, columns, weights, isShaped ? (int) height : rows.last, (int) width));
        }
    }

    static void expand(Job job) {
        double most = Double.parseDouble(job.parameter("max"));
        job.require(job.columns(0) == 1 && most >= 1 && most <= Operands.MOST_CELLS && Job.isExact(most + 1));
        Expression values = job.dense(0).lazy();
        Expression numbers = Boolean.parseBoolean(job.parameter("cast")) ? values.floor() : values;
        job.require(Boolean.parseBoolean(job.parameter("ignore")) || numbers.greaterOrEqual(1).all());
        // All else goes beyond the last column, and is dropped there.
        int beyond = (int) most + 1;
        Expression isPlace = numbers.greaterOrEqual(1).and(numbers.equalTo(numbers.floor()));
        Operand result = oneInEachRow(job, new Places(isPlace.where(numbers, beyond), beyond), beyond - 1, 1);
        if (!job.parameter("dir").equals("rows")) {
            job.finish(result);
        } else {
            job.finish(result instanceof SparseMatrix sparse ? sparse.transpose()
                : job.dense(result).lazy().evaluate().transpose());
        }
    }

    /** The sum, mean, variance or count of each group of rows. */
    static void aggregate(Job job) {
        String function = job.parameter("fn");
        job.require(Set.of("sum", "mean", "variance", "count").contains(function) && job.count() == 2
            && job.parameter("weights") == null && job.columns(1) == 1 && job.rows(0) == job.rows(1)
            && (job.columns(0) == 1 || job.parameter("ngroups") != null) && Job.isExact(job.rows(0)));
        Places groups = Places.of(job, job.dense(1));
        int count = job.parameter("ngroups") == null ? groups.last : (int) Double.parseDouble(job.parameter("ngroups"));
        DenseMatrix x = job.dense(0);
        job.require(groups.last <= count && x.lazy().isFinite().all());
        IndexMatrix indices = groups.indices(count);
        DenseMatrix result = job.result(count, x.columns());
        switch (function) {
            case "sum" -> x.sumRowsBy(indices, count, result);
            case "mean" -> perMember(x, indices, count, 0).into(result);
            case "variance" -> {
                DenseMatrix centres = perMember(x, indices, count, 0).evaluate().takeRows(indices);
                perMember(x.lazy().minus(centres).square().evaluate(), indices, count, 1).into(result);
            }
            default -> result.fill(0).plus(indices.counts(job.precision, count), result);
        }
    }

    /** Each group's sum over its size, less so many degrees of freedom. */
    private static Expression perMember(DenseMatrix x, IndexMatrix groups, int count, int spent) {
        return x.sumRowsBy(groups, count).lazy()
            .divide(groups.counts(x.precision(), count).lazy().minus(spent).maximum(1));
    }

    private static Operand oneInEachRow(Job job, Places columns, int width, double weight) {
        int rows = columns.numbers.rows();
        if (width <= FEW_COLUMNS && job.mayBeDense((long) rows * width)) {
            return columns.numbers.equalTo(Expression.columnIndices(job.device, job.precision, 1, width).plus(1))
                .where(job.constant(weight), job.constant(0));
        }
        return sum(job, Places.ofRows(job, rows), columns,
            DenseMatrix.filled(job.device, job.precision, rows, 1, weight), rows, width);
    }

    /** Places beyond the result's shape do not count. */
    private static SparseMatrix sum(Job job, Places rows, Places columns, DenseOperand weights, int height, int width) {
        DenseOperand counted = rows.last <= height && columns.last <= width ? weights
            : Arithmetic.zeroWhere(rows.numbers.greaterThan(height).or(columns.numbers.greaterThan(width)), weights);
        return SparseMatrix.ofTriples(height, width, rows.indices(height), columns.indices(width), counted);
    }

    private static DenseMatrix column(Job job, int input, int count) {
        return job.isMatrix(input) ? DenseMatrix.over(job.device, job.precision, count, 1, job.dense(input).pointer())
            : DenseMatrix.filled(job.device, job.precision, count, 1, job.scalar(input));
    }
}
