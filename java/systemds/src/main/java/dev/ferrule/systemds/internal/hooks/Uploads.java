package dev.ferrule.systemds.internal.hooks;

import static dev.ferrule.jcuda.internal.Pointers.devicePointer;

import dev.ferrule.Device;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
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
    /** Small enough to stay in a core's cache between packing and copying. */
    private static final int ENTRIES_IN_A_PART = 1 << 18;
    private static final int SPARSE_ARRAYS = 3;

    /** The entries of some consecutive rows, and where the first of them goes. */
    private record Part(int position, int[] columns, double[] values) {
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
        Device device = Gpus.of(context);
        device.upload(rowPointers, devicePointer(arrays.rowPtr));
        Queue<CompletableFuture<Part>> parts = startPacking(sparse, rowPointers, inParallel);
        long valuesStart = System.nanoTime();
        while (!parts.isEmpty()) {
            long waitStart = System.nanoTime();
            Part part = parts.remove().join();
            packingTime += System.nanoTime() - waitStart;
            device.upload(part.columns, devicePointer(arrays.colInd).withByteOffset(4L * part.position));
            SupportFunctions.routines().hostToDevice(device, part.values,
                devicePointer(arrays.val).withByteOffset(Memory.bytes(part.position)));
        }
        SupportFunctions.countNarrowing(valuesStart);
        if (DMLScript.STATISTICS && !(sparse instanceof SparseBlockCSR)) {
            GPUStatistics.cudaSparseConversionTime.add(packingTime);
            GPUStatistics.cudaSparseConversionCount.increment();
        }
        return SPARSE_ARRAYS;
    }

    /** Counts what the rows hold, since the block's own count leaves out stored zeros and can be stale. */
    private static int[] rowPointers(SparseBlock sparse, int rows, boolean inParallel) {
        int[] pointers = new int[rows + 1];
        IntStream stored = IntStream.range(0, sparse == null ? 0 : Math.min(rows, sparse.numRows()));
        (inParallel && rows > ENTRIES_IN_A_PART / 8 ? stored.parallel() : stored)
            .forEach(row -> pointers[row + 1] = sparse.isEmpty(row) ? 0 : sparse.size(row));
        for (int row = 0; row < rows; row++) {
            pointers[row + 1] = LibMatrixCUDA.toInt((long) pointers[row] + pointers[row + 1]);
        }
        return pointers;
    }

    private static Queue<CompletableFuture<Part>> startPacking(SparseBlock sparse, int[] rowPointers,
            boolean inParallel) {
        int rows = rowPointers.length - 1;
        Executor packers = inParallel && rowPointers[rows] > ENTRIES_IN_A_PART ? ForkJoinPool.commonPool()
            : Runnable::run;
        Queue<CompletableFuture<Part>> parts = new ArrayDeque<>();
        for (int row = 0; row < rows;) {
            int first = row;
            while (row < rows && rowPointers[row] - rowPointers[first] < ENTRIES_IN_A_PART) {
                row++;
            }
            int end = row;
            parts.add(CompletableFuture.supplyAsync(() -> pack(sparse, rowPointers, first, end), packers));
        }
        return parts;
    }

    private static Part pack(SparseBlock sparse, int[] rowPointers, int first, int end) {
        int entries = rowPointers[end] - rowPointers[first];
        Part part = new Part(rowPointers[first], new int[entries], new double[entries]);
        for (int row = first; row < end; row++) {
            int length = rowPointers[row + 1] - rowPointers[row];
            if (length > 0) {
                int from = sparse.pos(row);
                System.arraycopy(sparse.indexes(row), from, part.columns, rowPointers[row] - part.position, length);
                System.arraycopy(sparse.values(row), from, part.values, rowPointers[row] - part.position, length);
            }
        }
        return part;
    }
}
