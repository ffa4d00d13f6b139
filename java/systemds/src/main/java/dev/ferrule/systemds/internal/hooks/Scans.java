package dev.ferrule.systemds.internal.hooks;

import jcuda.Pointer;
import org.apache.sysds.runtime.DMLRuntimeException;
import org.apache.sysds.runtime.controlprogram.caching.MatrixObject;
import org.apache.sysds.runtime.controlprogram.context.ExecutionContext;
import org.apache.sysds.runtime.instructions.gpu.context.ExecutionConfig;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContext;
import org.apache.sysds.runtime.instructions.gpu.context.JCudaKernels;
import org.apache.sysds.runtime.matrix.data.LibMatrixCUDA;

/** Launch plans for those of SystemDS's kernels that need several passes. */
public final class Scans {
    // The phases of the cumsumprod kernel.
    private static final int TOTALS_OF_BLOCKS = 0;
    private static final int RUNNING_TOTALS = 2;
    private static final int RESULTS = 3;
    private static final int SHORTEST_BLOCK = 128;

    private Scans() {
    }

    /**
     * A reduction's second pass runs in place, which is safe only in one block. The kernel strides over its input, so
     * the first pass can do with as many blocks as one block can sum up.
     */
    public static int[] limitBlocks(int[] blocksThreadsAndBytes, GPUContext context, int cells) {
        blocksThreadsAndBytes[0] = Math.min(blocksThreadsAndBytes[0], 2 * context.getMaxThreadsPerBlock());
        return blocksThreadsAndBytes;
    }

    /** Totals each block of rows, scans those totals, and starts each block from the one before it. */
    public static void cumulativeSumProduct(ExecutionContext variables, GPUContext context, String instruction,
            String kernel, MatrixObject input, String outputName) {
        if (input.getNumColumns() != 2) {
            throw new DMLRuntimeException("cumsumprod needs two columns, but has " + input.getNumColumns());
        }
        int rows = LibMatrixCUDA.toInt(input.getNumRows());
        int height = Math.max(SHORTEST_BLOCK, (int) Math.sqrt(rows));
        int blocks = (rows - 1) / height + 1;
        Pointer pairs = LibMatrixCUDA.getDensePointer(context, input, instruction);
        Pointer output = Memory.unzeroedCells(variables, context, instruction, outputName, rows, 1);
        JCudaKernels kernels = context.getKernels();
        Pointer none = new Pointer();
        try (Scratch scratch = new Scratch(context, instruction)) {
            Pointer totals = scratch.values(2L * blocks);
            if (blocks > 1) {
                kernels.launchKernel(kernel, new ExecutionConfig(blocks, 1), pairs, none, none, totals, rows, height,
                    TOTALS_OF_BLOCKS);
                kernels.launchKernel(kernel, new ExecutionConfig(1, 1), totals, totals, none, none, blocks - 1,
                    blocks - 1, RUNNING_TOTALS);
            }
            kernels.launchKernel(kernel, new ExecutionConfig(blocks, 1), pairs, output, totals, none, rows, height,
                RESULTS);
        }
    }
}
