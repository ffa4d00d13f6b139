package dev.ferrule.systemds.internal.instructions;

import dev.ferrule.DenseMatrix;
import dev.ferrule.DenseOperand;
import dev.ferrule.Expression;
import dev.ferrule.Operand;
import dev.ferrule.Per;
import dev.ferrule.SparseMatrix;
import org.apache.sysds.runtime.instructions.cp.BooleanObject;

/** The instructions that reduce a matrix, its rows or its columns. */
final class Aggregates {
    /** After "ua" comes "r" for rows or "c" for columns, and then the function. */
    static final String SIMPLE = "uak+ uark+ uack+ ua+ uar+ uac+ uasqk+ uarsqk+ uacsqk+ uamean uarmean uacmean"
        + " uavar uarvar uacvar uamax uarmax uacmax uamin uarmin uacmin ua* uar* uac*";

    private Aggregates() {
    }

    static void simple(Job job) {
        char direction = job.opcode().charAt(2);
        Per per = direction == 'r' ? Per.ROW : direction == 'c' ? Per.COLUMN : Per.MATRIX;
        reduce(job, job.opcode().substring(per == Per.MATRIX ? 2 : 3), per, job.input(0));
    }

    static void ofProduct(Job job) {
        reduce(job, "+", job.opcode().equals("tak+*") ? Per.MATRIX : Per.COLUMN, Cells.fold(job, "*"));
    }

    static void trace(Job job) {
        job.require(job.rows(0) == job.columns(0));
        reduce(job, "+", Per.MATRIX, job.isSparse(0) ? job.sparse(0).diagonal() : job.dense(0).diagonal());
    }

    /** The last of equal values wins, and NaN never does. */
    static void rowIndex(Job job) {
        job.require(job.words()[4].equals("1") && Job.isExact(job.columns(0)));
        Expression x = job.dense(0).lazy();
        DenseMatrix best = job.opcode().equals("uarimax") ? x.replace(Double.NaN, Double.NEGATIVE_INFINITY).max(Per.ROW)
            : x.replace(Double.NaN, Double.POSITIVE_INFINITY).min(Per.ROW);
        Expression numbers = Expression.columnIndices(job.device, job.precision, 1, job.columns(0)).plus(1);
        x.equalTo(best).where(numbers, job.constant(1)).max(Per.ROW, job.result(job.rows(0), 1));
    }

    static void running(Job job) {
        DenseMatrix x = job.dense(0);
        DenseMatrix result = job.result(x.rows(), x.columns());
        switch (job.opcode()) {
            case "ucumk+" -> x.cumulativeSum(Per.COLUMN, result);
            case "urowcumk+" -> x.cumulativeSum(Per.ROW, result);
            case "ucum*" -> x.cumulativeProduct(Per.COLUMN, result);
            case "ucummin" -> x.cumulativeMin(Per.COLUMN, result);
            default -> x.cumulativeMax(Per.COLUMN, result);
        }
    }

    static void contains(Job job) {
        job.require(job.count() == 1);
        String text = job.parameter("pattern");
        double pattern = job.variables.containsVariable(text)
            ? job.variables.getScalarInput(text, null, false).getDoubleValue() : Double.parseDouble(text);
        Expression values = (job.isSparse(0) ? job.sparse(0).values() : job.dense(0)).lazy();
        boolean hasUnstoredZero = (long) values.rows() * values.columns() < job.cells(0);
        job.finish(new BooleanObject(pattern == 0 && hasUnstoredZero
            || (Double.isNaN(pattern) ? values.isNaN() : values.equalTo(pattern)).any()));
    }

    private static void reduce(Job job, String function, Per per, Operand operand) {
        long count = per == Per.ROW ? operand.columns()
            : per == Per.COLUMN ? operand.rows() : (long) operand.rows() * operand.columns();
        // The variance of one value is 0 on the CPU.
        job.require(count > 1 || !function.equals("var"));
        DenseMatrix result = job.output().isScalar() ? job.cell()
            : job.result(per == Per.ROW ? operand.rows() : 1, per == Per.COLUMN ? operand.columns() : 1);
        if (operand instanceof SparseMatrix sparse && !function.equals("*")) {
            ofSparse(job, function, per, sparse, count).lazy().into(result);
        } else {
            ofDense(function, per, job.watched(job.dense(operand)), count, result);
        }
        if (job.output().isScalar()) {
            double value = result.get(0, 0);
            // In the CPU's sum, an infinite term takes the place of all before it, NaN and other infinities included.
            job.require(!Double.isNaN(value) || !Patterns.valuesOf(operand).lazy().isInfinite().any());
            job.finish(value);
        }
    }

    private static DenseMatrix ofDense(String function, Per per, DenseOperand x, long count, DenseMatrix result) {
        return switch (function) {
            case "sqk+" -> x.lazy().square().sum(per, result);
            case "mean" -> x.mean(per, result);
            case "var" -> x.variance(per).lazy().times(count / (count - 1.0)).into(result);
            case "min" -> x.min(per, result);
            case "max" -> x.max(per, result);
            case "*" -> x.product(per, result);
            default -> x.sum(per, result);
        };
    }

    private static DenseOperand ofSparse(Job job, String function, Per per, SparseMatrix x, long count) {
        return switch (function) {
            case "sqk+" -> sum(per, x.withValues(x.values().lazy().square()));
            case "mean" -> sum(per, x).lazy().divide(count);
            case "var" -> squaredDeviations(job, per, x, count).divide(count - 1.0);
            case "min" -> x.min(per);
            case "max" -> x.max(per);
            default -> sum(per, x);
        };
    }

    /** Those of the entries, and those of the zeros between them. */
    private static Expression squaredDeviations(Job job, Per per, SparseMatrix x, long count) {
        DenseMatrix mean = sum(per, x).divide(count);
        DenseMatrix ofEntries = sum(per, x.withValues(x.values().lazy().minus(Patterns.at(x, mean)).square()));
        Expression zeros = job.constant(count).minus(sum(per, Patterns.filled(x, 1)));
        return zeros.multiplyElements(mean.lazy().square()).plus(ofEntries);
    }

    private static DenseMatrix sum(Per per, SparseMatrix x) {
        return per == Per.ROW ? x.rowSums() : per == Per.COLUMN ? x.columnSums() : x.values().sum(per);
    }
}
