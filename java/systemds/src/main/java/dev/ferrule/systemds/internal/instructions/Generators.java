package dev.ferrule.systemds.internal.instructions;

import dev.ferrule.Backend;
import dev.ferrule.Expression;
import org.apache.sysds.api.DMLScript;
import org.apache.sysds.conf.ConfigurationManager;
import org.apache.sysds.hops.DataGenOp;
import org.apache.sysds.runtime.instructions.cp.DataGenCPInstruction;
import org.apache.sysds.runtime.matrix.data.LibMatrixDatagen;
import org.apache.sysds.runtime.util.UtilFunctions;

/** The instructions that make a matrix of nothing. Each gives exactly the CPU's values, or leaves the job to it. */
final class Generators {
    private static final int WORDS_OF_A_MATRIX_RAND = 12;
    /** The CPU fills an array so much faster than it computes one. */
    private static final long CONSTANTS_FOR_A_CELL = 4;
    /** The CPU is slow at a mask, which then meets a matrix that is on the device. */
    private static final long WORK_FOR_A_MASKED_CELL = 4;
    /** In a sparse block, the CPU chooses the cells in another way. */
    private static final double DENSE_SHARE = 0.45;
    private static final double WHOLE_NUMBERS_IN_A_DOUBLE = 0x1p52;

    private record Sequence(double from, double to, double step) {
        static Sequence of(Operands operands) {
            double from = operands.scalar(operands.operandAt(4));
            double to = operands.scalar(operands.operandAt(5));
            return new Sequence(from, to,
                LibMatrixDatagen.updateSeqIncr(from, to, operands.scalar(operands.operandAt(6))));
        }

        /** The CPU adds the step again and again, which only for whole numbers is the same as multiplying it. */
        boolean isExact() {
            double span = Math.abs(from) + Math.abs(to);
            return from == Math.rint(from) && step == Math.rint(step) && step != 0 && span < WHOLE_NUMBERS_IN_A_DOUBLE
                && Job.isExact(span);
        }

        long length() {
            return UtilFunctions.getSeqLength(from, to, step, false);
        }
    }

    private Generators() {
    }

    static long sequenceWork(Operands operands) {
        Sequence sequence = Sequence.of(operands);
        return sequence.isExact() && sequence.length() > 0 ? sequence.length() / CONSTANTS_FOR_A_CELL : Entry.NEVER;
    }

    static void sequence(Job job) {
        Sequence sequence = Sequence.of(job);
        job.require(sequence.length() <= Operands.MOST_CELLS);
        job.finish(Expression.rowIndices(job.device, job.precision, (int) sequence.length(), 1).times(sequence.step)
            .plus(sequence.from));
    }

    /** A matrix of zeros costs the CPU nothing. */
    static long randomWork(Operands operands) {
        DataGenCPInstruction rand = (DataGenCPInstruction) operands.instruction;
        boolean isUniform = "uniform".equalsIgnoreCase(rand.getPdf());
        if (rand.getSparsity() != 1 && !isMask(rand) || rand.getMinValue() == 0 && rand.getMaxValue() == 0
                || !isUniform && !isNormal(rand) || operands.words().length != WORDS_OF_A_MATRIX_RAND
                || ConfigurationManager.isCompressionEnabled()) {
            return Entry.NEVER;
        }
        long rows = operands.whole(operands.operandAt(1));
        long columns = operands.whole(operands.operandAt(2));
        if (Math.min(rows, columns) <= 0 || Math.max(rows, columns) > Operands.MOST_CELLS) {
            return Entry.NEVER;
        }
        if (isConstant(rand)) {
            return !Job.isSingle() || Double.compare((float) rand.getMinValue(), rand.getMinValue()) == 0
                ? rows * columns / CONSTANTS_FOR_A_CELL : Entry.NEVER;
        }
        // A lineage trace has the seed that the CPU's instruction has drawn for itself.
        return Job.isSingle() || DMLScript.LINEAGE && rand.getSeed() == DataGenOp.UNSPECIFIED_SEED ? Entry.NEVER
            : rows * columns * (isMask(rand) ? WORK_FOR_A_MASKED_CELL : 1);
    }

    static void random(Job job) {
        DataGenCPInstruction rand = (DataGenCPInstruction) job.instruction;
        int rows = (int) job.whole(job.operandAt(1));
        int columns = (int) job.whole(job.operandAt(2));
        if (isConstant(rand)) {
            job.result(rows, columns).fill(rand.getMinValue());
        } else if (isNormal(rand)) {
            HostRandom.fillNormal(job, rand, rows, columns);
        } else {
            job.require(job.device.backend() == Backend.CUDA);
            if (isMask(rand)) {
                JavaRandom.fillMask(job, rand, rows, columns);
            } else {
                JavaRandom.fill(job, rand, rows, columns);
            }
        }
    }

    private static boolean isConstant(DataGenCPInstruction rand) {
        return !isNormal(rand) && rand.getSparsity() == 1
            && Double.compare(rand.getMinValue(), rand.getMaxValue()) == 0;
    }

    private static boolean isMask(DataGenCPInstruction rand) {
        return !isNormal(rand) && rand.getSparsity() >= DENSE_SHARE && rand.getSparsity() < 1
            && rand.getMinValue() == rand.getMaxValue() && Double.isFinite(rand.getMinValue());
    }

    private static boolean isNormal(DataGenCPInstruction rand) {
        return "normal".equalsIgnoreCase(rand.getPdf());
    }
}
