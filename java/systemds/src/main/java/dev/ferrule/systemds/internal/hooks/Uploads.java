package dev.ferrule.systemds.internal.hooks;

import static dev.ferrule.jcuda.internal.Pointers.devicePointer;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import jcuda.Pointer;
import org.apache.sysds.api.DMLScript;
import org.apache.sysds.runtime.compress.CompressedMatrixBlock;
import org.apache.sysds.runtime.controlprogram.caching.MatrixObject;
import org.apache.sysds.runtime.data.DenseBlock;
import org.apache.sysds.runtime.data.DenseBlockFP64;
import org.apache.sysds.runtime.data.SparseBlock;
import org.apache.sysds.runtime.data.SparseBlockCSR;
import org.apache.sysds.runtime.instructions.gpu.context.CSRPointer;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContext;
import org.apache.sysds.runtime.instructions.gpu.context.GPUObject;
import org.apache.sysds.runtime.matrix.data.LibMatrixCUDA;
import org.apache.sysds.runtime.matrix.data.MatrixBlock;
import org.apache.sysds.utils.GPUStatistics;

/** Copies a matrix to the device, whichever of SystemDS's layouts it has. */
public final class Uploads {
    private static final int ITEMS_FOR_THREADS = 1 << 15;
    private static final int SPARSE_ARRAYS = 3;

    private record Entries(int[] columns, double[] values) {
    }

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
            copies = block.isInSparseFormat() ? uploadSparse(block, target, context, inParallel)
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

    /** Returns the number of arrays that crossed the bus, as does {@link #uploadSparse}. */
    private static int uploadDense(MatrixBlock block, GPUObject target, String instruction, GPUContext context) {
        boolean isEmpty = block.isEmptyBlock(false);
        Pointer cells = context.allocate(instruction, Memory.bytes(block.getLength()), isEmpty);
        target.setDensePointer(cells);
        if (isEmpty) {
            return 0;
        }
        LibMatrixCUDA.cudaSupportFunctions.hostToDevice(context, inOneArray(block), cells, instruction);
        return 1;
    }

    private static double[] inOneArray(MatrixBlock block) {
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
        int rows = block.getNumRows();
        SparseBlock sparse = block.getSparseBlock();
        int[] rowPointers = rowPointers(sparse, rows, inParallel);
        long packingTime = System.nanoTime() - start;
        CSRPointer arrays = CSRPointer.allocateEmpty(context, rowPointers[rows], rows, false);
        target.setSparseMatrixCudaPointer(arrays);
        target.getMatrixObject().getDataCharacteristics()
            .setNonZeros(block.getNonZeros() < 0 ? arrays.nnz : block.getNonZeros());
        if (arrays.nnz == 0) {
            return 0;
        }
        long packingStart = System.nanoTime();
        Entries entries = pack(sparse, rowPointers, inParallel && arrays.nnz > ITEMS_FOR_THREADS);
        packingTime += System.nanoTime() - packingStart;
        Gpus.of(context).upload(rowPointers, devicePointer(arrays.rowPtr));
        Gpus.of(context).upload(entries.columns, devicePointer(arrays.colInd));
        LibMatrixCUDA.cudaSupportFunctions.hostToDevice(context, entries.values, arrays.val, null);
        if (DMLScript.STATISTICS && !(sparse instanceof SparseBlockCSR)) {
            GPUStatistics.cudaSparseConversionTime.add(packingTime);
            GPUStatistics.cudaSparseConversionCount.increment();
        }
        return SPARSE_ARRAYS;
    }

    /** Counts what the rows hold, since the block's own count leaves out stored zeros and can be stale. */
    private static int[] rowPointers(SparseBlock sparse, int rows, boolean inParallel) {
        int[] pointers = new int[rows + 1];
        Ranges.forEach(sparse == null ? 0 : Math.min(rows, sparse.numRows()), inParallel && rows > ITEMS_FOR_THREADS,
            (first, end) -> {
                for (int row = first; row < end; row++) {
                    pointers[row + 1] = sparse.isEmpty(row) ? 0 : sparse.size(row);
                }
            });
        long total = 0;
        for (int row = 1; row <= rows; row++) {
            total += pointers[row];
            pointers[row] = (int) total;
        }
        pointers[rows] = LibMatrixCUDA.toInt(total);
        return pointers;
    }

    /** Whole arrays bypass the young generation. Many parts would start a collection that copies every row. */
    private static Entries pack(SparseBlock sparse, int[] rowPointers, boolean inParallel) {
        int rows = rowPointers.length - 1;
        CompletableFuture<int[]> columns = CompletableFuture.supplyAsync(() -> new int[rowPointers[rows]],
            inParallel ? ForkJoinPool.commonPool() : Runnable::run);
        double[] values = new double[rowPointers[rows]];
        Entries entries = new Entries(columns.join(), values);
        Ranges.forEach(rows, inParallel, (first, end) -> {
            for (int row = first; row < end; row++) {
                int length = rowPointers[row + 1] - rowPointers[row];
                if (length > 0) {
                    int from = sparse.pos(row);
                    System.arraycopy(sparse.indexes(row), from, entries.columns, rowPointers[row], length);
                    System.arraycopy(sparse.values(row), from, values, rowPointers[row], length);
                }
            }
        });
        return entries;
    }
}
