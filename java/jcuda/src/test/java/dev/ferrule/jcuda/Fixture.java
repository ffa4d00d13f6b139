package dev.ferrule.jcuda;

import static jcuda.driver.JCudaDriver.cuInit;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.JCuda.cudaSetDevice;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.JCuda;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.function.Executable;

/**
 * What the tests share. They use only JCuda's API, so that the same class files run on JCuda itself: all but those
 * tagged {@link #FERRULE}, which rely on a check or a function that JCuda lacks.
 */
public abstract class Fixture {
    public static final String FERRULE = "ferrule";

    private static final boolean HAS_GPU = chooseBackend();

    private final List<Pointer> allocations = new ArrayList<>();
    private final Random random = new Random(1);

    protected Fixture() {
    }

    /** Forces the host back end where there is no GPU. */
    private static boolean chooseBackend() {
        String backend = System.getProperty("ferrule.backend", System.getenv("FERRULE_BACKEND"));
        if (backend == null) {
            backend = Files.exists(Path.of("/dev/nvidiactl")) || Files.exists(Path.of("/dev/dxg")) ? "cuda" : "host";
            System.setProperty("ferrule.backend", backend);
        }
        return !backend.equalsIgnoreCase("host");
    }

    @BeforeEach
    final void start() {
        JCuda.setExceptionsEnabled(true);
        JCudaDriver.setExceptionsEnabled(true);
        cuInit(0);
        cudaSetDevice(0);
    }

    @AfterEach
    final void freeAllocations() {
        allocations.forEach(JCuda::cudaFree);
    }

    static boolean hasGpu() {
        return HAS_GPU;
    }

    /** Another JVM with this one's class path. */
    static ProcessBuilder jvm(String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp", System.getProperty("java.class.path"));
        builder.command().addAll(List.of(arguments));
        return builder;
    }

    static void needGpu() {
        assumeTrue(HAS_GPU, "needs a GPU");
    }

    /** Memory that is freed after the test. */
    protected final CUdeviceptr allocate(long bytes) {
        CUdeviceptr pointer = new CUdeviceptr();
        cudaMalloc(pointer, bytes);
        allocations.add(pointer);
        return pointer;
    }

    final CUdeviceptr upload(Pointer host, long bytes) {
        CUdeviceptr device = allocate(bytes);
        cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice);
        return device;
    }

    final CUdeviceptr ints(int... values) {
        return upload(Pointer.to(values), 4L * values.length);
    }

    final CUdeviceptr upload(Real real, double... values) {
        return upload(real.host(values), (long) real.bytes * values.length);
    }

    static int[] ints(Pointer device, int count) {
        int[] values = new int[count];
        cudaMemcpy(Pointer.to(values), device, 4L * count, cudaMemcpyDeviceToHost);
        return values;
    }

    static void assertInts(Pointer device, int... expected) {
        assertArrayEquals(expected, ints(device, expected.length));
    }

    /** Small whole numbers, whose sums and products are exact in either precision. */
    final double[] wholeNumbers(int count) {
        return random.ints(count, -4, 5).asDoubleStream().toArray();
    }

    /** Asserts a failure whose message has all these parts. */
    static void assertRefused(Executable call, String... parts) {
        String message = assertThrows(CudaException.class, call).getMessage();
        for (String part : parts) {
            assertTrue(message.contains(part), message);
        }
    }

    static void onAnotherThread(Runnable body) {
        CompletableFuture.runAsync(body, task -> new Thread(task).start()).join();
    }
}
