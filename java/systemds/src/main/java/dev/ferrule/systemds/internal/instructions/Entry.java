package dev.ferrule.systemds.internal.instructions;

import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/**
 * The GPU form of an instruction.
 *
 * @param work what the CPU would have to do, in cells of a simple operation, or {@link #NEVER}. It sees only shapes.
 * @param routine makes the result, or declines through {@link Job#require}
 * @param link what it can be fused with
 */
public record Entry(ToLongFunction<Operands> work, Consumer<Job> routine, Link link) {
    /** The GPU form does not take these operands. */
    public static final long NEVER = -1;
    /** With this many cells, the CPU takes as long for a simple operation as it takes to hand one to the GPU. */
    public static final long LARGE = 1 << 14;
}
