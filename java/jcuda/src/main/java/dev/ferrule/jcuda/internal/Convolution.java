package dev.ferrule.jcuda.internal;

import static dev.ferrule.internal.Failures.required;
import static dev.ferrule.jcuda.internal.Dnn.ints;
import static dev.ferrule.jcuda.internal.Pointers.at;

import dev.ferrule.internal.DnnNatives;
import dev.ferrule.internal.Handle;
import jcuda.Pointer;
import jcuda.jcudnn.cudnnConvolutionDescriptor;
import jcuda.jcudnn.cudnnFilterDescriptor;
import jcuda.jcudnn.cudnnMathType;
import jcuda.jcudnn.cudnnTensorDescriptor;

/** A convolution or one of its gradients. Each takes its own workspace from the pool, so callers are told 0 bytes. */
public record Convolution(Handle queue, Pass pass, cudnnTensorDescriptor xDesc, cudnnFilterDescriptor wDesc,
        cudnnConvolutionDescriptor convDesc, cudnnTensorDescriptor yDesc) {
    /** Which of x, w and y is computed, in that order. */
    public enum Pass {
        DATA(6), FILTER(7), FORWARD(8);

        private final int algorithms;

        Pass(int algorithms) {
            this.algorithms = algorithms;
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

    public void run(int algorithm, Pointer alpha, Pointer beta, Pointer x, Pointer w, Pointer y) {
        DnnNatives.convolve(queue, pass.ordinal(), ints(xDesc), ints(wDesc), ints(convDesc), ints(yDesc),
            checked(algorithm), Dnn.factor(queue, alpha, xDesc), Dnn.factor(queue, beta, xDesc), at(x), at(w), at(y));
    }

    public void sizeWorkspace(int algorithm, long[] bytes) {
        checked(algorithm);
        algorithms(false);
        Results.set(bytes, 0L);
    }

    /** Lists the usable algorithms, the best first. */
    public <T> void list(boolean isTimed, int requested, int[] returned, T[] results, Report<T> report) {
        Refusal.inRange(requested, 1, required(results, "perfResults").length, "requestedAlgoCount");
        double[] found = algorithms(isTimed);
        int count = Math.min(requested, found.length / 3);
        Results.set(returned, count);
        for (int at = 0; at < count; at++) {
            results[at] = report.of((int) found[3 * at], 0, (float) found[3 * at + 1], 0, (int) found[3 * at + 2],
                cudnnMathType.CUDNN_DEFAULT_MATH, new int[3]);
        }
    }

    private double[] algorithms(boolean isTimed) {
        return DnnNatives.algorithms(queue, pass.ordinal(), ints(xDesc), ints(wDesc), ints(convDesc), ints(yDesc),
            isTimed);
    }

    private int checked(int algorithm) {
        return Refusal.inRange(algorithm, 0, pass.algorithms - 1, "algo");
    }
}
