package dev.ferrule.systemds.internal.hooks;

import java.lang.ref.SoftReference;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import org.apache.sysds.hops.OptimizerUtils;
import org.apache.sysds.runtime.controlprogram.caching.CacheBlock;
import org.apache.sysds.runtime.controlprogram.caching.MatrixObject;
import org.apache.sysds.runtime.data.DenseBlockFP64;
import org.apache.sysds.runtime.data.SparseBlockCSR;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContext;
import org.apache.sysds.runtime.instructions.gpu.context.GPUObject;
import org.apache.sysds.runtime.lineage.LineageCacheEntry;
import org.apache.sysds.runtime.matrix.data.LibMatrixCUDA;
import org.apache.sysds.runtime.matrix.data.MatrixBlock;

/** What goes with a copy from the device. */
public final class Downloads {
    private static final int MANY_CELLS = 1 << 20;
    /** Keeps a spare array under an eighth of the heap, which is within what SystemDS leaves out of its budget. */
    private static final int HEAP_PER_CELL = 8 * Double.BYTES;
    private static final Set<MatrixObject> DOWNLOADED =
        Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    private static int lastCells;
    private static CompletableFuture<SoftReference<double[]>> spare;

    private Downloads() {
    }

    /** Hands a block from the device to its matrix. A dense block has been counted. */
    public static CacheBlock<?> store(MatrixObject matrix, CacheBlock<?> downloaded) {
        DOWNLOADED.add(matrix);
        return matrix.acquireModify(settle((MatrixBlock) downloaded));
    }

    /** SystemDS does not count a block that it fills from a shadow buffer. */
    public static CacheBlock<?> countAndStore(MatrixObject matrix, CacheBlock<?> downloaded) {
        ((MatrixBlock) downloaded).recomputeNonZeros();
        return store(matrix, downloaded);
    }

    public static MatrixBlock settleCached(MatrixBlock downloaded, LineageCacheEntry entry) {
        return settle(downloaded);
    }

    /** Whether the device has computed this matrix, which may be on the host by now. */
    static boolean isFromDevice(MatrixObject matrix, GPUContext context) {
        GPUObject onDevice = matrix.getGPUObject(context);
        return onDevice != null && onDevice.isDirty() || DOWNLOADED.contains(matrix);
    }

    /**
     * SystemDS's CPU code takes each sparse entry for a non-zero, and tells a block's format from its count. On the
     * device, entries that cancel or underflow stay, and the operation chooses the format.
     */
    private static MatrixBlock settle(MatrixBlock block) {
        if (block.getSparseBlock() instanceof SparseBlockCSR rows) {
            rows.compact();
            block.setNonZeros(rows.size());
        }
        block.examSparsity(block.getLength() < MANY_CELLS ? 1 : OptimizerUtils.getConstrainedNumThreads(-1));
        return block;
    }

    /**
     * Zeroing a large array takes several times as long as filling it from the device. So once a size has come twice
     * in a row, the next array is made ahead on another thread. The collector may take it back.
     */
    public static synchronized MatrixBlock allocate(MatrixBlock block) {
        if (block.getLength() < MANY_CELLS || block.getLength() > Runtime.getRuntime().maxMemory() / HEAP_PER_CELL) {
            return block.allocateDenseBlock();
        }
        int cells = LibMatrixCUDA.toInt(block.getLength());
        boolean isRepeat = cells == lastCells;
        double[] ready = isRepeat && spare != null ? spare.exceptionally(e -> new SoftReference<>(null)).join().get()
            : null;
        lastCells = cells;
        spare = isRepeat ? CompletableFuture.supplyAsync(() -> new SoftReference<>(new double[cells])) : null;
        if (ready != null) {
            block.setDenseBlock(new DenseBlockFP64(new int[] {block.getNumRows(), block.getNumColumns()}, ready));
        }
        return block.allocateDenseBlock();
    }

    public static long countInParallel(MatrixBlock block) {
        double[] cells = block.getDenseBlockValues();
        if (cells.length < MANY_CELLS) {
            return block.recomputeNonZeros();
        }
        LongAdder nonZeros = new LongAdder();
        Ranges.forEach(cells.length, true, (first, end) -> nonZeros.add(count(cells, first, end)));
        block.setNonZeros(nonZeros.sum());
        return nonZeros.sum();
    }

    static int count(double[] cells, int first, int end) {
        int found = 0;
        for (int i = first; i < end; i++) {
            found += cells[i] != 0 ? 1 : 0;
        }
        return found;
    }
}
