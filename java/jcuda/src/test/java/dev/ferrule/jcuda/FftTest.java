package dev.ferrule.jcuda;

import static jcuda.jcufft.JCufft.CUFFT_FORWARD;
import static jcuda.jcufft.JCufft.CUFFT_INVERSE;
import static jcuda.jcufft.cufftType.CUFFT_C2C;
import static jcuda.jcufft.cufftType.CUFFT_C2R;
import static jcuda.jcufft.cufftType.CUFFT_D2Z;
import static jcuda.jcufft.cufftType.CUFFT_R2C;
import static jcuda.jcufft.cufftType.CUFFT_Z2D;
import static jcuda.jcufft.cufftType.CUFFT_Z2Z;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.jcufft.JCufft;
import jcuda.jcufft.cufftCompatibility;
import jcuda.jcufft.cufftHandle;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Against the transform's definition. The kit's JCuda has no cuFFT. */
@Tag(Fixture.FERRULE)
class FftTest extends Fixture {
    private final cufftHandle plan = new cufftHandle();
    private final long[] bytes = {-1};

    @BeforeEach
    void enableExceptions() {
        JCufft.initialize();
        JCufft.setExceptionsEnabled(true);
    }

    /** The forward transform of interleaved complex values, whose last dimension varies fastest. */
    private static double[] transform(double[] values, int... sizes) {
        double[] result = new double[values.length];
        for (int to = 0; to < values.length / 2; to++) {
            for (int from = 0; from < values.length / 2; from++) {
                double angle = 0;
                for (int at = sizes.length - 1, step = 1; at >= 0; step *= sizes[at--]) {
                    angle -= 2 * Math.PI * (from / step % sizes[at]) * (to / step % sizes[at]) / sizes[at];
                }
                result[2 * to] += values[2 * from] * Math.cos(angle) - values[2 * from + 1] * Math.sin(angle);
                result[2 * to + 1] += values[2 * from] * Math.sin(angle) + values[2 * from + 1] * Math.cos(angle);
            }
        }
        return result;
    }

    private static double[] halfSpectrum(double[] reals) {
        double[] values = IntStream.range(0, 2 * reals.length).mapToDouble(i -> i % 2 == 0 ? reals[i / 2] : 0)
            .toArray();
        return Arrays.copyOf(transform(values, reals.length), reals.length / 2 * 2 + 2);
    }

    private void assertTransforms(int... sizes) {
        Real real = Real.SINGLE;
        double[] values = wholeNumbers(2 * Arrays.stream(sizes).reduce(1, (a, b) -> a * b));
        Pointer result = allocate(4L * values.length);
        JCufft.cufftExecC2C(plan, upload(real, values), result, CUFFT_FORWARD);
        real.assertClose(real.download(result, values.length), transform(values, sizes));
        assertRefused(() -> JCufft.cufftExecC2C(plan, result.withByteOffset(8), result, CUFFT_FORWARD), "idata needs");
        JCufft.cufftDestroy(plan);
        assertRefused(() -> JCufft.cufftDestroy(plan), "CUFFT_INVALID_PLAN");
    }

    @Test
    void everyWayToPlan() {
        needGpu();
        int[] n = {3, 5};
        JCufft.cufftPlan1d(plan, 12, CUFFT_C2C, 1);
        assertTransforms(12);
        JCufft.cufftPlan2d(plan, 3, 5, CUFFT_C2C);
        assertTransforms(n);
        JCufft.cufftPlan3d(plan, 2, 3, 4, CUFFT_C2C);
        assertTransforms(2, 3, 4);
        JCufft.cufftPlanMany(plan, 2, n, null, 0, 0, null, 0, 0, CUFFT_C2C, 1);
        assertTransforms(n);
        for (Runnable make : List.<Runnable>of(() -> JCufft.cufftMakePlan2d(plan, 3, 5, CUFFT_C2C, bytes),
                () -> JCufft.cufftMakePlan3d(plan, 1, 3, 5, CUFFT_C2C, bytes),
                () -> JCufft.cufftMakePlanMany(plan, 2, n, n, 1, 15, n, 1, 15, CUFFT_C2C, 1, bytes),
                () -> JCufft.cufftMakePlanMany64(plan, 2, new long[] {3, 5}, null, 1, 0, null, 1, 0, CUFFT_C2C, 1,
                    bytes))) {
            JCufft.cufftCreate(plan);
            make.run();
            assertTransforms(n);
        }
    }

    @Test
    void realValuesGoThereAndBackInPlace() {
        needGpu();
        double[] values = wholeNumbers(10);
        for (Real real : Real.values()) {
            boolean isSingle = real == Real.SINGLE;
            Pointer data = upload(real, Arrays.copyOf(values, 12));
            JCufft.cufftPlan1d(plan, 10, isSingle ? CUFFT_R2C : CUFFT_D2Z, 1);
            assertEquals(0, isSingle ? JCufft.cufftExecR2C(plan, data, data) : JCufft.cufftExecD2Z(plan, data, data));
            real.assertClose(real.download(data, 12), halfSpectrum(values));
            assertRefused(() -> JCufft.cufftExecZ2Z(plan, data, data, CUFFT_FORWARD), "the plan is for");
            JCufft.cufftDestroy(plan);
            JCufft.cufftPlan1d(plan, 10, isSingle ? CUFFT_C2R : CUFFT_Z2D, 1);
            assertEquals(0, isSingle ? JCufft.cufftExecC2R(plan, data, data) : JCufft.cufftExecZ2D(plan, data, data));
            real.assertClose(real.download(data, 10), Arrays.stream(values).map(value -> 10 * value).toArray());
            JCufft.cufftDestroy(plan);
        }
    }

    @Test
    void arraysAreTransformedOnAStream() {
        needGpu();
        cudaStream_t stream = new cudaStream_t();
        JCuda.cudaStreamCreateWithFlags(stream, JCuda.cudaStreamNonBlocking);
        double[] values = wholeNumbers(14);
        double[] result = new double[14];
        JCufft.cufftPlan1d(plan, 7, CUFFT_Z2Z, 1);
        JCufft.cufftSetStream(plan, stream);
        JCufft.cufftSetCompatibilityMode(plan, cufftCompatibility.CUFFT_COMPATIBILITY_FFTW_PADDING);
        JCufft.cufftExecZ2Z(plan, values, result, CUFFT_FORWARD);
        Real.DOUBLE.assertClose(result, transform(values, 7));
        JCufft.cufftExecZ2Z(plan, result, result, CUFFT_INVERSE);
        Real.DOUBLE.assertClose(result, Arrays.stream(values).map(value -> 7 * value).toArray());
        assertRefused(() -> JCufft.cufftExecZ2Z(plan, values, new double[13], CUFFT_FORWARD), "odata needs 112 bytes");
        JCufft.cufftDestroy(plan);
        JCuda.cudaStreamDestroy(stream);
    }

    /** Two signals of four values, interleaved. Their results follow each other, with a gap. */
    @Test
    void aBatchKeepsToItsStrides() {
        needGpu();
        Real real = Real.DOUBLE;
        int[] n = {4};
        JCufft.cufftPlanMany(plan, 1, n, n, 2, 1, n, 1, 4, CUFFT_D2Z, 2);
        Pointer input = upload(real, 1, 1, 1, -1, 1, 1, 1, -1);
        Pointer output = upload(real, new double[14]);
        JCufft.cufftExecD2Z(plan, input, output);
        assertArrayEquals(new double[] {4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0}, real.download(output, 14), 1e-14);
        assertRefused(() -> JCufft.cufftExecD2Z(plan, input, output.withByteOffset(16)), "odata needs 112 bytes");
        assertRefused(() -> JCufft.cufftExecD2Z(plan, input.withByteOffset(8), output), "idata needs 64 bytes");
        JCufft.cufftDestroy(plan);
    }

    /** A large prime length needs a work area. */
    @Test
    void aWorkAreaOfTheCallersIsChecked() {
        needGpu();
        int n = 100_003;
        JCufft.cufftCreate(plan);
        JCufft.cufftSetAutoAllocation(plan, 0);
        JCufft.cufftMakePlan1d(plan, n, CUFFT_C2C, 1, bytes);
        long needed = bytes[0];
        JCufft.cufftGetSize(plan, bytes);
        assertTrue(needed > 16 && bytes[0] == needed);
        Pointer data = upload(Real.SINGLE, Arrays.copyOf(new double[] {3}, 2 * n));
        JCufft.cufftSetWorkArea(plan, allocate(needed - 16));
        assertRefused(() -> JCufft.cufftExecC2C(plan, data, data, CUFFT_FORWARD), "the work area needs");
        JCufft.cufftSetWorkArea(plan, allocate(needed));
        JCufft.cufftExecC2C(plan, data, data, CUFFT_FORWARD);
        Real.SINGLE.assertClose(Real.SINGLE.download(data.withByteOffset(8L * (n - 1)), 2), 3, 0);
        JCufft.cufftDestroy(plan);
    }

    @Test
    void everyQueryOfASizeAgrees() {
        needGpu();
        int n = 100_003;
        JCufft.cufftCreate(plan);
        long[] sizes = List.<Consumer<long[]>>of(size -> JCufft.cufftEstimate1d(n, CUFFT_C2C, 1, size),
            size -> JCufft.cufftEstimate2d(1, n, CUFFT_C2C, size),
            size -> JCufft.cufftEstimate3d(1, 1, n, CUFFT_C2C, size),
            size -> JCufft.cufftEstimateMany(1, new int[] {n}, null, 1, 0, null, 1, 0, CUFFT_C2C, 1, size),
            size -> JCufft.cufftGetSize1d(plan, n, CUFFT_C2C, 1, size),
            size -> JCufft.cufftGetSize2d(plan, 1, n, CUFFT_C2C, size),
            size -> JCufft.cufftGetSize3d(plan, 1, 1, n, CUFFT_C2C, size),
            size -> JCufft.cufftGetSizeMany(plan, 1, new int[] {n}, null, 1, 0, null, 1, 0, CUFFT_C2C, 1, size),
            size -> JCufft.cufftGetSizeMany64(plan, 1, new long[] {n}, null, 1, 0, null, 1, 0, CUFFT_C2C, 1, size))
            .stream().mapToLong(query -> {
                query.accept(bytes);
                return bytes[0];
            }).toArray();
        assertTrue(Arrays.stream(sizes).allMatch(size -> size >= 8L * n), Arrays.toString(sizes));
        assertRefused(() -> JCufft.cufftGetSize3d(plan, 1 << 20, 1 << 20, 1 << 20, CUFFT_C2C, bytes), "more than");
        JCufft.cufftDestroy(plan);
        int[][] version = new int[2][1];
        JCufft.cufftGetVersion(version[0]);
        JCufft.cufftGetProperty(0, version[1]);
        assertEquals(version[0][0] / 1000, version[1][0]);
    }
}
