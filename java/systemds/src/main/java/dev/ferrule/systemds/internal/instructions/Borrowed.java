package dev.ferrule.systemds.internal.instructions;

import dev.ferrule.OutOfDeviceMemoryException;
import java.util.Arrays;
import org.apache.sysds.lops.Lop;
import org.apache.sysds.runtime.DMLRuntimeException;
import org.apache.sysds.runtime.instructions.cp.DnnCPInstruction;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContextPool;
import org.apache.sysds.runtime.util.DnnUtils;

/** The instructions whose GPU form is SystemDS's own, with the agent's corrections. */
final class Borrowed {
    /** Strides, padding, the images' shape and the filters' follow the matrices. */
    private static final int SHAPE_WORDS = 12;

    private Borrowed() {
    }

    static long convolutionWork(Operands operands) {
        long[] shape = shape(operands);
        return Math.max(operands.largest(),
            (long) (outputCells(shape) * shape[5] * shape[10] * shape[11] / Products.TERMS_FOR_A_CELL));
    }

    /** The GPU's instruction has the CPU's words, but for the number of threads. */
    static void run(Job job) {
        for (int i = 0; i < job.count(); i++) {
            job.require(job.isMatrix(i) && job.mayBeDense(job.cells(i)));
            job.charge(job.cells(i));
        }
        int end = job.count() + 2;
        String budget = "";
        if (job.instruction instanceof DnnCPInstruction) {
            long[] shape = shape(job);
            double largest = Math.max(outputCells(shape), (double) shape[4] * shape[5] * shape[6] * shape[7]);
            job.require(largest <= Operands.MOST_CELLS);
            job.charge((long) largest);
            budget = Lop.OPERAND_DELIMITOR + GPUContextPool.initialGPUMemBudget() / 4;
            end += SHAPE_WORDS;
        }
        try {
            job.text().onGpu(end, budget).processInstruction(job.variables);
        } catch (OutOfDeviceMemoryException e) {
            // It has made what room it could, and still holds its operands, so it cannot be tried again.
            throw new DMLRuntimeException(e);
        }
    }

    private static long[] shape(Operands operands) {
        long[] shape = new long[SHAPE_WORDS];
        Arrays.setAll(shape, i -> operands.whole(operands.operandAt(1 + operands.count() + i)));
        return shape;
    }

    /** Of a convolution. A pooling has the images' channels in the place of the filters. */
    private static double outputCells(long[] shape) {
        long channels = shape[8] > 0 ? shape[8] : shape[5];
        return (double) shape[4] * channels * DnnUtils.getP(shape[6], shape[10], shape[0], shape[2])
            * DnnUtils.getQ(shape[7], shape[11], shape[1], shape[3]);
    }
}
