package dev.ferrule;

import static jcuda.jcudnn.cudnnTensorFormat.CUDNN_TENSOR_NHWC;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * One of cuDNN's tensors or filters in a {@link Trial}. For the name "x", "*x" is its place, "x" the state of its
 * descriptor, and "x.rank", "x.size0" and so on are what that is set to.
 */
record Tensor(Trial t, String name, int[] sizes, long[] strides) {
    /** The sizes beyond the rank are 1. */
    static final int MOST_RANK = 6;

    /** Which function sets the descriptor: one that takes a format, or one that takes strides. */
    enum Setter { FOUR, FOUR_STRIDED, ANY, ANY_STRIDED }

    /** cuDNN takes four or five dimensions, and in some functions other numbers too. */
    static int[] drawSizes(Trial t) {
        int rank = new int[] {3, 4, 4, 4, 4, 4, 4, 5, 5, 6}[t.random.nextInt(10)];
        t.isExotic |= rank != 4 && rank != 5;
        int[] most = rank <= 4 ? new int[] {2, 2, 3, 3} : new int[] {2, 2, 2, rank == 5 ? 2 : 1, 2, 2};
        return IntStream.range(0, rank).map(i -> 1 + t.random.nextInt(most[i])).toArray();
    }

    /** Most of a call's tensors have one layout, and most have no gaps. */
    static void draw(Trial t, int[] sizes, String... names) {
        for (String name : names) {
            int shared = (int) t.arguments.computeIfAbsent("channelsLast", key -> t.random.nextInt(4) / 3);
            int format = t.random.nextInt(8) == 0 ? 1 - shared : shared;
            int sharedGap = (int) t.arguments.computeIfAbsent("gapped", key -> drawGap(t, sizes));
            int gapped = t.random.nextInt(8) == 0 ? drawGap(t, sizes) : sharedGap;
            Setter setter = sizes.length != 4 || t.random.nextInt(3) == 0 ? Setter.ANY_STRIDED
                : gapped >= 0 || t.random.nextBoolean() ? Setter.FOUR_STRIDED : Setter.FOUR;
            long[] strides = strides(sizes, format, gapped);
            t.isExotic |= gapped >= 0;
            IntStream.range(0, MOST_RANK).forEach(i ->
                t.arguments.put(name + ".stride" + i, i < sizes.length ? (int) strides[i] : 1));
            describe(t, name, sizes, format, setter, strides[0] * sizes[0]);
        }
    }

    /** The dimension whose steps leave a gap, or -1. */
    private static int drawGap(Trial t, int[] sizes) {
        return t.random.nextInt(5) == 0 ? t.random.nextInt(sizes.length) : -1;
    }

    static void drawFilter(Trial t, int[] sizes, String name) {
        int format = t.random.nextInt(8) == 0 ? 1 - t.number("channelsLast") : t.number("channelsLast");
        Setter setter = sizes.length != 4 || t.random.nextBoolean() ? Setter.ANY : Setter.FOUR;
        describe(t, name, sizes, format, setter, strides(sizes, format, -1)[0] * sizes[0]);
    }

    private static void describe(Trial t, String name, int[] sizes, int format, Setter setter, long values) {
        t.isExotic |= format != 0;
        t.arguments.putAll(Map.of(name, 0, name + ".setter", setter, name + ".format", format, name + ".rank",
            sizes.length));
        IntStream.range(0, MOST_RANK).forEach(i ->
            t.arguments.put(name + ".size" + i, i < sizes.length ? sizes[i] : 1));
        DnnDescriptors.drawType(t, name);
        t.reserve(name, values);
    }

    /** The tensor of a call that was accepted. It must have these sizes, if any are given. */
    static Tensor of(Trial t, String name, int... expected) {
        DnnDescriptors.assertSound(t, name);
        Setter setter = (Setter) t.get(name + ".setter");
        int rank = setter == Setter.FOUR || setter == Setter.FOUR_STRIDED ? 4 : t.size(name + ".rank");
        int[] sizes = DnnDescriptors.numbers(t, name + ".size", rank);
        assertTrue(Arrays.stream(sizes).allMatch(size -> size > 0)
            && (expected.length == 0 || Arrays.equals(expected, sizes)), "the sizes of " + name + " were accepted");
        long[] strides = setter == Setter.FOUR || setter == Setter.ANY
            ? strides(sizes, t.flag(name + ".format") ? 1 : 0, -1)
            : IntStream.range(0, sizes.length).mapToLong(i -> t.size(name + ".stride" + i)).toArray();
        return new Tensor(t, name, sizes, strides);
    }

    private static long[] strides(int[] sizes, int format, int gapped) {
        long[] strides = new long[sizes.length];
        long stride = 1;
        for (int depth = sizes.length - 1; depth >= 0; depth--) {
            int dimension = format != CUDNN_TENSOR_NHWC || depth == 0 ? depth
                : depth == sizes.length - 1 ? 1 : depth + 1;
            strides[dimension] = stride + (dimension == gapped ? 1 : 0);
            stride = strides[dimension] * sizes[dimension];
        }
        return strides;
    }

    /** Every cell's index. */
    Stream<int[]> cells() {
        return indices(sizes);
    }

    /** The cells that differ from one only along the chosen dimensions. */
    Stream<int[]> along(int[] cell, IntPredicate isChosen) {
        return indices(IntStream.range(0, sizes.length).map(i -> isChosen.test(i) ? sizes[i] : 1).toArray())
            .map(other -> IntStream.range(0, sizes.length).map(i -> isChosen.test(i) ? other[i] : cell[i]).toArray());
    }

    /** A dimension of size 1 is repeated. */
    double at(int[] cell) {
        return t.real(t.place(name), position(cell));
    }

    void set(ToDoubleFunction<int[]> values) {
        cells().forEach(cell -> t.set(name, (int) position(cell), values.applyAsDouble(cell)));
    }

    /** The output becomes alpha times the values plus beta times itself. */
    void expect(ToDoubleFunction<int[]> values) {
        expect(t.scalar("alpha"), t.scalar("beta"), values);
    }

    void expect(double alpha, double beta, ToDoubleFunction<int[]> values) {
        assertEquals(cells().count(), cells().mapToLong(this::position).distinct().count(), "distinct cells");
        cells().forEach(cell -> t.expect(t.place(name), position(cell),
            alpha * values.applyAsDouble(cell) + (beta == 0 ? 0 : beta * at(cell))));
    }

    private long position(int[] cell) {
        return IntStream.range(0, sizes.length).mapToLong(i -> sizes[i] == 1 ? 0 : cell[i] * strides[i]).sum();
    }

    private static Stream<int[]> indices(int[] sizes) {
        long[] packed = strides(sizes, 0, -1);
        return LongStream.range(0, packed[0] * sizes[0])
            .mapToObj(at -> IntStream.range(0, sizes.length).map(i -> (int) (at / packed[i] % sizes[i])).toArray());
    }
}
