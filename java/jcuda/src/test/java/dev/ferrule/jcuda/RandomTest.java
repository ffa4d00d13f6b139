package dev.ferrule.jcuda;

import static jcuda.jcurand.JCurand.curandCreateGenerator;
import static jcuda.jcurand.JCurand.curandCreateGeneratorHost;
import static jcuda.jcurand.JCurand.curandDestroyGenerator;
import static jcuda.jcurand.JCurand.curandGenerate;
import static jcuda.jcurand.JCurand.curandGenerateLogNormal;
import static jcuda.jcurand.JCurand.curandGenerateLogNormalDouble;
import static jcuda.jcurand.JCurand.curandGenerateLongLong;
import static jcuda.jcurand.JCurand.curandGenerateNormal;
import static jcuda.jcurand.JCurand.curandGenerateNormalDouble;
import static jcuda.jcurand.JCurand.curandGeneratePoisson;
import static jcuda.jcurand.JCurand.curandGenerateUniform;
import static jcuda.jcurand.JCurand.curandGenerateUniformDouble;
import static jcuda.jcurand.JCurand.curandSetGeneratorOffset;
import static jcuda.jcurand.JCurand.curandSetGeneratorOrdering;
import static jcuda.jcurand.JCurand.curandSetPseudoRandomGeneratorSeed;
import static jcuda.jcurand.JCurand.curandSetQuasiRandomGeneratorDimensions;
import static jcuda.jcurand.JCurand.curandSetStream;
import static jcuda.jcurand.curandOrdering.CURAND_ORDERING_PSEUDO_LEGACY;
import static jcuda.jcurand.curandRngType.CURAND_RNG_PSEUDO_DEFAULT;
import static jcuda.jcurand.curandRngType.CURAND_RNG_QUASI_SOBOL64;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.JCuda.cudaStreamCreate;
import static jcuda.runtime.JCuda.cudaStreamDestroy;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import jcuda.Pointer;
import jcuda.jcurand.JCurand;
import jcuda.jcurand.curandGenerator;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class RandomTest extends Fixture {
    private static final int COUNT = 100_000;

    private final curandGenerator generator = new curandGenerator();
    private Pointer out;

    @BeforeEach
    void create() {
        needGpu();
        JCurand.initialize();
        JCurand.setExceptionsEnabled(true);
        out = allocate(8L * COUNT + 8);
        curandCreateGenerator(generator, CURAND_RNG_PSEUDO_DEFAULT);
        curandSetPseudoRandomGeneratorSeed(generator, 1234);
    }

    @AfterEach
    void destroy() {
        if (hasGpu()) {
            curandDestroyGenerator(generator);
        }
    }

    /** Six standard errors, for a sample whose tails are no heavier than Poisson's. */
    private static void assertMoments(double[] sample, double mean, double deviation) {
        double tolerance = 6 * deviation / Math.sqrt(sample.length);
        assertEquals(mean, Arrays.stream(sample).average().orElseThrow(), tolerance);
        assertEquals(deviation, Math.sqrt(Arrays.stream(sample).map(v -> (v - mean) * (v - mean)).average()
            .orElseThrow()),
            tolerance);
    }

    @Test
    void aSeedGivesCurandsOwnSequence() {
        double[] known = {0.1455, 0.8202, 0.5504, 0.2948};
        cudaStream_t stream = new cudaStream_t();
        cudaStreamCreate(stream);
        curandSetGeneratorOrdering(generator, CURAND_ORDERING_PSEUDO_LEGACY);
        curandSetStream(generator, stream);
        curandGenerateUniform(generator, out.withByteOffset(4), 4);
        assertArrayEquals(known, Real.SINGLE.download(out.withByteOffset(4), 4), 1e-4);
        curandSetStream(generator, new cudaStream_t());
        cudaStreamDestroy(stream);
        curandSetGeneratorOffset(generator, 2);
        curandGenerate(generator, out, 1);
        assertEquals(known[2], Integer.toUnsignedLong(ints(out, 1)[0]) / 0x1p32, 1e-4);

        curandGenerator onHost = new curandGenerator();
        float[] values = new float[4];
        curandCreateGeneratorHost(onHost, CURAND_RNG_PSEUDO_DEFAULT);
        curandSetPseudoRandomGeneratorSeed(onHost, 1234);
        curandGenerateUniform(onHost, Pointer.to(values), 4);
        assertArrayEquals(known, Real.widen(values), 1e-4);
        curandDestroyGenerator(onHost);
    }

    @Test
    void distributionsHaveTheirMoments() {
        curandGenerateUniformDouble(generator, out, COUNT);
        assertMoments(Real.DOUBLE.download(out, COUNT), 0.5, Math.sqrt(1 / 12.0));
        curandGenerateNormal(generator, out, COUNT, 3, 2);
        assertMoments(Real.SINGLE.download(out, COUNT), 3, 2);
        curandGenerateNormalDouble(generator, out, COUNT, -3, 0.5);
        assertMoments(Real.DOUBLE.download(out, COUNT), -3, 0.5);
        curandGenerateLogNormal(generator, out, COUNT, 1, 0.25f);
        assertMoments(Arrays.stream(Real.SINGLE.download(out, COUNT)).map(Math::log).toArray(), 1, 0.25);
        curandGenerateLogNormalDouble(generator, out, COUNT, 2, 0.5);
        assertMoments(Arrays.stream(Real.DOUBLE.download(out, COUNT)).map(Math::log).toArray(), 2, 0.5);
        curandGeneratePoisson(generator, out, COUNT, 9);
        assertMoments(Arrays.stream(ints(out, COUNT)).asDoubleStream().toArray(), 9, 3);
        assertRefused(() -> curandGenerateNormal(generator, out, 3, 0, 1), "CURAND_STATUS_LENGTH_NOT_MULTIPLE");
    }

    @Test
    void sobolGivesItsKnownStart() {
        curandGenerator sobol = new curandGenerator();
        curandCreateGenerator(sobol, CURAND_RNG_QUASI_SOBOL64);
        curandSetQuasiRandomGeneratorDimensions(sobol, 2);
        curandGenerateLongLong(sobol, out, 6);
        long[] bits = new long[6];
        cudaMemcpy(Pointer.to(bits), out, 48, cudaMemcpyDeviceToHost);
        assertArrayEquals(new long[] {0, 2, 3, 0, 2, 1}, Arrays.stream(bits).map(value -> value >>> 62).toArray());
        curandDestroyGenerator(sobol);
    }

    @Test
    @Tag(FERRULE)
    void anOutputThatIsTooSmallIsRefused() {
        assertRefused(() -> curandGenerateUniform(generator, allocate(16), 5), "20", "16");
        assertRefused(() -> curandCreateGenerator(new curandGenerator(), 7), "CURAND_STATUS_TYPE_ERROR");
    }
}
