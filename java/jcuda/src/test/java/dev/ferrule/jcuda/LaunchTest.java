package dev.ferrule.jcuda;

import static jcuda.driver.CUfunc_cache.CU_FUNC_CACHE_PREFER_L1;
import static jcuda.driver.CUmoduleLoadingMode.CU_MODULE_EAGER_LOADING;
import static jcuda.driver.CUmoduleLoadingMode.CU_MODULE_LAZY_LOADING;
import static jcuda.driver.CUsharedconfig.CU_SHARED_MEM_CONFIG_FOUR_BYTE_BANK_SIZE;
import static jcuda.driver.JCudaDriver.CU_PARAM_TR_DEFAULT;
import static jcuda.driver.JCudaDriver.cuFuncGetModule;
import static jcuda.driver.JCudaDriver.cuFuncSetBlockShape;
import static jcuda.driver.JCudaDriver.cuFuncSetCacheConfig;
import static jcuda.driver.JCudaDriver.cuFuncSetSharedMemConfig;
import static jcuda.driver.JCudaDriver.cuFuncSetSharedSize;
import static jcuda.driver.JCudaDriver.cuLaunch;
import static jcuda.driver.JCudaDriver.cuLaunchCooperativeKernelMultiDevice;
import static jcuda.driver.JCudaDriver.cuLaunchGrid;
import static jcuda.driver.JCudaDriver.cuLaunchGridAsync;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuModuleGetFunction;
import static jcuda.driver.JCudaDriver.cuModuleGetLoadingMode;
import static jcuda.driver.JCudaDriver.cuModuleGetTexRef;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static jcuda.driver.JCudaDriver.cuModuleUnload;
import static jcuda.driver.JCudaDriver.cuOccupancyAvailableDynamicSMemPerBlock;
import static jcuda.driver.JCudaDriver.cuOccupancyMaxPotentialBlockSize;
import static jcuda.driver.JCudaDriver.cuOccupancyMaxPotentialBlockSizeWithFlags;
import static jcuda.driver.JCudaDriver.cuParamSetSize;
import static jcuda.driver.JCudaDriver.cuParamSetTexRef;
import static jcuda.driver.JCudaDriver.cuParamSetf;
import static jcuda.driver.JCudaDriver.cuParamSeti;
import static jcuda.driver.JCudaDriver.cuParamSetv;
import static jcuda.driver.JCudaDriver.cuTexRefSetAddress;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import jcuda.Pointer;
import jcuda.driver.CUDA_LAUNCH_PARAMS;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUmodule;
import jcuda.driver.CUtexref;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The other ways to launch, and what a program can ask before it does. */
class LaunchTest extends KernelFixture {
    private final int[] grid = {0};
    private final int[] block = {0};

    private void stage(Pointer out) {
        cuFuncSetBlockShape(step, 1, 1, 1);
        cuFuncSetSharedSize(step, 16);
        cuParamSetv(step, 0, Pointer.to(out), 8);
        cuParamSeti(step, 8, 10);
        cuParamSetf(step, 12, 3);
        cuParamSetSize(step, 16);
    }

    @Test
    void aFunctionRemembersItsArguments() {
        Pointer out = ints(0, 0, 0);
        stage(out);
        cuLaunch(step);
        cuLaunchGrid(step, 2, 1);
        cuParamSetv(step, 8, Pointer.to(new int[] {100}), 4);
        cuLaunchGridAsync(step, 3, 1, stream);
        assertInts(out, 3303, 303, 3);
    }

    @Test
    void aTextureTakesNoPlaceAmongTheArguments() {
        Pointer out = ints(1);
        cuModuleUnload(module);
        cuModuleLoadData(module, PTX.replace(".visible .entry", ".global .texref pattern;\n.visible .entry"));
        cuModuleGetFunction(step, module, "step");
        CUtexref texture = new CUtexref();
        cuModuleGetTexRef(texture, module, "pattern");
        cuTexRefSetAddress(new long[1], texture, allocate(1 << 21), 4);
        stage(out);
        cuParamSetTexRef(step, CU_PARAM_TR_DEFAULT, texture);
        cuLaunch(step);
        assertInts(out, 13);
    }

    @Test
    @Tag(FERRULE)
    void rememberedArgumentsAreChecked() {
        CUdeviceptr doomed = new CUdeviceptr();
        cuMemAlloc(doomed, 4);
        stage(doomed);
        cuMemFree(doomed);
        assertRefused(() -> cuLaunch(step), "freed");
        stage(ints(0));
        cuParamSetSize(step, 12);
        assertRefused(() -> cuLaunch(step), "parameter 2");
        assertRefused(() -> cuParamSetv(step, 8, Pointer.to(new int[1]), 8), "fewer than 8");
        assertRefused(() -> cuParamSeti(step, Integer.MAX_VALUE, 0), "at most");
    }

    /** JCuda frees the list twice. */
    @Test
    @Tag(FERRULE)
    void launchesOnAListOfDevices() {
        Pointer out = ints(1);
        CUDA_LAUNCH_PARAMS launch = new CUDA_LAUNCH_PARAMS();
        launch.function = step;
        launch.gridDimX = 1;
        launch.gridDimY = 1;
        launch.gridDimZ = 1;
        launch.blockDimX = 1;
        launch.blockDimY = 1;
        launch.blockDimZ = 1;
        launch.hStream = stream;
        launch.kernelParams = arguments(out, 2, 3);
        cuLaunchCooperativeKernelMultiDevice(new CUDA_LAUNCH_PARAMS[] {launch}, 1, 0);
        assertInts(out, 5);
    }

    @Test
    void suggestsABlock() {
        cuOccupancyMaxPotentialBlockSize(grid, block, step, threads -> 0, 0, 128);
        assertEquals(128, block[0]);
        assertTrue(grid[0] > 0);
        cuOccupancyMaxPotentialBlockSizeWithFlags(grid, block, step, threads -> threads > 64 ? 1 << 20 : 0, 0, 0, 0);
        assertEquals(64, block[0]);
    }

    @Test
    void tellsHowMuchSharedMemoryIsLeft() {
        long[] bytes = {0};
        cuOccupancyAvailableDynamicSMemPerBlock(bytes, step, 8, 32);
        assertTrue(bytes[0] > 1024 && bytes[0] < 48 << 10, bytes[0] + " bytes");
    }

    @Test
    void aFunctionKnowsItsModuleAndTakesPreferences() {
        CUmodule found = new CUmodule();
        cuFuncGetModule(found, step);
        assertEquals(module, found);
        int[] mode = {0};
        cuModuleGetLoadingMode(mode);
        assertTrue(mode[0] == CU_MODULE_EAGER_LOADING || mode[0] == CU_MODULE_LAZY_LOADING);
        assertEquals(0, cuFuncSetCacheConfig(step, CU_FUNC_CACHE_PREFER_L1));
        assertEquals(0, cuFuncSetSharedMemConfig(step, CU_SHARED_MEM_CONFIG_FOUR_BYTE_BANK_SIZE));
    }
}
