package dev.ferrule.jcuda;

import static jcuda.jcufft.cufftType.CUFFT_C2C;
import static jcuda.jcufft.cufftType.CUFFT_C2R;
import static jcuda.jcufft.cufftType.CUFFT_D2Z;
import static jcuda.jcufft.cufftType.CUFFT_R2C;
import static jcuda.jcufft.cufftType.CUFFT_Z2D;
import static jcuda.jcufft.cufftType.CUFFT_Z2Z;
import static jcuda.jcurand.curandRngType.CURAND_RNG_PSEUDO_PHILOX4_32_10;
import static jcuda.jcurand.curandRngType.CURAND_RNG_QUASI_DEFAULT;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import jcuda.Pointer;
import jcuda.jcufft.JCufft;
import jcuda.jcufft.cufftHandle;
import jcuda.jcurand.JCurand;
import jcuda.jcurand.curandGenerator;
import jcuda.runtime.JCuda;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** cuRAND and cuFFT give the very bytes that they give {@code peer.cpp}. The kit's JCuda has neither. */
@Tag(Fixture.FERRULE)
class CppPeerTest extends Fixture {
    private static final Path TOOLKIT = Path.of(System.getenv().getOrDefault("CUDA_HOME", "/usr/local/cuda"));
    private static final int COUNT = 2048;
    private static final int BYTES = 16 * COUNT;

    private final curandGenerator generator = new curandGenerator();
    private InputStream expected;
    private Pointer out;

    private static byte[] output(String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
        byte[] bytes = process.getInputStream().readAllBytes();
        assertEquals(0, process.waitFor(), command[0]);
        return bytes;
    }

    @Test
    void eachGeneratorAndTransformAgrees(@TempDir Path folder) throws Exception {
        needGpu();
        Path nvcc = TOOLKIT.resolve("bin/nvcc");
        assumeTrue(Files.exists(nvcc), "needs CUDA's compiler");
        String program = folder.resolve("peer").toString();
        output(nvcc.toString(), Path.of(getClass().getResource("/peer.cpp").toURI()).toString(), "-o", program,
            "-lcurand", "-lcufft", "-Xlinker", "-rpath=" + TOOLKIT.resolve("lib64"));
        expected = new ByteArrayInputStream(output(program));
        out = upload(Pointer.to(new byte[BYTES]), BYTES);
        for (int type : new int[] {101, 121, 141, 142, 161, 201, 202}) {
            compareGenerator(type);
        }
        for (int n : new int[] {12, 1009, 1024}) {
            for (int type : new int[] {CUFFT_C2C, CUFFT_R2C, CUFFT_C2R, CUFFT_Z2Z, CUFFT_D2Z, CUFFT_Z2D}) {
                compareTransform(n, type);
            }
        }
        assertEquals(0, expected.available());
    }

    private void compare(int status) throws IOException {
        assertEquals(0, status);
        byte[] bytes = new byte[BYTES];
        JCuda.cudaMemcpy(Pointer.to(bytes), out, BYTES, cudaMemcpyDeviceToHost);
        JCuda.cudaMemset(out, 0, BYTES);
        assertArrayEquals(expected.readNBytes(BYTES), bytes);
    }

    private void compareGenerator(int type) throws IOException {
        JCurand.curandCreateGenerator(generator, type);
        if (type < CURAND_RNG_QUASI_DEFAULT) {
            JCurand.curandSetPseudoRandomGeneratorSeed(generator, 7);
        }
        compare(JCurand.curandGenerate(generator, out, COUNT));
        compare(JCurand.curandGenerateUniform(generator, out, COUNT));
        compare(JCurand.curandGenerateUniformDouble(generator, out, COUNT));
        compare(JCurand.curandGenerateNormal(generator, out, COUNT, 1, 2));
        compare(JCurand.curandGenerateNormalDouble(generator, out, COUNT, 1, 2));
        compare(JCurand.curandGenerateLogNormal(generator, out, COUNT, 1, 2));
        compare(JCurand.curandGenerateLogNormalDouble(generator, out, COUNT, 1, 2));
        compare(JCurand.curandGeneratePoisson(generator, out, COUNT, 9));
        JCurand.curandDestroyGenerator(generator);
    }

    private void compareTransform(int n, int type) throws IOException {
        Pointer in = allocate(BYTES);
        JCurand.curandCreateGenerator(generator, CURAND_RNG_PSEUDO_PHILOX4_32_10);
        assertEquals(0, type < CUFFT_Z2Z ? JCurand.curandGenerateUniform(generator, in, 2 * COUNT)
            : JCurand.curandGenerateUniformDouble(generator, in, 2 * COUNT));
        JCurand.curandDestroyGenerator(generator);
        cufftHandle plan = new cufftHandle();
        JCufft.cufftPlan1d(plan, n, type, 2);
        compare(switch (type) {
            case CUFFT_C2C -> JCufft.cufftExecC2C(plan, in, out, JCufft.CUFFT_FORWARD);
            case CUFFT_R2C -> JCufft.cufftExecR2C(plan, in, out);
            case CUFFT_C2R -> JCufft.cufftExecC2R(plan, in, out);
            case CUFFT_Z2Z -> JCufft.cufftExecZ2Z(plan, in, out, JCufft.CUFFT_INVERSE);
            case CUFFT_D2Z -> JCufft.cufftExecD2Z(plan, in, out);
            default -> JCufft.cufftExecZ2D(plan, in, out);
        });
        JCufft.cufftDestroy(plan);
    }
}
