package dev.ferrule.systemds.internal.hooks;

import java.util.stream.IntStream;
import org.apache.sysds.runtime.controlprogram.caching.CacheBlock;
import org.apache.sysds.runtime.controlprogram.caching.MatrixObject;
import org.apache.sysds.runtime.data.SparseBlockCSR;
import org.apache.sysds.runtime.matrix.data.MatrixBlock;

/** What follows a copy from the device. */
public final class Downloads {
    private static final int CELLS_IN_A_PART = 1 << 18;

    private Downloads() {
    }

    /** Sums and products keep entries that cancel, while SystemDS's CPU code takes each entry for a non-zero. */
    public static CacheBlock<?> store(MatrixObject matrix, CacheBlock<?> downloaded) {
        MatrixBlock block = (MatrixBlock) downloaded;
        if (block.getSparseBlock() instanceof SparseBlockCSR rows) {
            rows.compact();
            block.setNonZeros(rows.size());
            block.examSparsity();
        }
        return matrix.acquireModify(block);
    }

    public static long countInParallel(MatrixBlock block) {
        double[] cells = block.getDenseBlockValues();
        if (cells.length <= CELLS_IN_A_PART) {
            return block.recomputeNonZeros();
        }
        long nonZeros = IntStream.rangeClosed(0, cells.length / CELLS_IN_A_PART).parallel()
            .mapToLong(part -> count(cells, part * CELLS_IN_A_PART)).sum();
        block.setNonZeros(nonZeros);
        return nonZeros;
    }

    private static int count(double[] cells, int first) {
        int end = first + Math.min(CELLS_IN_A_PART, cells.length - first);
        int nonZeros = 0;
        for (int i = first; i < end; i++) {
            nonZeros += cells[i] != 0 ? 1 : 0;
        }
        return nonZeros;
    }
}
