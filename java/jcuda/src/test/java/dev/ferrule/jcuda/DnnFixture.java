package dev.ferrule.jcuda;

import static jcuda.jcudnn.cudnnTensorFormat.CUDNN_TENSOR_NCHW;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.jcudnn.JCudnn;
import jcuda.jcudnn.cudnnHandle;
import jcuda.jcudnn.cudnnTensorDescriptor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A cuDNN handle, descriptors that are destroyed after the test, and derivatives by differences. */
abstract class DnnFixture extends Fixture {
    final cudnnHandle handle = new cudnnHandle();

    private final List<Runnable> destructors = new ArrayList<>();

    @BeforeEach
    final void createHandle() {
        JCudnn.initialize();
        JCudnn.setExceptionsEnabled(true);
        made(handle, JCudnn::cudnnCreate, JCudnn::cudnnDestroy);
    }

    @AfterEach
    final void destroyDescriptors() {
        destructors.forEach(Runnable::run);
    }

    final <T> T made(T descriptor, Consumer<T> create, Consumer<T> destroy) {
        create.accept(descriptor);
        destructors.add(0, () -> destroy.accept(descriptor));
        return descriptor;
    }

    static int type(Real real) {
        return real == Real.SINGLE ? 0 : 1;
    }

    final cudnnTensorDescriptor tensor() {
        return made(new cudnnTensorDescriptor(), JCudnn::cudnnCreateTensorDescriptor,
            JCudnn::cudnnDestroyTensorDescriptor);
    }

    final cudnnTensorDescriptor tensor(Real real, int n, int c, int h, int w) {
        cudnnTensorDescriptor tensor = tensor();
        JCudnn.cudnnSetTensor4dDescriptor(tensor, CUDNN_TENSOR_NCHW, type(real), n, c, h, w);
        return tensor;
    }

    /** Room for a result, full of NaN. */
    final Pointer blank(Real real, int count) {
        return upload(real, IntStream.range(0, count).mapToDouble(i -> Double.NaN).toArray());
    }

    static double dot(double[] a, double[] b) {
        return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
    }

    /** Asserts that the device holds the gradient of {@code loss} at {@code point}. */
    static void assertGradient(Real real, Pointer device, double[] point, ToDoubleFunction<double[]> loss) {
        double step = 0x1p-17;
        double[] expected = IntStream.range(0, point.length).mapToDouble(at -> {
            double[] moved = point.clone();
            moved[at] += step;
            double above = loss.applyAsDouble(moved);
            moved[at] -= 2 * step;
            return (above - loss.applyAsDouble(moved)) / (2 * step);
        }).toArray();
        double scale = Arrays.stream(expected).map(Math::abs).max().orElseThrow();
        assertArrayEquals(expected, real.download(device, point.length), scale * (real == Real.SINGLE ? 1e-4 : 1e-7));
    }
}
