package dev.ferrule.systemds.internal.instructions;

import dev.ferrule.DenseOperand;
import dev.ferrule.Expression;
import dev.ferrule.Operand;
import org.apache.sysds.runtime.instructions.cp.BinaryMatrixMatrixCPInstruction;

/** The instructions that work cell by cell. Each is one pass, however many operands it has. */
final class Cells {
    /** An expression has room for only so many matrices. */
    private static final int MOST_TERMS = 6;

    private Cells() {
    }

    static long work(Operands operands) {
        int rows = 1;
        int columns = 1;
        for (int i = 0; i < operands.count(); i++) {
            rows = Math.max(rows, operands.rows(i));
            columns = Math.max(columns, operands.columns(i));
        }
        // The compiler turns some uses of a 1 x 1 matrix into doubles, which scripts then test against the others.
        if (rows == 1 && columns == 1 && Job.isSingle()
                || operands.instruction instanceof BinaryMatrixMatrixCPInstruction binary && binary.isInPlace()) {
            return Entry.NEVER;
        }
        // The CPU mostly makes a dense result of a sparse matrix too, and always of a column and a row.
        long cells = (long) rows * columns;
        return isOuter(operands) ? cells : Math.max(operands.largest(), Math.min(cells, 8 * operands.largest()));
    }

    static void unary(Job job) {
        job.finish(Patterns.map(job, job.input(0), x -> Arithmetic.of(job.opcode(), x)));
    }

    static void logarithm(Job job) {
        if (job.count() == 1) {
            unary(job);
        } else {
            job.require(job.isMatrix(0));
            binary(job);
        }
    }

    static void binary(Job job) {
        boolean isBroadcast = job.rows(0) == job.rows(1) && job.columns(1) == 1
            || job.columns(0) == job.columns(1) && job.rows(1) == 1;
        job.require(!job.isMatrix(0) || !job.isMatrix(1) || job.haveOneShape(0, 1) || isBroadcast
            || isOuter(job) && job.mayBeDense((long) job.rows(0) * job.columns(1)));
        String opcode = job.opcode();
        if (opcode.equals("^") && !job.isMatrix(1) && Double.isFinite(job.scalar(1))) {
            opcode = job.scalar(1) == 2 ? "^2" : "finite^";
        }
        String function = opcode;
        job.finish(function.equals("^2") || function.equals("*2")
            ? Patterns.map(job, job.input(0), x -> Arithmetic.of(function, x))
            : combine(job, function, job.input(0), job.input(1)));
    }

    static void nary(Job job) {
        job.finish(fold(job, job.opcode().substring(1)));
    }

    /** Combines all inputs, which are scalars or have one shape. */
    static Operand fold(Job job, String opcode) {
        requireOneShape(job);
        Operand total = job.input(0);
        for (int i = 1; i < job.count(); i++) {
            total = combine(job, opcode, total, job.input(i));
            if (i % MOST_TERMS == 0 && total instanceof Expression terms) {
                total = terms.evaluate();
            }
        }
        return total;
    }

    static void ternary(Job job) {
        requireOneShape(job);
        if (job.opcode().equals("ifelse")) {
            job.finish(choose(job));
        } else {
            Operand term = combine(job, "*", job.input(1), job.input(2));
            job.finish(combine(job, job.opcode().substring(0, 1), job.input(0), term));
        }
    }

    static void replace(Job job) {
        double pattern = Double.parseDouble(job.parameter("pattern"));
        double replacement = Double.parseDouble(job.parameter("replacement"));
        job.finish(Patterns.map(job, job.input(0), x -> x.lazy().replace(pattern, replacement)));
    }

    static void reluBackward(Job job) {
        job.require(job.haveOneShape(0, 1));
        job.finish(Patterns.combine(job, job.input(0), job.input(1),
            (x, gradient) -> x.lazy().greaterThan(0).where(gradient, job.constant(0))));
    }

    /** Each row holds one run of cells for each of the bias's channels. */
    static void bias(Job job) {
        job.require(job.columns(1) == 1 && job.columns(0) % job.rows(1) == 0);
        DenseOperand row = Bias.asRow(job.dense(1), job.columns(0));
        job.finish(combine(job, job.opcode().equals("bias_add") ? "+" : "*", job.input(0), row));
    }

    static Operand combine(Job job, String opcode, Operand a, Operand b) {
        return Patterns.combine(job, a, b, (x, y) -> Arithmetic.of(opcode, x, y));
    }

    private static Operand choose(Job job) {
        if (!job.isSparse(0) && !job.isSparse(1) && !job.isSparse(2)) {
            return job.dense(job.input(0)).lazy().where(job.dense(job.input(1)), job.dense(job.input(2)));
        }
        Operand condition = job.input(0);
        DenseOperand zero = job.constant(0);
        return combine(job, "+", Patterns.combine(job, condition, job.input(1), (c, x) -> c.lazy().where(x, zero)),
            Patterns.combine(job, condition, job.input(2), (c, x) -> c.lazy().where(zero, x)));
    }

    private static boolean isOuter(Operands operands) {
        return operands.count() == 2 && operands.isMatrix(0) && operands.isMatrix(1) && operands.columns(0) == 1
            && operands.rows(1) == 1;
    }

    private static void requireOneShape(Job job) {
        int first = -1;
        for (int i = 0; i < job.count(); i++) {
            if (job.isMatrix(i)) {
                first = first < 0 ? i : first;
                job.require(job.haveOneShape(first, i));
            }
        }
    }
}
