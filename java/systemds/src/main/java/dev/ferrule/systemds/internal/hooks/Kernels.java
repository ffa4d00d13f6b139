package dev.ferrule.systemds.internal.hooks;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import jcuda.Pointer;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.JCuda;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContext;

/** Makes SystemDS's own kernels cheaper to load and to launch. */
public final class Kernels {
    private static final Map<CUmodule, CompletableFuture<Void>> LOADS = new IdentityHashMap<>();

    private Kernels() {
    }

    /** The driver compiles the PTX while the script reads or makes its data. A failure shows at the first launch. */
    public static int loadInBackground(CUmodule module, Pointer ptx, int optionCount, int[] options, Pointer values) {
        int device = GPUContext.cudaGetDevice();
        CompletableFuture<Void> load = WarmUp.inBackground(() -> {
            JCuda.cudaSetDevice(device);
            JCudaDriver.cuModuleLoadDataEx(module, ptx, optionCount, options, values);
        });
        WarmUp.inBackground(() -> {
            JCuda.cudaSetDevice(device);
            WarmUp.rehearseLaunches(module);
        });
        synchronized (LOADS) {
            LOADS.put(module, load);
        }
        return CUresult.CUDA_SUCCESS;
    }

    /** Fills the map that SystemDS looks kernels up in, and never writes to. */
    public static Object find(HashMap<Object, CUfunction> known, Object name, CUmodule module) {
        CUfunction kernel = known.get(name);
        if (kernel == null) {
            awaitLoad(module);
            kernel = new CUfunction();
            StandIns.getFunction(kernel, module, (String) name);
            known.put(name, kernel);
        }
        return kernel;
    }

    /** All work is on one stream, so a buffer can be reused without waiting for the device. */
    public static int skipWait() {
        return CUresult.CUDA_SUCCESS;
    }

    private static void awaitLoad(CUmodule module) {
        CompletableFuture<Void> load;
        synchronized (LOADS) {
            load = LOADS.get(module);
        }
        try {
            load.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
