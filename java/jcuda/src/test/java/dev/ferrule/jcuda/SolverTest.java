package dev.ferrule.jcuda;

import static jcuda.jcublas.cublasFillMode.CUBLAS_FILL_MODE_LOWER;
import static jcuda.jcublas.cublasFillMode.CUBLAS_FILL_MODE_UPPER;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_N;
import static jcuda.jcublas.cublasSideMode.CUBLAS_SIDE_LEFT;
import static jcuda.jcusolver.JCusolverDn.cusolverDnCreate;
import static jcuda.jcusolver.JCusolverDn.cusolverDnDestroy;
import static jcuda.jcusolver.JCusolverDn.cusolverDnGetStream;
import static jcuda.jcusolver.JCusolverDn.cusolverDnSetStream;
import static jcuda.runtime.JCuda.cudaStreamCreate;
import static jcuda.runtime.JCuda.cudaStreamDestroy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.jcusolver.JCusolver;
import jcuda.jcusolver.JCusolverDn;
import jcuda.jcusolver.cusolverDnHandle;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@EnumSource(Real.class)
class SolverTest extends Fixture {
    private static final int N = 37;

    private final Real real;
    private final cusolverDnHandle handle = new cusolverDnHandle();
    private final int[] lwork = {0};
    private Pointer info;

    SolverTest(Real real) {
        this.real = real;
    }

    @BeforeEach
    void create() {
        JCusolver.setExceptionsEnabled(true);
        cusolverDnCreate(handle);
        info = ints(-1);
    }

    @AfterEach
    void destroy() {
        cusolverDnDestroy(handle);
    }

    private void solver(String name, Object... arguments) {
        real.call(JCusolverDn.class, name, Stream.concat(Stream.of(handle), Arrays.stream(arguments)).toArray());
    }

    private Pointer workspace(String query, Object... arguments) {
        solver(query, Stream.concat(Arrays.stream(arguments), Stream.of(lwork)).toArray());
        return allocate((long) Math.max(1, lwork[0]) * real.bytes);
    }

    private Pointer lu(double[] a, int rows, Pointer pivots) {
        Pointer factors = upload(real, a);
        int columns = a.length / rows;
        Pointer work = workspace("cusolverDn?getrf_bufferSize", rows, columns, factors, rows);
        solver("cusolverDn?getrf", rows, columns, factors, rows, work, pivots, info);
        return factors;
    }

    private Pointer cholesky(int uplo, double[] a, int order) {
        Pointer factor = upload(real, a);
        Pointer work = workspace("cusolverDn?potrf_bufferSize", uplo, order, factor, order);
        solver("cusolverDn?potrf", uplo, order, factor, order, work, lwork[0], info);
        return factor;
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "37, 37", "20, 7", "7, 20"})
    void luFactorsMultiplyOut(int rows, int columns) {
        double[] a = wholeNumbers(rows * columns);
        a[0] = 0.5;
        Pointer pivots = allocate(Sizeof.INT * rows);
        double[] factors = real.download(lu(a, rows, pivots), a.length);
        assertInts(info, 0);
        Reference.assertLu(real, a, rows, factors, ints(pivots, Math.min(rows, columns)));
    }

    @ParameterizedTest
    @CsvSource({"0, true", "1, true", "0, false"})
    void luSolves(int trans, boolean isPivoted) {
        double[] heavy = Reference.dominant(wholeNumbers(N * N), N);
        // Moving the heavy cells off the diagonal makes the pivots matter.
        double[] a = !isPivoted ? heavy
            : IntStream.range(0, N * N).mapToDouble(i -> heavy[(i + 5 * N) % (N * N)]).toArray();
        double[] x = wholeNumbers(2 * N);
        Pointer pivots = isPivoted ? allocate(Sizeof.INT * N) : new Pointer();
        Pointer b = upload(real, Reference.times(trans == CUBLAS_OP_N ? a : Reference.transpose(a, N), N, x));
        solver("cusolverDn?getrs", trans, N, 2, lu(a, N, pivots), N, pivots, b, N, info);
        assertInts(info, 0);
        real.assertClose(real.download(b, 2 * N), x);
    }

    @ParameterizedTest
    @ValueSource(ints = {CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER})
    void choleskySolvesFromOneTriangle(int uplo) {
        double[] half = wholeNumbers(N * N);
        double[] a = Reference.dominant(Reference.sum(1, half, 1, Reference.transpose(half, N)), N);
        double[] x = wholeNumbers(2 * N);
        Pointer b = upload(real, Reference.times(a, N, x));
        Pointer factor = cholesky(uplo, Reference.triangle(a, N, uplo == CUBLAS_FILL_MODE_LOWER, false), N);
        assertInts(info, 0);
        solver("cusolverDn?potrs", uplo, N, 2, factor, N, b, N, info);
        real.assertClose(real.download(b, 2 * N), x);
    }

    @Test
    void infoNamesTheStepThatFails() {
        lu(new double[] {1, 2, 4, 2, 4, 8, 0, 1, 0}, 3, allocate(12));
        assertInts(info, 2);
        cholesky(CUBLAS_FILL_MODE_LOWER, new double[] {4, 0, 0, 0, 1, 0, 0, 0, -1}, 3);
        assertInts(info, 3);
    }

    @Test
    void qrGivesBackTheMatrixOnAStream() {
        cudaStream_t stream = new cudaStream_t();
        cudaStream_t found = new cudaStream_t();
        cudaStreamCreate(stream);
        cusolverDnSetStream(handle, stream);
        cusolverDnGetStream(handle, found);
        assertEquals(stream, found);
        double[] a = wholeNumbers(N * 5);
        Pointer factors = upload(real, a);
        Pointer tau = allocate(5L * real.bytes);
        Pointer work = workspace("cusolverDn?geqrf_bufferSize", N, 5, factors, N);
        solver("cusolverDn?geqrf", N, 5, factors, N, tau, work, lwork[0], info);
        assertInts(info, 0);
        Pointer r = upload(real, Reference.triangle(real.download(factors, a.length), N, false, false));
        work = workspace("cusolverDn?ormqr_bufferSize", CUBLAS_SIDE_LEFT, CUBLAS_OP_N, N, 5, 5, factors, N, tau, r, N);
        solver("cusolverDn?ormqr", CUBLAS_SIDE_LEFT, CUBLAS_OP_N, N, 5, 5, factors, N, tau, r, N, work, lwork[0], info);
        real.assertClose(real.download(r, a.length), a);
        cusolverDnSetStream(handle, new cudaStream_t());
        cudaStreamDestroy(stream);
    }

    @Test
    @Tag(FERRULE)
    void badPivotsAreRefused() {
        Pointer a = upload(real, 1, 0, 0, 1);
        assertRefused(() -> solver("cusolverDn?getrs", CUBLAS_OP_N, 2, 1, a, 2, ints(1, 3), upload(real, 1, 1), 2,
            info),
            "CUSOLVER_STATUS_INVALID_VALUE", "devIpiv[1] is 3");
    }
}
