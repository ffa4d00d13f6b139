package dev.ferrule.jcuda;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferrule.DenseMatrix;
import dev.ferrule.Device;
import dev.ferrule.Precision;
import java.nio.charset.StandardCharsets;
import java.util.List;
import jcuda.Pointer;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;
import jcuda.jcublas.JCublas2;
import jcuda.jcublas.cublasHandle;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaError;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag(Fixture.FERRULE)
class LostContextTest extends Fixture {
    /** Ruins its process's context, and prints how each call fails after that. */
    static final class Faulting {
        private static final String PTX = """
            .version 7.0
            .target sm_70
            .address_size 64
            .visible .entry stray() { .reg .u64 %a; mov.u64 %a, 8; st.global.u64 [%a], %a; ret; }
            \0""";

        public static void main(String[] arguments) {
            Device device = Device.open();
            DenseMatrix matrix = DenseMatrix.identity(device, Precision.DOUBLE, 100);
            Pointer memory = new Pointer();
            cublasHandle blas = new cublasHandle();
            CUmodule module = new CUmodule();
            CUfunction stray = new CUfunction();
            JCuda.cudaMalloc(memory, 8);
            JCublas2.cublasCreate(blas);
            JCudaDriver.cuModuleLoadData(module, PTX.getBytes(StandardCharsets.US_ASCII));
            JCudaDriver.cuModuleGetFunction(stray, module, "stray");
            JCudaDriver.cuLaunchKernel(stray, 1, 1, 1, 1, 1, 1, 0, null, null, null);
            System.out.println(JCuda.cudaDeviceSynchronize());
            JCuda.setExceptionsEnabled(true);
            JCudaDriver.setExceptionsEnabled(true);
            JCublas2.setExceptionsEnabled(true);
            List<Runnable> calls = List.of(matrix::sum, () -> matrix.times(matrix), () -> device.allocate(8),
                device::memory, Device::open, () -> JCuda.cudaMalloc(new Pointer(), 8),
                () -> JCublas2.cublasDscal(blas, 1, Pointer.to(new double[] {2}), memory, 1),
                () -> JCudaDriver.cuLaunchKernel(stray, 1, 1, 1, 1, 1, 1, 0, null, null, null),
                () -> JCuda.cudaFree(memory), device::close);
            for (Runnable call : calls) {
                try {
                    call.run();
                    System.out.println("no failure");
                } catch (RuntimeException e) {
                    System.out.println(e.getMessage());
                }
            }
        }
    }

    @Test
    void eachCallAfterAFaultSaysSo() throws Exception {
        needGpu();
        Process child = Fixture.jvm(Faulting.class.getName()).start();
        List<String> lines = child.inputReader().lines().toList();
        assertEquals(0, child.waitFor(), child.errorReader().lines().toList().toString());
        assertEquals(11, lines.size(), lines.toString());
        assertEquals(String.valueOf(cudaError.cudaErrorIllegalAddress), lines.get(0));
        lines.stream().skip(1).forEach(line ->
            assertTrue(line.contains("CUDA_ERROR_ILLEGAL_ADDRESS (700), so the context is lost"), lines.toString()));
    }
}
