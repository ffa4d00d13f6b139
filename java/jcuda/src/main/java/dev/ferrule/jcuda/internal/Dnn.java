package dev.ferrule.jcuda.internal;

import static dev.ferrule.internal.Failures.required;

import dev.ferrule.internal.DnnNatives;
import dev.ferrule.internal.Handle;
import dev.ferrule.internal.Loader;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.jcudnn.cudnnDataType;
import jcuda.jcudnn.cudnnMathType;
import jcuda.jcudnn.cudnnTensorDescriptor;
import jcuda.jcudnn.cudnnTensorFormat;

/** cuDNN's descriptors, each as the array of numbers that the natives take. Those check how they fit together. */
public final class Dnn {
    private static final int MOST_DIMENSIONS = 8;
    private static final Object UNSET = new Object();

    /** An activation function. */
    public record Activation(int mode, int nanMode, double coefficient) {
    }

    private record Dropout(float rate, long seed) {
    }

    private Dnn() {
    }

    public static void create(NativePointerObject descriptor) {
        Handles.create(descriptor, UNSET, "the descriptor");
    }

    public static void destroy(NativePointerObject descriptor) {
        Handles.destroy(descriptor, Object.class, "the descriptor");
    }

    /** A tensor's, a filter's or a pooling's numbers. */
    public static int[] ints(NativePointerObject descriptor) {
        return value(descriptor, int[].class);
    }

    /** A recurrent network's or its data's numbers. */
    public static long[] longs(NativePointerObject descriptor) {
        return value(descriptor, long[].class);
    }

    public static Activation activation(NativePointerObject descriptor) {
        return value(descriptor, Activation.class);
    }

    /** Reads a scaling factor for a tensor: a double for one of doubles, and else a float. */
    public static double factor(Handle queue, Pointer factor, cudnnTensorDescriptor tensor) {
        return Scalars.read(queue, width(ints(tensor)[0]), factor, "a scaling factor");
    }

    public static void setTensor(NativePointerObject descriptor, int format, int dataType, int n, int c, int h, int w) {
        boolean channelsLast = format(format) == cudnnTensorFormat.CUDNN_TENSOR_NHWC;
        long image = (long) Refusal.size((long) h * w, "the size of a channel") * c;
        int stride = Refusal.size(image, "the size of an image");
        setTensor(descriptor, dataType, 4, new int[] {n, c, h, w},
            channelsLast ? new int[] {stride, 1, w * c, c} : new int[] {stride, h * w, w, 1});
    }

    public static void setTensor(NativePointerObject descriptor, int dataType, int rank, int[] sizes, int[] strides) {
        set(descriptor, IntStream.of(dataType(dataType)), list(sizes, rank, 1, "the sizes"),
            list(strides, rank, 1, "the strides"));
    }

    public static void setFilter(NativePointerObject descriptor, int dataType, int format, int rank, int[] sizes) {
        set(descriptor, IntStream.of(dataType(dataType), format(format)), list(sizes, rank, 1, "the sizes"));
    }

    public static void setPooling(NativePointerObject descriptor, int mode, int nanMode, int rank, int[] window,
            int[] padding, int[] strides) {
        set(descriptor, IntStream.of(Refusal.inRange(mode, 0, 3, "mode"), Refusal.inRange(nanMode, 0, 1, "nanOpt")),
            list(window, rank, 1, "the window"), list(padding, rank, 0, "the padding"),
            list(strides, rank, 1, "the strides"));
    }

    public static void setActivation(NativePointerObject descriptor, int mode, int nanMode, double coefficient) {
        Handles.set(descriptor, new Activation(Refusal.inRange(mode, 0, 6, "mode"),
            Refusal.inRange(nanMode, 0, 1, "nanOpt"), coefficient), "the descriptor");
    }

    public static void setDropout(NativePointerObject descriptor, float rate, long seed) {
        Handles.set(descriptor, new Dropout(rate, seed), "the descriptor");
    }

    /** SystemDS stays exact, where cuDNN's default would multiply floats as TF32. */
    public static int mathFor(boolean isSystemDs, int dataType, int mathType) {
        return isSystemDs && dataType == cudnnDataType.CUDNN_DATA_FLOAT ? cudnnMathType.CUDNN_FMA_MATH : mathType;
    }

    /** Takes the numbers of {@code cudnnSetRNNDescriptor_v8} in their order. */
    public static void setNetwork(NativePointerObject descriptor, NativePointerObject dropoutDescriptor,
            int... numbers) {
        Dropout dropout = Handles.isNull(dropoutDescriptor) ? new Dropout(0, 0)
            : value(dropoutDescriptor, Dropout.class);
        LongStream rest = LongStream.of(Float.floatToRawIntBits(dropout.rate), dropout.seed);
        Handles.set(descriptor, LongStream.concat(IntStream.of(numbers).asLongStream(), rest).toArray(), "rnnDesc");
    }

    /** Null lengths stand for sequences that are all as long as the longest. */
    public static void setSequences(NativePointerObject descriptor, int dataType, int layout, int longest, int batch,
            int vectorSize, int[] lengths, Pointer padding) {
        boolean isPadded = Pointers.at(padding) != null;
        double fill = isPadded ? Scalars.read(Streams.id(null), width(dataType), padding, "paddingFill") : 0;
        LongStream head = LongStream.of(dataType(dataType), Refusal.inRange(layout, 0, 2, "layout"), longest,
            vectorSize, isPadded ? 1 : 0, Double.doubleToRawLongBits(fill));
        Refusal.inRange(batch, 1, lengths == null ? 1 << 24 : lengths.length, "batchSize");
        LongStream each = IntStream.range(0, batch).mapToLong(at -> lengths == null ? longest : lengths[at]);
        Handles.set(descriptor, LongStream.concat(head, each).toArray(), "the descriptor");
    }

    public static long version() {
        Loader.load();
        return DnnNatives.version();
    }

    public static int[] convolvedSizes(NativePointerObject x, NativePointerObject w, NativePointerObject convolution) {
        Loader.load();
        return DnnNatives.convolvedSizes(ints(x), ints(w), Window.of(convolution).numbers(false));
    }

    public static int[] pooledSizes(NativePointerObject pooling, NativePointerObject x) {
        Loader.load();
        return DnnNatives.pooledSizes(ints(pooling), ints(x));
    }

    public static void giveSizes(long[] sizes, long[] workspace, long[] reserve) {
        Results.setIfWanted(workspace, sizes[0]);
        Results.setIfWanted(reserve, sizes[1]);
    }

    /** Hands a tensor's sizes to a caller who expects {@code rank} of them. */
    public static void giveSizes(int[] sizes, int rank, int[] result) {
        Refusal.inRange(rank, sizes.length, Math.min(sizes.length, required(result, "the result").length), "nbDims");
        System.arraycopy(sizes, 0, result, 0, rank);
    }

    /** Hands the sizes of a tensor of four dimensions over one by one. */
    public static void giveSizes(int[] sizes, int[] n, int[] c, int[] h, int[] w) {
        int[][] results = {n, c, h, w};
        Refusal.inRange(sizes.length, results.length, results.length, "the number of dimensions");
        for (int at = 0; at < results.length; at++) {
            Results.set(results[at], sizes[at]);
        }
    }

    private static <T> T value(NativePointerObject descriptor, Class<T> type) {
        Object value = Handles.get(descriptor, Object.class, "a descriptor");
        if (!type.isInstance(value)) {
            throw Refusal.invalid(descriptor + " has not been set");
        }
        return type.cast(value);
    }

    private static void set(NativePointerObject descriptor, IntStream... parts) {
        Handles.set(descriptor, Arrays.stream(parts).flatMapToInt(part -> part).toArray(), "the descriptor");
    }

    static IntStream list(int[] numbers, int rank, int least, String name) {
        Refusal.inRange(rank, 1, Math.min(MOST_DIMENSIONS, required(numbers, name).length), "the number of dimensions");
        return Arrays.stream(numbers, 0, rank).map(number -> Refusal.inRange(number, least, Integer.MAX_VALUE, name));
    }

    static int dataType(int dataType) {
        boolean isKnown = dataType >= cudnnDataType.CUDNN_DATA_FLOAT && dataType <= cudnnDataType.CUDNN_DATA_HALF;
        if (!isKnown && dataType != cudnnDataType.CUDNN_DATA_BFLOAT16) {
            throw Refusal.notSupported(cudnnDataType.stringFor(dataType) + " is not float, double, half or bfloat16");
        }
        return dataType;
    }

    private static int width(int dataType) {
        return dataType == cudnnDataType.CUDNN_DATA_DOUBLE ? Double.BYTES : Float.BYTES;
    }

    private static int format(int format) {
        return Refusal.inRange(format, cudnnTensorFormat.CUDNN_TENSOR_NCHW, cudnnTensorFormat.CUDNN_TENSOR_NHWC,
            "format");
    }
}
