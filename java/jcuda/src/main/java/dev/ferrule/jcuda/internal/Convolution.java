package dev.ferrule.jcuda.internal;

import static dev.ferrule.internal.Failures.required;
import static dev.ferrule.jcuda.internal.Dnn.ints;
import static dev.ferrule.jcuda.internal.Pointers.at;

import dev.ferrule.internal.DnnNatives;
import dev.ferrule.internal.Handle;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.jcudnn.cudnnConvolutionDescriptor;
import jcuda.jcudnn.cudnnFilterDescriptor;
import jcuda.jcudnn.cudnnHandle;
import jcuda.jcudnn.cudnnTensorDescriptor;

/**
 * A convolution or one of its gradients. SystemDS is told to bring no workspace, and its forward pass takes the best
 * algorithm that sums plainly.
 */
public record Convolution(cudnnHandle handle, Pass pass, cudnnTensorDescriptor xDesc, cudnnFilterDescriptor wDesc,
        cudnnConvolutionDescriptor convDesc, cudnnTensorDescriptor yDesc) {
    /** How many numbers describe one algorithm. */
    private static final int NUMBERS = 5;

    /** Which of x, w and y is computed, in that order. */
    public enum Pass {
        DATA(6), FILTER(7), FORWARD(8);

        private final int algorithms;

        Pass(int algorithms) {
            this.algorithms = algorithms;
        }

        public int algorithms() {
            return algorithms;
        }
    }

    /**
     * The constructor of one of the three {@code AlgoPerf} classes.
     *
     * @param <T> that class
     */
    public interface Report<T> {
        T of(int algo, int status, float time, long memory, int determinism, int mathType, int[] reserved);
    }

    public void run(int algorithm, Pointer alpha, Pointer beta, Pointer x, Pointer w, Pointer y, Pointer workspace,
            long workspaceBytes) {
        Handle queue = LibraryHandle.of(handle).queue();
        checked(algorithm);
        DnnNatives.convolve(queue, pass.ordinal(), ints(xDesc), ints(wDesc), window(), ints(yDesc),
            isSystemDs() && pass == Pass.FORWARD ? -1 : algorithm, Dnn.factor(queue, alpha, xDesc),
            Dnn.factor(queue, beta, xDesc), at(x), at(w), at(y), workspaceBytes <= 0 ? null : at(workspace),
            Math.max(0, workspaceBytes));
    }

    /** An algorithm that cuDNN cannot use here gives way to the best one. */
    public void sizeWorkspace(int algorithm, long[] bytes) {
        checked(algorithm);
        double[] found = algorithms(false);
        int chosen = IntStream.range(0, found.length / NUMBERS).filter(at -> found[NUMBERS * at] == algorithm)
            .findFirst().orElse(0);
        Results.set(bytes, workspaceBytes(found, NUMBERS * chosen));
    }

    /** Lists the usable algorithms, the best first. */
    public <T> void list(boolean isTimed, int requested, int[] returned, T[] results, Report<T> report) {
        Refusal.inRange(requested, 1, required(results, "perfResults").length, "requestedAlgoCount");
        double[] found = algorithms(isTimed);
        int count = Math.min(requested, found.length / NUMBERS);
        Results.set(returned, count);
        for (int at = 0; at < count * NUMBERS; at += NUMBERS) {
            results[at / NUMBERS] = report.of((int) found[at], 0, (float) found[at + 1], workspaceBytes(found, at),
                (int) found[at + 3], (int) found[at + 4], new int[3]);
        }
    }

    private long workspaceBytes(double[] found, int at) {
        return isSystemDs() ? 0 : (long) found[at + 2];
    }

    private double[] algorithms(boolean isTimed) {
        return DnnNatives.algorithms(LibraryHandle.of(handle).queue(), pass.ordinal(), ints(xDesc), ints(wDesc),
            window(), ints(yDesc), isTimed);
    }

    private int[] window() {
        return Window.of(convDesc).numbers(isSystemDs());
    }

    private boolean isSystemDs() {
        return LibraryHandle.of(handle).isSystemDs();
    }

    private int checked(int algorithm) {
        return Refusal.inRange(algorithm, 0, pass.algorithms - 1, "algo");
    }
}
