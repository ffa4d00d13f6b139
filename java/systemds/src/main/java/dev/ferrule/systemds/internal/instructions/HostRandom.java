package dev.ferrule.systemds.internal.instructions;

import dev.ferrule.DenseMatrix;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.Well1024a;
import org.apache.sysds.runtime.instructions.cp.DataGenCPInstruction;
import org.apache.sysds.runtime.matrix.data.LibMatrixDatagen;
import org.apache.sysds.runtime.util.RandNPair;

/**
 * Normal random matrices with exactly the CPU's values, which takes the JVM's own logarithm and sine. Unlike
 * SystemDS, this shares one block out among the cores, by leaping ahead in {@code java.util.Random}'s sequence.
 */
final class HostRandom {
    private static final long MULTIPLIER = 0x5DEECE66DL;
    private static final long INCREMENT = 11;
    /** Two doubles, of two steps each. */
    private static final int STEPS_FOR_A_PAIR = 4;
    private static final int CELLS_FOR_A_TASK = 1 << 15;

    private final int rows;
    private final int columns;
    private final int side;
    private final long[] seeds;
    private final double[] cells;

    private HostRandom(DataGenCPInstruction rand, int rows, int columns) {
        this.rows = rows;
        this.columns = columns;
        side = rand.getBlocksize();
        Well1024a source = LibMatrixDatagen.setupSeedsForRand(rand.getSeed());
        seeds = new long[((rows - 1) / side + 1) * blocksAcross()];
        Arrays.setAll(seeds, block -> source.nextLong());
        cells = new double[rows * columns];
    }

    static void fillNormal(Job job, DataGenCPInstruction rand, int rows, int columns) {
        job.require(rand.getBlocksize() > 0);
        DenseMatrix result = job.result(rows, columns);
        HostRandom random = new HostRandom(rand, rows, columns);
        int height = Math.max(1, CELLS_FOR_A_TASK / columns);
        IntStream.range(0, (rows - 1) / height + 1).parallel()
            .forEach(task -> random.fillRows(task * height, (int) Math.min(rows, (task + 1L) * height)));
        result.set(random.cells);
    }

    /** The seed of the generator that is so many steps on. */
    static long after(long seed, long steps) {
        long state = seed ^ MULTIPLIER;
        long factor = MULTIPLIER;
        long term = INCREMENT;
        for (long left = steps; left != 0; left /= 2) {
            state = left % 2 == 0 ? state : state * factor + term;
            term *= factor + 1;
            factor *= factor;
        }
        return state ^ MULTIPLIER;
    }

    private int blocksAcross() {
        return (columns - 1) / side + 1;
    }

    private void fillRows(int first, int end) {
        for (int top = first, bottom; top < end; top = bottom) {
            bottom = (int) Math.min(end, (top / side + 1L) * side);
            for (int block = 0; block < blocksAcross(); block++) {
                fill(top, bottom, block * side, Math.min(side, columns - block * side),
                    seeds[top / side * blocksAcross() + block]);
            }
        }
    }

    private void fill(int top, int bottom, int left, int width, long seed) {
        // A block's first value goes to another use.
        long place = (long) (top % side) * width + 1;
        Random source = new Random(after(seed, place / 2 * STEPS_FOR_A_PAIR));
        RandNPair pair = new RandNPair();
        if (place % 2 == 1) {
            pair.compute(source);
        }
        for (int row = top; row < bottom; row++) {
            for (int cell = row * columns + left; cell < row * columns + left + width; cell++, place++) {
                if (place % 2 == 0) {
                    pair.compute(source);
                }
                cells[cell] = place % 2 == 0 ? pair.getFirst() : pair.getSecond();
            }
        }
    }
}
