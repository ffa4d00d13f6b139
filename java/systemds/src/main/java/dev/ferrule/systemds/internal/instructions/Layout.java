package dev.ferrule.systemds.internal.instructions;

import dev.ferrule.DenseMatrix;
import dev.ferrule.Expression;
import dev.ferrule.IndexMatrix;
import dev.ferrule.Order;
import dev.ferrule.Per;
import dev.ferrule.SparseMatrix;
import org.apache.sysds.runtime.instructions.cp.CPOperand;
import org.apache.sysds.runtime.instructions.cp.ReshapeCPInstruction;

/** The instructions that move a matrix's cells about. */
final class Layout {
    /** The CPU goes through so many cells in the time that it takes to sort one. */
    static final long CELLS_FOR_A_KEY = 8;

    private Layout() {
    }

    static void transpose(Job job) {
        if (job.isSparse(0)) {
            job.finish(job.sparse(0).transpose());
        } else if (job.isUnstored()) {
            job.finish(job.dense(0).t());
        } else if (Math.min(job.rows(0), job.columns(0)) == 1) {
            job.dense(0).reshape(job.columns(0), job.rows(0), job.result(job.columns(0), job.rows(0)));
        } else {
            job.dense(0).transpose(job.result(job.columns(0), job.rows(0)));
        }
    }

    static void reshape(Job job) {
        ReshapeCPInstruction reshape = (ReshapeCPInstruction) job.instruction;
        long rows = job.whole(reshape.getOpRows());
        long columns = job.whole(reshape.getOpCols());
        job.require(rows > 0 && job.cells(0) % rows == 0 && job.cells(0) / rows == columns
            && Math.max(rows, columns) <= Operands.MOST_CELLS);
        boolean isByRow = job.variables.getScalarInput(reshape.getOpByRow()).getBooleanValue();
        boolean isSparse = job.isSparse(0);
        DenseMatrix x = job.dense(0);
        if (isSparse) {
            job.finish((isByRow ? x.reshape((int) rows, (int) columns)
                : x.transpose().reshape((int) columns, (int) rows).transpose()).toSparse());
        } else if (isByRow) {
            x.reshape((int) rows, (int) columns, job.result(rows, columns));
        } else {
            x.transpose().reshape((int) columns, (int) rows).transpose(job.result(rows, columns));
        }
    }

    static void reverse(Job job) {
        int rows = job.rows(0);
        job.require(Job.isExact(rows));
        takeRows(job, job.constant(rows - 1).minus(Expression.rowIndices(job.device, job.precision, rows, 1))
            .toIndices(rows));
    }

    static long sortingWork(Operands operands) {
        return operands.operandAt(2).isScalar() ? Math.max(operands.size(0), CELLS_FOR_A_KEY * operands.rows(0))
            : Entry.NEVER;
    }

    static void order(Job job) {
        long by = job.whole(job.operandAt(2));
        job.require(by >= 1 && by <= job.columns(0));
        int column = (int) by - 1;
        DenseMatrix keys = job.isSparse(0) ? job.sparse(0).columnRange(column, column + 1).toDense()
            : job.dense(0).columnRange(column, column + 1);
        // Where the CPU puts NaN depends on where it was.
        job.require(!keys.lazy().isNaN().any() && Job.isExact(job.rows(0)));
        Order order = isSet(job, job.operandAt(3)) ? Order.DESCENDING : Order.ASCENDING;
        IndexMatrix places = keys.argSort(Per.COLUMN, order);
        if (isSet(job, job.operandAt(4))) {
            job.finish(places.toDense(job.precision).lazy().plus(1));
        } else {
            takeRows(job, places);
        }
    }

    static void diagonal(Job job) {
        if (job.columns(0) == 1) {
            job.finish(SparseMatrix.identity(job.device, job.precision, job.rows(0)).withValues(job.dense(0)));
        } else {
            job.require(job.rows(0) == job.columns(0));
            job.finish(job.isSparse(0) ? job.sparse(0).diagonal() : job.dense(0).diagonal());
        }
    }

    static void triangle(Job job) {
        boolean isLower = job.opcode().equals("lowertri");
        int offset = Boolean.parseBoolean(job.parameter("diag")) ? 0 : isLower ? -1 : 1;
        if (!Boolean.parseBoolean(job.parameter("values"))) {
            // The CPU gives ones, but not in the rows that a sparse block lacks.
            job.require(job.dense(0).all());
            DenseMatrix ones = job.result(job.rows(0), job.columns(0)).fill(1);
            triangle(ones, isLower, offset, ones);
        } else if (job.isSparse(0)) {
            job.finish(isLower ? job.sparse(0).lowerTriangle(offset) : job.sparse(0).upperTriangle(offset));
        } else {
            triangle(job.dense(0), isLower, offset, job.result(job.rows(0), job.columns(0)));
        }
    }

    private static DenseMatrix triangle(DenseMatrix x, boolean isLower, int offset, DenseMatrix into) {
        return isLower ? x.lowerTriangle(offset, into) : x.upperTriangle(offset, into);
    }

    private static void takeRows(Job job, IndexMatrix rows) {
        if (job.isSparse(0)) {
            job.finish(job.sparse(0).takeRows(rows));
        } else {
            job.dense(0).takeRows(rows, job.result(job.rows(0), job.columns(0)));
        }
    }

    private static boolean isSet(Job job, CPOperand flag) {
        return job.variables.getScalarInput(flag).getBooleanValue();
    }
}
