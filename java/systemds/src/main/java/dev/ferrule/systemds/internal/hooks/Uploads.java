package dev.ferrule.systemds.internal.hooks;

import static dev.ferrule.jcuda.internal.Pointers.devicePointer;

import dev.ferrule.systemds.internal.instructions.Entry;
import jcuda.Pointer;
import org.apache.sysds.api.DMLScript;
import org.apache.sysds.runtime.compress.CompressedMatrixBlock;
import org.apache.sysds.runtime.controlprogram.caching.MatrixObject;
import org.apache.sysds.runtime.data.DenseBlock;
import org.apache.sysds.runtime.data.DenseBlockFP64;
import org.apache.sysds.runtime.data.SparseBlockCSR;
import org.apache.sysds.runtime.instructions.gpu.context.CSRPointer;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContext;
import org.apache.sysds.runtime.instructions.gpu.context.GPUObject;
import org.apache.sysds.runtime.matrix.data.LibMatrixCUDA;
import org.apache.sysds.runtime.matrix.data.MatrixBlock;
import org.apache.sysds.runtime.util.DataConverter;
import org.apache.sysds.utils.GPUStatistics;

/** Copies a matrix to the device, whichever of SystemDS's layouts it has. */
public final class Uploads {
    private static final int SPARSE_ARRAYS = 3;
    private static final long FEW_CELLS = 1 << 18;
    private static final double MANY_ENTRIES = 0.15;
    private static final int FEW_COLUMNS = 32;

    private Uploads() {
    }

    public static void upload(GPUObject target, String instruction, GPUContext context) {
        upload(target, instruction, context, false);
    }

    public static void uploadInParallel(GPUObject target, String instruction, GPUContext context) {
        upload(target, instruction, context, true);
    }

    private static void upload(GPUObject target, String instruction, GPUContext context, boolean inParallel) {
        long start = System.nanoTime();
        Gpus.noteUse(context);
        MatrixObject matrix = target.getMatrixObject();
        MatrixBlock block = matrix.acquireRead();
        if (block instanceof CompressedMatrixBlock compressed) {
            block = compressed.getUncompressed("upload to the GPU");
        }
        // Without the lock, making room for the matrix can evict the matrix itself.
        target.addReadLock();
        int copies;
        try {
            boolean isSparse = block.isInSparseFormat() && !isBetterDense(block);
            copies = isSparse ? uploadSparse(block, target, context, inParallel)
                : uploadDense(block, target, instruction, context);
        } finally {
            target.releaseReadLock();
            matrix.release();
        }
        if (DMLScript.STATISTICS) {
            GPUStatistics.cudaToDevCount.add(copies);
            GPUStatistics.cudaToDevTime.add(System.nanoTime() - start);
        }
    }

    /** A sparse operation takes several launches and a wait, which a small matrix's zeros do not outweigh. */
    private static boolean isBetterDense(MatrixBlock block) {
        long cells = block.getLength();
        return Accelerator.isHidden() && block.getNonZeros() > 0
            && (cells <= FEW_CELLS && block.getNonZeros() >= cells * MANY_ENTRIES
                || cells < Entry.LARGE / 4 && block.getNumColumns() <= FEW_COLUMNS);
    }

    /** Returns the number of arrays that crossed the bus, as does {@link #uploadSparse}. */
    private static int uploadDense(MatrixBlock block, GPUObject target, String instruction, GPUContext context) {
        boolean isEmpty = block.isEmptyBlock(false);
        Pointer cells = context.allocate(instruction, Memory.bytes(block.getLength()), isEmpty);
        target.setDensePointer(cells);
        if (isEmpty) {
            return 0;
        }
        double[] values = inOneArray(block);
        LibMatrixCUDA.cudaSupportFunctions.hostToDevice(context, values, cells, instruction);
        Magnitudes.noteUpload(target, values);
        return 1;
    }

    private static double[] inOneArray(MatrixBlock block) {
        if (block.isInSparseFormat()) {
            return DataConverter.convertToDoubleVector(block);
        }
        DenseBlock dense = block.getDenseBlock();
        if (dense instanceof DenseBlockFP64) {
            return dense.valuesAt(0);
        }
        int columns = block.getNumColumns();
        double[] cells = new double[LibMatrixCUDA.toInt(block.getLength())];
        for (int row = 0; row < block.getNumRows(); row++) {
            for (int column = 0; column < columns; column++) {
                cells[row * columns + column] = dense.get(row, column);
            }
        }
        return cells;
    }

    private static int uploadSparse(MatrixBlock block, GPUObject target, GPUContext context, boolean inParallel) {
        long start = System.nanoTime();
        HostCsr packed = HostCsr.of(block.getSparseBlock(), block.getNumRows(), inParallel);
        int entries = packed.values().length;
        if (DMLScript.STATISTICS && entries > 0 && !(block.getSparseBlock() instanceof SparseBlockCSR)) {
            GPUStatistics.cudaSparseConversionTime.add(System.nanoTime() - start);
            GPUStatistics.cudaSparseConversionCount.increment();
        }
        CSRPointer arrays = CSRPointer.allocateEmpty(context, entries, block.getNumRows(), false);
        target.setSparseMatrixCudaPointer(arrays);
        target.getMatrixObject().getDataCharacteristics()
            .setNonZeros(block.getNonZeros() < 0 ? entries : block.getNonZeros());
        if (entries == 0) {
            return 0;
        }
        Gpus.of(context).upload(packed.rowPointers(), devicePointer(arrays.rowPtr));
        Gpus.of(context).upload(packed.columns(), devicePointer(arrays.colInd));
        LibMatrixCUDA.cudaSupportFunctions.hostToDevice(context, packed.values(), arrays.val, null);
        return SPARSE_ARRAYS;
    }
}
