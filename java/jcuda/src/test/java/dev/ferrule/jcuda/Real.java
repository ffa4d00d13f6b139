package dev.ferrule.jcuda;

import static jcuda.cudaDataType.CUDA_R_32F;
import static jcuda.cudaDataType.CUDA_R_64F;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.Sizeof;

/** A precision, through which one test calls either function of a pair. */
enum Real {
    SINGLE('S', Sizeof.FLOAT, CUDA_R_32F, 1e-4),
    DOUBLE('D', Sizeof.DOUBLE, CUDA_R_64F, 1e-12);

    final int bytes;
    final int type;
    private final char letter;
    private final double tolerance;

    Real(char letter, int bytes, int type, double tolerance) {
        this.letter = letter;
        this.bytes = bytes;
        this.type = type;
        this.tolerance = tolerance;
    }

    /** The values in a new array of this precision. */
    Object array(double... values) {
        float[] narrow = new float[values.length];
        IntStream.range(0, values.length).forEach(i -> narrow[i] = (float) values[i]);
        return this == SINGLE ? narrow : values.clone();
    }

    Pointer host(double... values) {
        return to(array(values));
    }

    static Pointer to(Object array) {
        return array instanceof float[] values ? Pointer.to(values) : Pointer.to((double[]) array);
    }

    static double[] widen(Object array) {
        return IntStream.range(0, Array.getLength(array)).mapToDouble(i -> Array.getDouble(array, i)).toArray();
    }

    double[] download(Pointer device, int count) {
        Object array = array(new double[count]);
        cudaMemcpy(to(array), device, (long) count * bytes, cudaMemcpyDeviceToHost);
        return widen(array);
    }

    Pointer skip(Pointer pointer, int count) {
        return pointer.withByteOffset((long) count * bytes);
    }

    /** Compares exactly, but for the sign of zero. */
    void assertValues(Pointer device, double... expected) {
        assertArrayEquals(expected, download(device, expected.length), Double.MIN_VALUE);
    }

    void assertClose(double[] actual, double... expected) {
        assertArrayEquals(expected, actual, tolerance * Arrays.stream(expected).map(Math::abs).max().orElse(0));
    }

    /** Calls the function whose name has this precision's letter in place of '?'. A Double may stand for a float. */
    Object call(Class<?> library, String pattern, Object... arguments) {
        String name = pattern.replace("I?", "I" + Character.toLowerCase(letter)).replace('?', letter);
        Method method = Arrays.stream(library.getMethods())
            .filter(m -> m.getName().equals(name) && !m.toString().contains("Complex")).findAny().orElseThrow();
        Object[] converted = IntStream.range(0, arguments.length).mapToObj(i ->
            method.getParameterTypes()[i] == float.class ? (Object) ((Double) arguments[i]).floatValue() : arguments[i])
            .toArray();
        try {
            return method.invoke(null, converted);
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        }
    }
}
