package dev.ferrule.jcuda;

import static jcuda.cudaDataType.CUDA_R_16F;
import static jcuda.cudaDataType.CUDA_R_32F;
import static jcuda.jcublas.JCublas2.cublasCreate;
import static jcuda.jcublas.JCublas2.cublasDestroy;
import static jcuda.jcublas.JCublas2.cublasGemmEx;
import static jcuda.jcublas.JCublas2.cublasGemmEx_new;
import static jcuda.jcublas.JCublas2.cublasGetAtomicsMode;
import static jcuda.jcublas.JCublas2.cublasGetMathMode;
import static jcuda.jcublas.JCublas2.cublasGetPointerMode;
import static jcuda.jcublas.JCublas2.cublasSetAtomicsMode;
import static jcuda.jcublas.JCublas2.cublasSetMathMode;
import static jcuda.jcublas.JCublas2.cublasSetPointerMode;
import static jcuda.jcublas.cublasAtomicsMode.CUBLAS_ATOMICS_ALLOWED;
import static jcuda.jcublas.cublasComputeType.CUBLAS_COMPUTE_32F;
import static jcuda.jcublas.cublasComputeType.CUBLAS_COMPUTE_64F;
import static jcuda.jcublas.cublasGemmAlgo.CUBLAS_GEMM_DEFAULT;
import static jcuda.jcublas.cublasMath.CUBLAS_TF32_TENSOR_OP_MATH;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_N;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_T;
import static jcuda.jcublas.cublasPointerMode.CUBLAS_POINTER_MODE_DEVICE;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.jcublas.JCublas2;
import jcuda.jcublas.cublasHandle;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What only the API with handles has. */
@ParameterizedClass
@EnumSource(Real.class)
class BlasExtensionTest extends Fixture {
    private final Real real;
    private final cublasHandle handle = new cublasHandle();

    BlasExtensionTest(Real real) {
        this.real = real;
    }

    @BeforeEach
    void create() {
        JCublas2.setExceptionsEnabled(true);
        cublasCreate(handle);
    }

    @AfterEach
    void destroy() {
        cublasDestroy(handle);
    }

    private void blas(String name, Object... arguments) {
        real.call(JCublas2.class, name, Stream.concat(Stream.of(handle), Arrays.stream(arguments)).toArray());
    }

    private Pointer list(Pointer... pointers) {
        return upload(Pointer.to(pointers), (long) pointers.length * Sizeof.POINTER);
    }

    @Test
    void keepsItsModes() {
        int[][] modes = new int[3][1];
        cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
        cublasSetAtomicsMode(handle, CUBLAS_ATOMICS_ALLOWED);
        cublasSetMathMode(handle, CUBLAS_TF32_TENSOR_OP_MATH);
        cublasGetPointerMode(handle, modes[0]);
        cublasGetAtomicsMode(handle, modes[1]);
        cublasGetMathMode(handle, modes[2]);
        assertArrayEquals(new int[][] {{1}, {1}, {3}}, modes);
    }

    @Test
    void addsAndTransposes() {
        Pointer a = upload(real, 1, 2, 3, 4, 5, 6);
        Pointer c = upload(real, new double[6]);
        blas("cublas?geam", CUBLAS_OP_T, CUBLAS_OP_N, 3, 2, real.host(1), a, 2, real.host(0), new Pointer(), 3, c, 3);
        real.assertValues(c, 1, 3, 5, 2, 4, 6);
        blas("cublas?geam", CUBLAS_OP_N, CUBLAS_OP_N, 3, 2, real.host(2), c, 3, real.host(-1), a, 3, c, 3);
        real.assertValues(c, 1, 4, 7, 0, 3, 6);
    }

    @ParameterizedTest
    @CsvSource({"3, 2, 5", "8, 4, 16"})
    void multipliesABatch(int m, int n, int k) {
        double[] a = wholeNumbers(m * k);
        double[] b = wholeNumbers(3 * k * n);
        double[] c = wholeNumbers(3 * m * n);
        double[] expected = Reference.sum(2, Reference.times(a, m, b), 3, c);
        Pointer left = upload(real, Reference.transpose(a, m));
        Pointer right = upload(real, b);
        Pointer strided = upload(real, c);
        blas("cublas?gemmStridedBatched", CUBLAS_OP_T, CUBLAS_OP_N, m, n, k, real.host(2), left, k, 0, right, k, k * n,
            real.host(3), strided, m, m * n, 3);
        real.assertValues(strided, expected);
        Pointer listed = upload(real, c);
        blas("cublas?gemmBatched", CUBLAS_OP_T, CUBLAS_OP_N, m, n, k, real.host(2), list(left, left, left), k,
            list(right, real.skip(right, 2 * k * n), real.skip(right, k * n)), k, real.host(3),
            list(listed, real.skip(listed, 2 * m * n), real.skip(listed, m * n)), m, 3);
        real.assertValues(listed, expected);
    }

    @Test
    void factorsABatch() {
        double[] regular = wholeNumbers(36);
        Pointer[] matrices = {upload(real, regular), upload(real, new double[36])};
        Pointer pivots = allocate(2 * 6 * Sizeof.INT);
        Pointer info = ints(-1, -1);
        blas("cublas?getrfBatched", 6, list(matrices), 6, pivots, info, 2);
        assertInts(info, 0, 1);
        Reference.assertLu(real, regular, 6, real.download(matrices[0], 36), ints(pivots, 6));
    }

    @Test
    void gemmExTakesBothKindsOfComputeType() {
        Pointer a = upload(real, 1, 2, 3, 4);
        Pointer c = upload(real, 0, 0, 0, 0);
        int compute = real == Real.SINGLE ? CUBLAS_COMPUTE_32F : CUBLAS_COMPUTE_64F;
        cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, real.host(1), a, real.type, 2, a, real.type, 2,
            real.host(0), c, real.type, 2, real.type, CUBLAS_GEMM_DEFAULT);
        real.assertValues(c, 7, 10, 15, 22);
        cublasGemmEx_new(handle, CUBLAS_OP_T, CUBLAS_OP_N, 2, 2, 2, real.host(1), a, real.type, 2, a, real.type, 2,
            real.host(1), c, real.type, 2, compute, CUBLAS_GEMM_DEFAULT);
        real.assertValues(c, 12, 21, 26, 47);
    }

    @Test
    void gemmExMultipliesHalves() {
        needGpu();
        Pointer oneToFour = upload(Pointer.to(new short[] {0x3c00, 0x4000, 0x4200, 0x4400}), 8);
        Pointer c = upload(Real.SINGLE, 1, 1, 1, 1);
        cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, Real.SINGLE.host(2), oneToFour, CUDA_R_16F, 2,
            oneToFour,
            CUDA_R_16F, 2, Real.SINGLE.host(1), c, CUDA_R_32F, 2, CUDA_R_32F, CUBLAS_GEMM_DEFAULT);
        Real.SINGLE.assertValues(c, 15, 21, 31, 45);
    }

    @Test
    @Tag(FERRULE)
    void everyMatrixOfABatchIsChecked() {
        Pointer four = upload(real, 1, 2, 3, 4);
        Pointer c = upload(real, new double[8]);
        Pointer one = real.host(1);
        Pointer good = list(four, four);
        Pointer results = list(c, real.skip(c, 4));
        for (Pointer bad : List.of(list(four, real.skip(four, 1)), list(four, new Pointer()), list(four),
            ints(0, 0, 8, 0))) {
            assertRefused(() -> blas("cublas?gemmBatched", 0, 0, 2, 2, 2, one, good, 2, bad, 2, one, results, 2, 2),
                "CUBLAS_STATUS_INVALID_VALUE");
        }
        assertRefused(() -> blas("cublas?gemmStridedBatched", 0, 0, 2, 2, 2, one, four, 2, 1, four, 2, 0, one, c, 2, 4,
            2),
            "needs " + 4 * real.bytes + " bytes");
    }

    @Test
    @Tag(FERRULE)
    void aBatchsPivotsMayNotLieInItsMatrices() {
        Pointer a = upload(real, 1, 2, 3, 4);
        assertRefused(() -> blas("cublas?getrfBatched", 2, list(a), 2, real.skip(a, 2), ints(0), 1),
            "A overlaps P,");
        real.assertValues(a, 1, 2, 3, 4);
    }

    @Test
    @Tag(FERRULE)
    void anInputIsReadByItsArraysTypeAndAResultIsWrittenAsRawBytes() {
        Pointer x = upload(real, 1, 2);
        blas("cublas?scal", 2, Real.SINGLE.host(2), x, 1);
        blas("cublas?scal", 2, Real.DOUBLE.host(3), x, 1);
        real.assertValues(x, 6, 12);
        Pointer result = Pointer.to(new double[1]);
        blas("cublas?dot", 2, x, 1, x, 1, result);
        real.assertValues(upload(result, real.bytes), 180);
    }
}
