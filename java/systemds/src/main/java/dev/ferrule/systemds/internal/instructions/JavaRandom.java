package dev.ferrule.systemds.internal.instructions;

import static dev.ferrule.jcuda.internal.Pointers.devicePointer;

import dev.ferrule.DenseMatrix;
import dev.ferrule.systemds.internal.Ptx;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongUnaryOperator;
import jcuda.Pointer;
import jcuda.driver.CUfunction;
import jcuda.driver.JCudaDriver;
import org.apache.commons.math3.random.Well1024a;
import org.apache.sysds.runtime.instructions.cp.DataGenCPInstruction;
import org.apache.sysds.runtime.matrix.data.LibMatrixDatagen;

/** Uniform random matrices with the CPU's values: each square block has a {@code java.util.Random} of its own. */
public final class JavaRandom {
    private static final int THREADS = 256;
    /** Each group of threads writes at most so many cells of one block. */
    private static final int CELLS_FOR_A_GROUP = 32 * THREADS;
    /** The generator comes round after 2^48 steps, and a double takes two. */
    private static final long ONE_DRAW_BACK = (1L << 48) - 2;
    private static final Map<Integer, CUfunction> KERNELS = new ConcurrentHashMap<>();

    private JavaRandom() {
    }

    /** Loads the kernel on the calling thread's device, unless that is done. */
    public static CUfunction kernel(int device) {
        return KERNELS.computeIfAbsent(device, same -> {
            CUfunction kernel = new CUfunction();
            JCudaDriver.cuModuleGetFunction(kernel, Ptx.load("java_random.ptx"), "java_uniform");
            return kernel;
        });
    }

    static void fill(Job job, DataGenCPInstruction rand, int rows, int columns) {
        draw(job, rand, rows, columns, rand.getMinValue(), rand.getMaxValue(), seed -> seed);
    }

    /** One value in a share of the cells, as for dropout. A block's first draw seeds those that choose the cells. */
    static void fillMask(Job job, DataGenCPInstruction rand, int rows, int columns) {
        Pointer cells = draw(job, rand, rows, columns, 0, 1,
            seed -> HostRandom.after((long) (new Random(seed).nextDouble() * Long.MAX_VALUE), ONE_DRAW_BACK));
        DenseMatrix draws = Views.of(job.device, job.precision, rows, columns, cells);
        draws.lazy().lessOrEqual(rand.getSparsity()).where(job.constant(rand.getMinValue()), job.constant(0))
            .into(draws);
    }

    /** Fills the result, and skips each block's first draw. */
    private static Pointer draw(Job job, DataGenCPInstruction rand, int rows, int columns, double low, double high,
            LongUnaryOperator seeding) {
        int side = rand.getBlocksize();
        job.require(side > 0);
        long blocks = ((rows - 1L) / side + 1) * ((columns - 1L) / side + 1);
        long groups = ((long) Math.min(rows, side) * Math.min(columns, side) - 1) / CELLS_FOR_A_GROUP + 1;
        job.require(blocks * Long.BYTES <= Operands.MOST_CELLS && blocks * groups <= Operands.MOST_CELLS);
        Pointer cells = job.resultBuffer(job.output(), rows, columns);
        Well1024a source = LibMatrixDatagen.setupSeedsForRand(rand.getSeed());
        ByteBuffer seeds = ByteBuffer.allocate((int) blocks * Long.BYTES).order(ByteOrder.nativeOrder());
        while (seeds.hasRemaining()) {
            seeds.putLong(seeding.applyAsLong(source.nextLong()));
        }
        Pointer onDevice = job.scratch(seeds.capacity());
        job.device.upload(seeds.flip(), devicePointer(onDevice));
        JCudaDriver.cuLaunchKernel(kernel(job.device.ordinal()), (int) (blocks * groups), 1, 1, THREADS, 1, 1, 0, null,
            Pointer.to(Pointer.to(cells), Pointer.to(onDevice), number(rows), number(columns), number(side),
                number((int) groups), Pointer.to(new double[] {low}), Pointer.to(new double[] {high - low})), null);
        return cells;
    }

    private static Pointer number(int value) {
        return Pointer.to(new int[] {value});
    }
}
