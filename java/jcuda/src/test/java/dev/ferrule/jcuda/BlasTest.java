package dev.ferrule.jcuda;

import static jcuda.jcublas.JCublas2.cublasCreate;
import static jcuda.jcublas.JCublas2.cublasDestroy;
import static jcuda.jcublas.JCublas2.cublasGetStream;
import static jcuda.jcublas.JCublas2.cublasSetPointerMode;
import static jcuda.jcublas.JCublas2.cublasSetStream;
import static jcuda.jcublas.cublasPointerMode.CUBLAS_POINTER_MODE_DEVICE;
import static jcuda.jcublas.cublasPointerMode.CUBLAS_POINTER_MODE_HOST;
import static jcuda.jcublas.cublasStatus.CUBLAS_STATUS_SUCCESS;
import static jcuda.runtime.JCuda.cudaDeviceSynchronize;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaFreeHost;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaMallocHost;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.JCuda.cudaStreamCreate;
import static jcuda.runtime.JCuda.cudaStreamDestroy;
import static jcuda.runtime.JCuda.cudaStreamSynchronize;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToHost;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.jcublas.JCublas2;
import jcuda.jcublas.JCublas;
import jcuda.jcublas.cublasHandle;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each routine that both of cuBLAS's APIs have, in both precisions and in each way of passing scalars. */
@ParameterizedClass
@CsvSource({"SINGLE,HOST", "DOUBLE,HOST", "SINGLE,DEVICE", "DOUBLE,DEVICE", "SINGLE,LEGACY", "DOUBLE,LEGACY"})
class BlasTest extends Fixture {
    enum Style { HOST, DEVICE, LEGACY }

    private final Real real;
    private final Style style;
    private final cublasHandle handle = new cublasHandle();

    BlasTest(Real real, Style style) {
        this.real = real;
        this.style = style;
    }

    @BeforeEach
    void create() {
        if (style == Style.LEGACY) {
            JCublas.initialize();
            JCublas.setExceptionsEnabled(true);
            JCublas.cublasInit();
        } else {
            JCublas2.setExceptionsEnabled(true);
            cublasCreate(handle);
            cublasSetPointerMode(handle, style == Style.HOST ? CUBLAS_POINTER_MODE_HOST : CUBLAS_POINTER_MODE_DEVICE);
        }
    }

    @AfterEach
    void destroy() {
        assertEquals(CUBLAS_STATUS_SUCCESS, style == Style.LEGACY ? JCublas.cublasShutdown() : cublasDestroy(handle));
    }

    /** Takes the arguments of the old API: scalars by value, and options as letters. */
    private Object blas(String name, Object... arguments) {
        if (style == Style.LEGACY) {
            return real.call(JCublas.class, name, arguments);
        }
        Stream<Object> converted = Arrays.stream(arguments).map(argument ->
            argument instanceof Double value ? style == Style.HOST ? real.host(value) : upload(real, value)
                : argument instanceof Character letter ? (Object) ("NL".indexOf(letter) < 0 ? 1 : 0) : argument);
        return real.call(JCublas2.class, name, Stream.concat(Stream.of(handle), converted).toArray());
    }

    private double result(String name, Object... arguments) {
        if (style == Style.LEGACY) {
            return ((Number) blas(name, arguments)).doubleValue();
        }
        long[] bits = {0};
        Pointer cell = style == Style.HOST ? Pointer.to(bits) : ints(0, 0);
        blas(name, Stream.concat(Arrays.stream(arguments), Stream.of(cell)).toArray());
        if (style == Style.DEVICE) {
            cudaMemcpy(Pointer.to(bits), cell, 8, cudaMemcpyDeviceToHost);
        }
        return name.contains("I?") ? bits[0]
            : real == Real.SINGLE ? Float.intBitsToFloat((int) bits[0]) : Double.longBitsToDouble(bits[0]);
    }

    /** Runs a routine on scalars that it reads and writes, each group behind one pointer, and returns them all. */
    private double[] inOut(Consumer<Pointer[]> routine, double[]... groups) {
        Pointer pinned = new Pointer();
        cudaMallocHost(pinned, 64L * groups.length);
        Pointer[] pointers = new Pointer[groups.length];
        for (int i = 0; i < groups.length; i++) {
            // JCuda's old API takes a Java array here for a null pointer.
            pointers[i] = style == Style.HOST ? real.host(groups[i])
                : style == Style.DEVICE ? allocate(64) : pinned.withByteOffset(64L * i);
            if (style != Style.HOST) {
                cudaMemcpy(pointers[i], real.host(groups[i]), (long) groups[i].length * real.bytes,
                    style == Style.DEVICE ? cudaMemcpyHostToDevice : cudaMemcpyHostToHost);
            }
        }
        routine.accept(pointers);
        double[] values = IntStream.range(0, groups.length).mapToObj(i -> real.download(style == Style.DEVICE
            ? pointers[i] : upload(pointers[i], (long) groups[i].length * real.bytes), groups[i].length))
            .flatMapToDouble(Arrays::stream).toArray();
        cudaFreeHost(pinned);
        return values;
    }

    @Test
    void measuresAVector() {
        Pointer x = upload(real, 2, 9, -4, 9, 1, 9, 4, 9, -1);
        assertEquals(2, result("cublasI?amax", 5, x, 2));
        assertEquals(3, result("cublasI?amin", 5, x, 2));
        assertEquals(12, result("cublas?asum", 5, x, 2));
        real.assertClose(new double[] {result("cublas?nrm2", 5, x, 2)}, Math.sqrt(38));
        assertEquals(2 * -4 + 9 * 9 + -4 * 2, result("cublas?dot", 3, x, 1, x, -1));
        assertEquals(9 * (2 + 9 - 4), result("cublas?dot", 3, x, 1, real.skip(x, 1), 0));
        assertEquals(0, result("cublasI?amax", 0, x, 1));
        assertEquals(0, result("cublas?asum", 3, x, -1));
    }

    @Test
    void updatesAVector() {
        Pointer x = upload(real, 1, 2, 3);
        Pointer y = upload(real, 10, 20, 30, 40, 50);
        blas("cublas?axpy", 3, 2.0, x, -1, y, 2);
        real.assertValues(y, 16, 20, 34, 40, 52);
        blas("cublas?scal", 2, -0.5, y, 3);
        real.assertValues(y, -8, 20, 34, -20, 52);
        blas("cublas?swap", 2, x, 2, y, 1);
        real.assertValues(x, -8, 2, 20);
        blas("cublas?copy", 2, x, 1, real.skip(y, 2), -2);
        real.assertValues(y, 1, 3, 2, -20, -8);
        blas("cublas?copy", 4, x, 0, y, 1);
        real.assertValues(y, -8, -8, -8, -8, -8);
    }

    @Test
    void exchangesAndRotatesTwoRowsOfOneMatrix() {
        Pointer a = upload(real, 1, 2, 3, 4, 5, 6);
        blas("cublas?swap", 3, a, 2, real.skip(a, 1), 2);
        real.assertValues(a, 2, 1, 4, 3, 6, 5);
        blas("cublas?rot", 3, a, 2, real.skip(a, 1), 2, 2.0, 3.0);
        real.assertValues(a, 7, -4, 17, -6, 27, -8);
    }

    @Test
    void constructsARotation() {
        Consumer<Pointer[]> rotg = p -> blas("cublas?rotg", (Object[]) p);
        double[] none = {0};
        real.assertClose(inOut(rotg, new double[] {4}, new double[] {3}, none, none), 5, 0.6, 0.8, 0.6);
        real.assertClose(inOut(rotg, new double[] {3}, new double[] {-4}, none, none), -5, -1 / 0.6, -0.6, 0.8);
        real.assertClose(inOut(rotg, none, none, none, none), 0, 0, 1, 0);
    }

    @ParameterizedTest
    @CsvSource({"4, 1, 3, 2, 0", "1, 4, 2, 3, 1", "1, 1, 2, 0, -2", "1e9, 1, 3, 2, -1"})
    void aModifiedRotationZeroesYAndKeepsTheWeightedNorm(double d1, double d2, double x1, double y1, int flag) {
        double[] out;
        if (style == Style.LEGACY) {
            Object[] arrays =
                {real.array(d1), real.array(d2), real.array(x1), real.array(y1), real.array(0, 0, 0, 0, 0)};
            blas("cublas?rotmg", arrays[0], arrays[1], arrays[2], y1, arrays[4]);
            out = Arrays.stream(arrays).map(Real::widen).flatMapToDouble(Arrays::stream).toArray();
        } else {
            out = inOut(p -> blas("cublas?rotmg", (Object[]) p), new double[] {d1}, new double[] {d2},
                new double[] {x1}, new double[] {y1}, new double[5]);
        }
        assertEquals(flag, out[4]);
        real.assertClose(new double[] {out[0] * out[2] * out[2]}, d1 * x1 * x1 + d2 * y1 * y1);
        double[] param = Arrays.copyOfRange(out, 4, 9);
        Pointer pair = upload(real, x1, y1);
        blas("cublas?rotm", 1, pair, 1, real.skip(pair, 1), 1,
            style == Style.LEGACY ? real.array(param) : style == Style.HOST ? real.host(param) : upload(real, param));
        real.assertClose(real.download(pair, 2), out[2], 0);
    }

    @ParameterizedTest
    @ValueSource(chars = {'N', 'T'})
    void multipliesMatrices(char trans) {
        double[] a = wholeNumbers(5 * 3);
        double[] b = wholeNumbers(3 * 4);
        double[] c = wholeNumbers(5 * 4);
        boolean isPlain = trans == 'N';
        Pointer stored = upload(real, isPlain ? a : Reference.transpose(a, 5));
        int lda = isPlain ? 5 : 3;
        double[] expected = Reference.sum(2, Reference.times(a, 5, b), -3, c);
        Pointer result = upload(real, c);
        blas("cublas?gemm", trans, 'T', 5, 4, 3, 2.0, stored, lda, upload(real, Reference.transpose(b, 3)), 4, -3.0,
            result, 5);
        real.assertValues(result, expected);

        result = upload(real, c);
        blas("cublas?gemv", trans, lda, 8 - lda, 2.0, stored, lda, upload(real, b), 1, -3.0, result, 1);
        real.assertValues(result, Arrays.copyOf(expected, 5));

        result = upload(real, new double[25]);
        blas("cublas?syrk", 'U', trans, 5, 3, 1.0, stored, lda, 0.0, result, 5);
        real.assertValues(result, Reference.triangle(Reference.times(a, 5, Reference.transpose(a, 5)), 5, false,
            false));
    }

    @Test
    void addsAnOuterProductOfTheMatrixsOwnRowAndColumn() {
        Pointer a = upload(real, 1, 2, 3, 4, 5, 6, 7, 8, 9);
        blas("cublas?ger", 2, 2, -1.0, real.skip(a, 1), 1, real.skip(a, 3), 3, real.skip(a, 4), 3);
        real.assertValues(a, 1, 2, 3, 4, -3, -6, 7, -6, -12);
    }

    @ParameterizedTest
    @CsvSource({"L,N,N", "L,T,U", "U,N,U", "U,T,N"})
    void multipliesAndSolvesWithATriangle(char uplo, char trans, char diag) {
        double[] a = Reference.dominant(wholeNumbers(16), 4);
        double[] triangle = Reference.triangle(a, 4, uplo == 'L', diag == 'U');
        double[] x = wholeNumbers(4);
        Pointer matrix = upload(real, a);
        Pointer vector = upload(real, x);
        blas("cublas?trmv", uplo, trans, diag, 4, matrix, 4, vector, 1);
        real.assertValues(vector, Reference.times(trans == 'N' ? triangle : Reference.transpose(triangle, 4), 4, x));
        blas("cublas?trsm", 'L', uplo, trans, diag, 4, 1, 2.0, matrix, 4, vector, 4);
        real.assertClose(real.download(vector, 4), Reference.sum(1, x, 1, x));
    }

    @Test
    void transfersStridedVectorsAndMatrices() {
        transferStrided(style == Style.LEGACY ? "cublasSetMatrixAsync" : "cublasSetMatrix");
    }

    /** JCuda's {@code JCublas.cublasSetMatrix} swaps the columns and the element size, which shows with padding. */
    @Test
    @Tag(FERRULE)
    void setsAPaddedMatrix() {
        transferStrided("cublasSetMatrix");
    }

    @Test
    void setsAPackedMatrix() {
        Pointer device = upload(real, new double[7]);
        transfer(style == Style.LEGACY ? JCublas.class : JCublas2.class, "cublasSetMatrix", 2, 3, real.bytes,
            real.host(1, 2, 3, 4, 5, 6), 2, device, 2);
        real.assertValues(device, 1, 2, 3, 4, 5, 6, 0);
    }

    private void transferStrided(String setMatrix) {
        Class<?> library = style == Style.LEGACY ? JCublas.class : JCublas2.class;
        for (boolean isAsync : new boolean[] {false, true}) {
            ByteBuffer host = ByteBuffer.allocateDirect(6 * real.bytes);
            cudaMemcpy(Pointer.to(host), real.host(1, 2, 3, 4, 5, 6), host.capacity(), cudaMemcpyHostToHost);
            Pointer at = Pointer.to(host);
            Pointer device = upload(real, new double[8]);
            transfer(library, isAsync ? "cublasSetMatrixAsync" : setMatrix, 2, 2, real.bytes, at, 3, device, 4);
            transfer(library, isAsync ? "cublasSetVectorAsync" : "cublasSetVector", 2, real.bytes, real.skip(at, 2), 3,
                real.skip(device, 3), 4);
            real.assertValues(device, 1, 2, 0, 3, 4, 5, 0, 6);
            transfer(library, isAsync ? "cublasGetMatrixAsync" : "cublasGetMatrix", 2, 2, real.bytes, device, 2, at, 3);
            transfer(library, isAsync ? "cublasGetVectorAsync" : "cublasGetVector", 2, real.bytes, real.skip(device, 4),
                1, real.skip(at, 2), 3);
            real.assertValues(upload(at, host.capacity()), 1, 2, 4, 0, 3, 5);
        }
    }

    private void transfer(Class<?> library, String name, Object... arguments) {
        Stream<Object> stream = name.endsWith("Async") ? Stream.of(new cudaStream_t()) : Stream.of();
        real.call(library, name, Stream.concat(Arrays.stream(arguments), stream).toArray());
        cudaDeviceSynchronize();
    }

    @Test
    void runsOnAStream() {
        cudaStream_t stream = new cudaStream_t();
        cudaStreamCreate(stream);
        Pointer x = new Pointer();
        if (style == Style.LEGACY) {
            JCublas.cublasSetKernelStream(stream);
        } else {
            cublasSetStream(handle, stream);
            cudaStream_t found = new cudaStream_t();
            cublasGetStream(handle, found);
            assertEquals(stream, found);
        }
        assertEquals(0, style == Style.LEGACY ? JCublas.cublasAlloc(1, real.bytes, x) : cudaMalloc(x, real.bytes));
        cudaMemcpy(x, real.host(3), real.bytes, cudaMemcpyHostToDevice);
        blas("cublas?scal", 1, 2.0, x, 1);
        cudaStreamSynchronize(stream);
        real.assertValues(x, 6);
        assertEquals(0, style == Style.LEGACY ? JCublas.cublasFree(x) : cudaFree(x));
        assertEquals(0, style == Style.LEGACY ? JCublas.cublasSetKernelStream(new cudaStream_t())
            : cublasSetStream(handle, new cudaStream_t()));
        cudaStreamDestroy(stream);
    }
}
