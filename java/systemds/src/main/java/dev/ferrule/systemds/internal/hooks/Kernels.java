package dev.ferrule.systemds.internal.hooks;

import static dev.ferrule.jcuda.internal.Pointers.devicePointer;

import dev.ferrule.DenseMatrix;
import dev.ferrule.Scope;
import dev.ferrule.systemds.internal.instructions.Bias;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import jcuda.Pointer;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.JCuda;
import org.apache.sysds.runtime.controlprogram.caching.MatrixObject;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContext;
import org.apache.sysds.runtime.matrix.data.LibMatrixCUDA;

/** Makes SystemDS's own kernels cheaper to load and to launch. */
public final class Kernels {
    /** SystemDS's module for each device, and what loads it. */
    private static final Map<CUmodule, Load> LOADS = Collections.synchronizedMap(new IdentityHashMap<>());

    private static volatile boolean areExpected;

    private static final class Load {
        private final Runnable task;
        private CompletableFuture<Void> started;

        Load(Runnable task) {
            this.task = task;
        }

        synchronized CompletableFuture<Void> start() {
            started = started == null ? Background.run(task) : started;
            return started;
        }
    }

    private Kernels() {
    }

    /** On a new machine the driver takes over a second to compile this PTX, and most scripts never launch from it. */
    public static int loadWhenExpected(CUmodule module, Pointer ptx, int optionCount, int[] options, Pointer values) {
        int device = GPUContext.cudaGetDevice();
        Load load = new Load(() -> {
            JCuda.cudaSetDevice(device);
            JCudaDriver.cuModuleLoadDataEx(module, ptx, optionCount, options, values);
        });
        LOADS.put(module, load);
        if (areExpected) {
            load.start();
        }
        return CUresult.CUDA_SUCCESS;
    }

    /** Starts loading, while the script reads or makes its data. A failure shows at the first launch. */
    static void expect() {
        areExpected = true;
        synchronized (LOADS) {
            LOADS.values().forEach(Load::start);
        }
    }

    /** Fills the map that SystemDS looks kernels up in, and never writes to. */
    public static Object find(HashMap<Object, CUfunction> known, Object name, CUmodule module) {
        CUfunction kernel = known.get(name);
        if (kernel == null) {
            Background.await(LOADS.get(module).start());
            kernel = new CUfunction();
            StandIns.getFunction(kernel, module, (String) name);
            known.put(name, kernel);
        }
        return kernel;
    }

    /** A convolution's bias would be a network's only reason to load them. The sums replace the images. */
    public static void addBias(GPUContext context, String instruction, MatrixObject images, MatrixObject bias,
            MatrixObject result) {
        int channels = LibMatrixCUDA.toInt(bias.getNumRows());
        if (bias.getNumColumns() != 1 || images.getNumColumns() % channels != 0) {
            LibMatrixCUDA.biasAdd(context, instruction, images, bias, result);
            return;
        }
        Gpus.withScratch(Gpus.of(context), device -> Scope.run(() -> {
            DenseMatrix sums = view(context, instruction, images);
            sums.lazy().plus(Bias.asRow(view(context, instruction, bias), sums.columns())).into(sums);
        }));
    }

    private static DenseMatrix view(GPUContext context, String instruction, MatrixObject matrix) {
        return DenseMatrix.over(Gpus.of(context), SupportFunctions.routines().precision(),
            LibMatrixCUDA.toInt(matrix.getNumRows()), LibMatrixCUDA.toInt(matrix.getNumColumns()),
            devicePointer(LibMatrixCUDA.getDensePointer(context, matrix, instruction)));
    }

    /** All work is on one stream, so a buffer can be reused without waiting for the device. */
    public static int skipWait() {
        return CUresult.CUDA_SUCCESS;
    }
}
