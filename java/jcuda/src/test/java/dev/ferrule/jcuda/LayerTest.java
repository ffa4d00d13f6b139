package dev.ferrule.jcuda;

import static jcuda.jcudnn.cudnnActivationMode.CUDNN_ACTIVATION_CLIPPED_RELU;
import static jcuda.jcudnn.cudnnBatchNormMode.CUDNN_BATCHNORM_SPATIAL;
import static jcuda.jcudnn.cudnnNanPropagation.CUDNN_PROPAGATE_NAN;
import static jcuda.jcudnn.cudnnPoolingMode.CUDNN_POOLING_AVERAGE_COUNT_INCLUDE_PADDING;
import static jcuda.jcudnn.cudnnPoolingMode.CUDNN_POOLING_MAX;
import static jcuda.jcudnn.cudnnPoolingMode.CUDNN_POOLING_MAX_DETERMINISTIC;
import static jcuda.jcudnn.cudnnSoftmaxAlgorithm.CUDNN_SOFTMAX_ACCURATE;
import static jcuda.jcudnn.cudnnSoftmaxMode.CUDNN_SOFTMAX_MODE_INSTANCE;
import static jcuda.jcudnn.cudnnTensorFormat.CUDNN_TENSOR_NHWC;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import jcuda.LogLevel;
import jcuda.Pointer;
import jcuda.jcudnn.JCudnn;
import jcuda.jcudnn.cudnnActivationDescriptor;
import jcuda.jcudnn.cudnnPoolingDescriptor;
import jcuda.jcudnn.cudnnTensorDescriptor;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Two images of 3 x 4 x 2, no two of whose values are equal. */
class LayerTest extends DnnFixture {
    private static final int CELLS = 48;
    private static final double EPSILON = 1e-3;

    private final double[] x = cells(CELLS, at -> (at * 29 % CELLS - 20) / 8.0);
    private final double[] dy = wholeNumbers(CELLS);

    private static double[] cells(int count, IntToDoubleFunction cell) {
        return IntStream.range(0, count).mapToDouble(cell).toArray();
    }

    private static int channelOf(int at) {
        return at / 8 % 3;
    }

    private static DoubleStream channel(double[] images, int channel) {
        return IntStream.range(0, CELLS).filter(at -> channelOf(at) == channel).mapToDouble(at -> images[at]);
    }

    @Test
    @Tag(FERRULE)
    void anOutputWhoseCellsOverlapIsRefused() {
        Real real = Real.DOUBLE;
        cudnnTensorDescriptor overlapping = tensor();
        JCudnn.cudnnSetTensor4dDescriptorEx(overlapping, type(real), 2, 3, 4, 2, 24, 7, 2, 1);
        assertRefused(() -> JCudnn.cudnnAddTensor(handle, real.host(1), tensor(real, 2, 3, 4, 2), upload(real, x),
            real.host(0), overlapping, upload(real, dy)), "[24, 7, 2, 1] overlap");
    }

    @ParameterizedTest
    @EnumSource
    @Tag(FERRULE)
    void softmaxHeedsItsOutputsLayout(Real real) {
        needGpu();
        cudnnTensorDescriptor channelsLast = tensor();
        JCudnn.cudnnSetTensor4dDescriptor(channelsLast, CUDNN_TENSOR_NHWC, type(real), 1, 2, 1, 2);
        Pointer y = blank(real, 4);
        JCudnn.cudnnSoftmaxForward(handle, CUDNN_SOFTMAX_ACCURATE, CUDNN_SOFTMAX_MODE_INSTANCE, real.host(1),
            tensor(real, 1, 2, 1, 2), upload(real, cells(4, at -> Math.log(at + 1))), real.host(0), channelsLast, y);
        real.assertClose(real.download(y, 4), new double[] {0.1, 0.3, 0.2, 0.4});
    }

    @Test
    @Tag(FERRULE)
    void aPoolingsGradientTakesAnyStride() {
        needGpu();
        Real real = Real.SINGLE;
        cudnnPoolingDescriptor pooling = made(new cudnnPoolingDescriptor(), JCudnn::cudnnCreatePoolingDescriptor,
            JCudnn::cudnnDestroyPoolingDescriptor);
        JCudnn.cudnnSetPooling2dDescriptor(pooling, CUDNN_POOLING_MAX_DETERMINISTIC, 0, 3, 2, 1, 0, Integer.MAX_VALUE,
            2);
        cudnnTensorDescriptor pair = tensor(real, 1, 1, 1, 2);
        cudnnTensorDescriptor one = tensor(real, 1, 1, 1, 1);
        Pointer dx = blank(real, 2);
        JCudnn.cudnnPoolingBackward(handle, pooling, real.host(1), one, upload(real, 5), one, upload(real, 7), pair,
            upload(real, 4, 5), real.host(0), pair, dx);
        real.assertValues(dx, 0, 7);
    }

    @Test
    void aHandleKeepsItsStream() {
        cudaStream_t stream = made(new cudaStream_t(), JCuda::cudaStreamCreate, JCuda::cudaStreamDestroy);
        cudaStream_t found = new cudaStream_t();
        JCudnn.setLogLevel(LogLevel.LOG_QUIET);
        JCudnn.cudnnSetStream(handle, stream);
        JCudnn.cudnnGetStream(handle, found);
        assertEquals(stream, found);
        JCudnn.cudnnSetStream(handle, new cudaStream_t());
    }

    @ParameterizedTest
    @EnumSource
    void biasAndActivation(Real real) {
        needGpu();
        assertEquals(9, JCudnn.cudnnGetVersion() / 10_000);
        cudnnTensorDescriptor images = tensor(real, 2, 3, 4, 2);
        cudnnTensorDescriptor everyOther = tensor();
        JCudnn.cudnnSetTensor4dDescriptorEx(everyOther, type(real), 2, 3, 4, 2, 48, 16, 4, 2);
        Pointer sum = upload(real, x);
        JCudnn.cudnnAddTensor(handle, real.host(2), tensor(real, 1, 3, 1, 1), upload(real, 0, 1, 2), real.host(1),
            images, sum);
        real.assertValues(sum, cells(CELLS, at -> x[at] + 2 * channelOf(at)));

        cudnnActivationDescriptor clip = made(new cudnnActivationDescriptor(), JCudnn::cudnnCreateActivationDescriptor,
            JCudnn::cudnnDestroyActivationDescriptor);
        JCudnn.cudnnSetActivationDescriptor(clip, CUDNN_ACTIVATION_CLIPPED_RELU, CUDNN_PROPAGATE_NAN, 2);
        Pointer y = upload(real, new double[2 * CELLS]);
        JCudnn.cudnnActivationForward(handle, clip, real.host(1), images, upload(real, x), real.host(0), everyOther, y);
        real.assertValues(y, cells(2 * CELLS, at -> at % 2 == 1 ? 0 : Math.min(2, Math.max(0, x[at / 2]))));
    }

    private static double[] softmax(double[] images) {
        return cells(CELLS, at -> 1 / Arrays.stream(images, at / 24 * 24, at / 24 * 24 + 24)
            .map(other -> Math.exp(other - images[at])).sum());
    }

    @ParameterizedTest
    @EnumSource
    void softmaxAndItsGradient(Real real) {
        needGpu();
        cudnnTensorDescriptor images = tensor();
        JCudnn.cudnnSetTensorNdDescriptor(images, type(real), 4, new int[] {2, 3, 4, 2}, new int[] {24, 8, 2, 1});
        Pointer y = blank(real, CELLS);
        Pointer dx = blank(real, CELLS);
        JCudnn.cudnnSoftmaxForward(handle, CUDNN_SOFTMAX_ACCURATE, CUDNN_SOFTMAX_MODE_INSTANCE, real.host(1), images,
            upload(real, x), real.host(0), images, y);
        real.assertClose(real.download(y, CELLS), softmax(x));
        JCudnn.cudnnSoftmaxBackward(handle, CUDNN_SOFTMAX_ACCURATE, CUDNN_SOFTMAX_MODE_INSTANCE, real.host(1), images,
            y, images, upload(real, dy), real.host(0), images, dx);
        assertGradient(real, dx, x, moved -> dot(dy, softmax(moved)));
    }

    /** A window of 2 x 2 covers four neighbours in memory. */
    private static double[] pool(double[] images, int mode) {
        return cells(CELLS / 4, at -> {
            DoubleStream window = Arrays.stream(images, 4 * at, 4 * at + 4);
            return (mode == CUDNN_POOLING_MAX ? window.max() : window.average()).orElseThrow();
        });
    }

    @ParameterizedTest
    @EnumSource
    void poolingAndItsGradient(Real real) {
        cudnnTensorDescriptor images = tensor(real, 2, 3, 4, 2);
        cudnnPoolingDescriptor pooling = made(new cudnnPoolingDescriptor(), JCudnn::cudnnCreatePoolingDescriptor,
            JCudnn::cudnnDestroyPoolingDescriptor);
        JCudnn.cudnnSetPoolingNdDescriptor(pooling, CUDNN_POOLING_MAX, CUDNN_PROPAGATE_NAN, 2, new int[] {3, 1},
            new int[] {1, 0}, new int[] {3, 1});
        int[] sizes = new int[4];
        JCudnn.cudnnGetPoolingNdForwardOutputDim(pooling, images, 4, sizes);
        assertArrayEquals(new int[] {2, 3, 2, 2}, sizes);
        needGpu();
        cudnnTensorDescriptor pooled = tensor(real, 2, 3, 2, 1);
        for (int mode : new int[] {CUDNN_POOLING_MAX, CUDNN_POOLING_AVERAGE_COUNT_INCLUDE_PADDING}) {
            JCudnn.cudnnSetPooling2dDescriptor(pooling, mode, CUDNN_PROPAGATE_NAN, 2, 2, 0, 0, 2, 2);
            Pointer y = blank(real, CELLS / 4);
            Pointer dx = blank(real, CELLS);
            JCudnn.cudnnPoolingForward(handle, pooling, real.host(1), images, upload(real, x), real.host(0), pooled, y);
            real.assertValues(y, pool(x, mode));
            JCudnn.cudnnPoolingBackward(handle, pooling, real.host(1), pooled, y, pooled, upload(real, dy), images,
                upload(real, x), real.host(0), images, dx);
            assertGradient(real, dx, x, moved -> dot(pool(moved, mode), dy));
        }
    }

    private static double[] means(double[] images) {
        return cells(3, at -> channel(images, at).average().orElseThrow());
    }

    private static double[] variances(double[] images) {
        double[] means = means(images);
        return cells(3, at -> channel(images, at).map(value -> Math.pow(value - means[at], 2)).average().orElseThrow());
    }

    private static double[] normalize(double[] images, double[] scale, double[] bias) {
        double[] means = means(images);
        double[] variances = variances(images);
        return cells(CELLS, at -> bias[channelOf(at)] + scale[channelOf(at)] * (images[at] - means[channelOf(at)])
            / Math.sqrt(variances[channelOf(at)] + EPSILON));
    }

    @ParameterizedTest
    @EnumSource
    void batchNormalizationAndItsGradients(Real real) {
        needGpu();
        double[] scale = {2, -1, 0.5};
        double[] bias = {1, 0, -3};
        cudnnTensorDescriptor images = tensor(real, 2, 3, 4, 2);
        cudnnTensorDescriptor features = tensor(real, 1, 3, 1, 1);
        Pointer[] running = {upload(real, 4, 4, 4), upload(real, 0, 0, 0)};
        Pointer[] saved = {blank(real, 3), blank(real, 3)};
        Pointer y = blank(real, CELLS);
        JCudnn.cudnnBatchNormalizationForwardTraining(handle, CUDNN_BATCHNORM_SPATIAL, real.host(1), real.host(0),
            images, upload(real, x), images, y, features, upload(real, scale), upload(real, bias), 0.25, running[0],
            running[1], EPSILON, saved[0], saved[1]);
        real.assertClose(real.download(y, CELLS), normalize(x, scale, bias));
        real.assertClose(real.download(running[0], 3), cells(3, at -> 3 + means(x)[at] / 4));
        real.assertClose(real.download(running[1], 3), cells(3, at -> variances(x)[at] * 16 / 15 / 4));

        y = blank(real, CELLS);
        JCudnn.cudnnBatchNormalizationForwardInference(handle, CUDNN_BATCHNORM_SPATIAL, real.host(1), real.host(0),
            images, upload(real, x), images, y, features, upload(real, scale), upload(real, bias),
            upload(real, means(x)), upload(real, variances(x)), EPSILON);
        real.assertClose(real.download(y, CELLS), normalize(x, scale, bias));

        Pointer[] gradients = {blank(real, CELLS), blank(real, 3), blank(real, 3)};
        JCudnn.cudnnBatchNormalizationBackward(handle, CUDNN_BATCHNORM_SPATIAL, real.host(1), real.host(0),
            real.host(1), real.host(0), images, upload(real, x), images, upload(real, dy), images, gradients[0],
            features, upload(real, scale), gradients[1], gradients[2], EPSILON, saved[0], saved[1]);
        assertGradient(real, gradients[0], x, moved -> dot(dy, normalize(moved, scale, bias)));
        assertGradient(real, gradients[1], scale, moved -> dot(dy, normalize(x, moved, bias)));
        assertGradient(real, gradients[2], bias, moved -> dot(dy, normalize(x, scale, moved)));
    }
}
