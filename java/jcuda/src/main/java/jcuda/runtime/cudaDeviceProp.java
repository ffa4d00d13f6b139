package jcuda.runtime;

import dev.ferrule.jcuda.internal.DeviceProperties.From;
import dev.ferrule.jcuda.internal.Texts;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A device's properties, under NVIDIA's names, as {@code cudaGetDeviceProperties} fills them in. */
public class cudaDeviceProp {
    public byte[] name = new byte[256];
    public cudaUUID uuid = new cudaUUID();
    public byte[] luid = new byte[8];
    public int luidDeviceNodeMask;
    public long totalGlobalMem;
    @From(8) public long sharedMemPerBlock;
    @From(12) public int regsPerBlock;
    @From(10) public int warpSize;
    @From(11) public long memPitch;
    @From(1) public int maxThreadsPerBlock;
    @From({2, 3, 4}) public int[] maxThreadsDim = new int[3];
    @From({5, 6, 7}) public int[] maxGridSize = new int[3];
    @From(13) public int clockRate;
    @From(9) public long totalConstMem;
    @From(75) public int major;
    @From(76) public int minor;
    @From(14) public long textureAlignment;
    @From(51) public long texturePitchAlignment;
    @From(15) public int deviceOverlap;
    @From(16) public int multiProcessorCount;
    @From(17) public int kernelExecTimeoutEnabled;
    @From(18) public int integrated;
    @From(19) public int canMapHostMemory;
    @From(20) public int computeMode;
    @From(21) public int maxTexture1D;
    @From(77) public int maxTexture1DMipmap;
    @From(69) public int maxTexture1DLinear;
    @From({22, 23}) public int[] maxTexture2D = new int[2];
    @From({73, 74}) public int[] maxTexture2DMipmap = new int[2];
    @From({70, 71, 72}) public int[] maxTexture2DLinear = new int[3];
    @From({45, 46}) public int[] maxTexture2DGather = new int[2];
    @From({24, 25, 26}) public int[] maxTexture3D = new int[3];
    @From({47, 48, 49}) public int[] maxTexture3DAlt = new int[3];
    @From(52) public int maxTextureCubemap;
    @From({42, 43}) public int[] maxTexture1DLayered = new int[2];
    @From({27, 28, 29}) public int[] maxTexture2DLayered = new int[3];
    @From({53, 54}) public int[] maxTextureCubemapLayered = new int[2];
    @From(55) public int maxSurface1D;
    @From({56, 57}) public int[] maxSurface2D = new int[2];
    @From({58, 59, 60}) public int[] maxSurface3D = new int[3];
    @From({61, 62}) public int[] maxSurface1DLayered = new int[2];
    @From({63, 64, 65}) public int[] maxSurface2DLayered = new int[3];
    @From(66) public int maxSurfaceCubemap;
    @From({67, 68}) public int[] maxSurfaceCubemapLayered = new int[2];
    @From(30) public long surfaceAlignment;
    @From(31) public int concurrentKernels;
    @From(32) public int ECCEnabled;
    @From(33) public int pciBusID;
    @From(34) public int pciDeviceID;
    @From(50) public int pciDomainID;
    @From(35) public int tccDriver;
    @From(40) public int asyncEngineCount;
    @From(41) public int unifiedAddressing;
    @From(36) public int memoryClockRate;
    @From(37) public int memoryBusWidth;
    @From(38) public int l2CacheSize;
    @From(108) public int persistingL2CacheMaxSize;
    @From(39) public int maxThreadsPerMultiProcessor;
    @From(78) public int streamPrioritiesSupported;
    @From(79) public int globalL1CacheSupported;
    @From(80) public int localL1CacheSupported;
    @From(81) public long sharedMemPerMultiprocessor;
    @From(82) public int regsPerMultiprocessor;
    @From(83) public int managedMemory;
    @From(84) public int isMultiGpuBoard;
    @From(85) public int multiGpuBoardGroupID;
    @From(86) public int hostNativeAtomicSupported;
    @From(87) public int singleToDoublePrecisionPerfRatio;
    @From(88) public int pageableMemoryAccess;
    @From(89) public int concurrentManagedAccess;
    @From(90) public int computePreemptionSupported;
    @From(91) public int canUseHostPointerForRegisteredMem;
    @From(95) public int cooperativeLaunch;
    @From(96) public int cooperativeMultiDeviceLaunch;
    @From(97) public long sharedMemPerBlockOptin;
    @From(100) public int pageableMemoryAccessUsesHostPageTables;
    @From(101) public int directManagedMemAccessFromHost;
    @From(106) public int maxBlocksPerMultiProcessor;
    @From(109) public int accessPolicyMaxWindowSize;
    @From(111) public long reservedSharedMemPerBlock;
    @From(99) public int hostRegisterSupported;
    @From(112) public int sparseCudaArraySupported;
    @From(113) public int hostRegisterReadOnlySupported;
    @From(114) public int timelineSemaphoreInteropSupported;
    @From(115) public int memoryPoolsSupported;
    @From(116) public int gpuDirectRDMASupported;
    @From(117) public int gpuDirectRDMAFlushWritesOptions;
    @From(118) public int gpuDirectRDMAWritesOrdering;
    @From(119) public int memoryPoolSupportedHandleTypes;
    @From(121) public int deferredMappingCudaArraySupported;
    @From(125) public int ipcEventSupported;
    @From(120) public int clusterLaunch;
    @From(129) public int unifiedFunctionPointers;

    public cudaDeviceProp() {
    }

    public String getName() {
        return Texts.of(name, 0);
    }

    public void setName(String text) {
        name = Arrays.copyOf(text.getBytes(StandardCharsets.UTF_8), name.length);
    }

    @Override
    public String toString() {
        return "cudaDeviceProp[" + Texts.fields(this, ",") + "]";
    }

    /** {@return the properties, one a line} */
    public String toFormattedString() {
        return "Device properties:\n    " + Texts.fields(this, "\n    ");
    }
}
