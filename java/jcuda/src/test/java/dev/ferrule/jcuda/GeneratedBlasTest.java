package dev.ferrule.jcuda;

import static jcuda.cudaDataType.CUDA_R_16F;
import static jcuda.cudaDataType.CUDA_R_32F;
import static jcuda.jcublas.cublasComputeType.CUBLAS_COMPUTE_32F;
import static jcuda.jcublas.cublasMath.CUBLAS_DEFAULT_MATH;
import static jcuda.jcublas.cublasMath.CUBLAS_TF32_TENSOR_OP_MATH;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_C;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_N;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_T;
import static jcuda.jcublas.cublasPointerMode.CUBLAS_POINTER_MODE_DEVICE;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import jcuda.Pointer;
import jcuda.jcublas.JCublas2;
import jcuda.jcublas.cublasHandle;
import jcuda.jcublas.cublasSideMode;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaMemcpyKind;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The values of calls that go straight to cuBLAS. */
class GeneratedBlasTest extends Fixture {
    private final cublasHandle handle = new cublasHandle();

    @BeforeEach
    void createHandle() {
        JCublas2.setExceptionsEnabled(true);
        JCublas2.cublasCreate(handle);
    }

    @AfterEach
    void destroyHandle() {
        JCublas2.cublasDestroy(handle);
    }

    /** A is the column (1 + 2i, 3 - i), and B the column (2, i). */
    @Test
    @Tag(FERRULE) // JCuda's cublasZgemm ends the JVM.
    void theConjugateTransposeIsNotTheTranspose() {
        needGpu();
        Real real = Real.DOUBLE;
        Pointer a = upload(real, 1, 2, 3, -1);
        Pointer b = upload(real, 2, 0, 0, 1);
        Pointer c = upload(real, 1, 1);
        JCublas2.cublasZgemm(handle, CUBLAS_OP_T, CUBLAS_OP_N, 1, 1, 2, real.host(1, 0), a, 2, b, 2, real.host(0, 1), c,
            1);
        real.assertValues(c, 2, 8);
        real = Real.SINGLE;
        c = upload(real, 0, 0);
        JCublas2.cublasCgemm(handle, CUBLAS_OP_C, CUBLAS_OP_N, 1, 1, 2, real.host(0, 2), upload(real, 1, 2, 3, -1), 2,
            upload(real, 2, 0, 0, 1), 2, real.host(0, 0), c, 1);
        real.assertValues(c, 2, 2);
        double[] result = new double[2];
        JCublas2.cublasZdotc(handle, 2, a, 1, b, 1, Pointer.to(result));
        assertArrayEquals(new double[] {1, -1}, result);
        JCublas2.cublasDzasum(handle, 2, a, 1, Pointer.to(result));
        assertArrayEquals(new double[] {7, -1}, result);
    }

    @ParameterizedTest
    @EnumSource
    void scalarsStayOnTheDevice(Real real) {
        JCublas2.cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
        Pointer x = upload(real, 1, 2, 3);
        Pointer y = upload(real, 1, 0, -1);
        Pointer scalars = upload(real, 0, 3);
        real.call(JCublas2.class, "cublas?dot", handle, 3, x, 1, y, 1, scalars);
        real.call(JCublas2.class, "cublas?axpy", handle, 3, scalars, x, 1, y, 1);
        real.assertValues(y, -1, -4, -7);
        Pointer c = upload(real, 5);
        real.call(JCublas2.class, "cublas?gemm", handle, CUBLAS_OP_T, CUBLAS_OP_N, 1, 1, 3, scalars, x, 3, y, 3,
            real.skip(scalars, 1), c, 1);
        real.assertValues(c, 75);
    }

    @ParameterizedTest
    @EnumSource
    void aDiagonalMultipliesFromEitherSide(Real real) {
        needGpu();
        Pointer a = upload(real, 1, 2, 3, 4, 5, 6);
        Pointer x = upload(real, 2, -1, 10);
        Pointer c = allocate(6L * real.bytes);
        real.call(JCublas2.class, "cublas?dgmm", handle, cublasSideMode.CUBLAS_SIDE_LEFT, 2, 3, a, 2, x, 1, c, 2);
        real.assertValues(c, 2, -2, 6, -4, 10, -6);
        real.call(JCublas2.class, "cublas?dgmm", handle, cublasSideMode.CUBLAS_SIDE_RIGHT, 2, 3, a, 2, x, 1, c, 2);
        real.assertValues(c, 2, 4, -3, -4, 50, 60);
    }

    @ParameterizedTest
    @EnumSource
    void aBatchIsInverted(Real real) {
        needGpu();
        Pointer[] inverses = {allocate(4L * real.bytes), allocate(4L * real.bytes)};
        Pointer factors = upload(Pointer.to(upload(real, 0, 2, 4, 0), upload(real, 1, 0, 1, 2)), 16);
        Pointer pivots = allocate(16);
        Pointer info = ints(7, 7);
        real.call(JCublas2.class, "cublas?getrfBatched", handle, 2, factors, 2, pivots, info, 2);
        real.call(JCublas2.class, "cublas?getriBatched", handle, 2, factors, 2, pivots,
            upload(Pointer.to(inverses), 16), 2, info, 2);
        real.assertValues(inverses[0], 0, 0.25, 0.5, 0);
        real.assertValues(inverses[1], 1, 0, -0.5, 0.5);
        assertInts(info, 0, 0);
    }

    /** In halves, 0x3c00 is 1, 0x4000 is 2 and 0x4200 is 3. */
    @Test
    void aBatchOfHalvesGivesFloats() {
        needGpu();
        Real real = Real.SINGLE;
        Pointer a = ints(0x4000_3c00, 0x4200_4000);
        Pointer c = upload(real, 0, 0);
        JCublas2.cublasGemmStridedBatchedEx_new(handle, CUBLAS_OP_T, CUBLAS_OP_N, 1, 1, 2, real.host(1), a, CUDA_R_16F,
            2, 2, a, CUDA_R_16F, 2, 0, real.host(0), c, CUDA_R_32F, 1, 1, 2, CUBLAS_COMPUTE_32F, -1);
        real.assertValues(c, 5, 8);
    }

    /** TF32 keeps 10 bits of a fraction. It came with compute capability 8.0. */
    @Test
    void theMathModeIsTheHandlesOwn() {
        needGpu();
        int[] major = {0};
        JCuda.cudaDeviceGetAttribute(major, jcuda.runtime.cudaDeviceAttr.cudaDevAttrComputeCapabilityMajor, 0);
        Real real = Real.SINGLE;
        double[] values = new double[512 * 512];
        Arrays.fill(values, 1);
        Pointer b = upload(real, values);
        Arrays.fill(values, 1 + 0x1p-12);
        Pointer a = upload(real, values);
        Pointer c = allocate(4L * values.length);
        for (int mode : new int[] {CUBLAS_TF32_TENSOR_OP_MATH, CUBLAS_DEFAULT_MATH}) {
            JCublas2.cublasSetMathMode(handle, mode);
            JCublas2.cublasSgemm(handle, 0, 0, 512, 512, 512, real.host(1), a, 512, b, 512, real.host(0), c, 512);
            assertEquals(mode == CUBLAS_DEFAULT_MATH || major[0] < 8 ? 512.125 : 512, real.download(c, 1)[0]);
        }
    }

    @Test
    @Tag(FERRULE)
    void aTableIsCheckedAgainOnceItOrAMatrixHasChanged() {
        Real real = Real.DOUBLE;
        Pointer c = new Pointer();
        JCuda.cudaMalloc(c, 8);
        Pointer a = upload(Pointer.to(upload(real, 3)), 8);
        Pointer results = upload(Pointer.to(c), 8);
        Runnable square = () ->
            JCublas2.cublasDgemmBatched(handle, 0, 0, 1, 1, 1, real.host(1), a, 1, a, 1, real.host(0), results, 1, 1);
        square.run();
        real.assertValues(c, 9);
        JCuda.cudaMemcpy(a, Pointer.to(upload(real, 1, 5).withByteOffset(8)), 8, cudaMemcpyKind.cudaMemcpyHostToDevice);
        square.run();
        real.assertValues(c, 25);
        JCuda.cudaFree(c);
        assertRefused(square::run, "Carray[0] is not in any live allocation");
    }

    @Test
    @Tag(FERRULE)
    void pivotsAreChecked() {
        Pointer table = upload(Pointer.to(upload(Real.SINGLE, 1, 0, 0, 1)), 8);
        assertRefused(() -> JCublas2.cublasSgetriBatched(handle, 2, table, 2, ints(1, 3), table, 2, ints(0), 1),
            "P[1]");
    }
}
