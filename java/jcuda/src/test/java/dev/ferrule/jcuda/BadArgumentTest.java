package dev.ferrule.jcuda;

import static jcuda.jcufft.cufftType.CUFFT_C2C;
import static jcuda.jcusparse.cusparseIndexType.CUSPARSE_INDEX_32I;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferrule.Device;
import dev.ferrule.FerruleException;
import dev.ferrule.OutOfDeviceMemoryException;
import dev.ferrule.internal.RationNatives;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import jcuda.CudaException;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.driver.CUDA_MEMCPY3D;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;
import jcuda.driver.JITOptions;
import jcuda.jcublas.JCublas;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaDeviceProp;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Nulls, stale and empty objects and extreme numbers, in any position of any function, give at worst a
 * {@link CudaException}. The reliability project has the references, but spoils only a few arguments at a time.
 */
@Tag(Fixture.FERRULE)
@Order(Integer.MAX_VALUE - 1) // It resets the device, and a fault on the GPU would fail every later test too.
class BadArgumentTest extends Fixture {
    private static final boolean IS_VERBOSE = Boolean.getBoolean("ferrule.abuse.verbose");
    private static final int ATTEMPTS = 100;
    private static final int[] INTS = {0, 0, 0, 1, 1, 1, 1, 2, 2, 3, -1, Integer.MAX_VALUE, Integer.MIN_VALUE};
    private static final long[] LONGS = {0, 0, 1, 1, 2, 4, 8, 256, -1, 1L << 50, Long.MAX_VALUE, Long.MIN_VALUE};
    private static final String PTX = ".version 7.0\n.target sm_70\n.address_size 64\n.visible .entry idle() { ret; }";
    /** Each makes a handle of the type of its first parameter, or describes one. Other handles come from the pool. */
    private static final String[] MAKERS = {"cublasCreate", "cusparseCreate", "cusolverDnCreate", "cudnnCreate",
        "cudaStreamCreate", "cudaEventCreate", "cuStreamCreate 0", "cuEventCreate 0", "cuDeviceGet 0",
        "cuDevicePrimaryCtxRetain", "cusparseCreateMatDescr", "cusparseSpGEMM_createDescr",
        "cusparseCreateCsr 2 2 0 " + CUSPARSE_INDEX_32I + " " + CUSPARSE_INDEX_32I + " 0 0",
        "cusparseCreateConstCsr 2 2 0 " + CUSPARSE_INDEX_32I + " " + CUSPARSE_INDEX_32I + " 0 0",
        "cusparseCreateDnVec 2 0", "cusparseCreateConstDnVec 2 0", "cusparseCreateDnMat 2 2 2 0 1",
        "cusparseCreateConstDnMat 2 2 2 0 2", "cudnnCreateTensorDescriptor", "cudnnSetTensor4dDescriptor 0 0 1 1 1 1",
        "cudnnCreateFilterDescriptor", "cudnnSetFilter4dDescriptor 0 0 1 1 1 1", "cudnnCreateConvolutionDescriptor",
        "cudnnSetConvolution2dDescriptor 0 0 1 1 1 1 1 0", "cudnnCreatePoolingDescriptor",
        "cudnnSetPooling2dDescriptor 0 0 1 1 0 0 1 1", "cudnnCreateActivationDescriptor",
        "cudnnSetActivationDescriptor 1 0 0", "cudnnCreateDropoutDescriptor", "cudnnSetDropoutDescriptor 0 0 0",
        "cudnnCreateRNNDescriptor", "cudnnSetRNNDescriptor_v8 0 2 1 0 0 0 0 0 1 1 1 1 1",
        "cudnnCreateRNNDataDescriptor", "cudnnSetRNNDataDescriptor 0 0 1 1 1"};
    /** The same for those of cuDNN's that need a GPU. */
    private static final String[] DNN_MAKERS = {"cudnnCreateOpTensorDescriptor", "cudnnSetOpTensorDescriptor 0 0 0",
        "cudnnCreateReduceTensorDescriptor", "cudnnSetReduceTensorDescriptor 3 0 0 1 0", "cudnnCreateLRNDescriptor",
        "cudnnCreateTensorTransformDescriptor", "cudnnCreateSpatialTransformerDescriptor",
        "cudnnSetSpatialTransformerNdDescriptor 0 0 4", "cudnnCreateCTCLossDescriptor",
        "cudnnSetCTCLossDescriptor_v9 0 1 0 1", "cudnnCreateSeqDataDescriptor", "cudnnCreateAttnDescriptor",
        "cudnnCreateFusedOpsConstParamPack 3", "cudnnCreateFusedOpsVariantParamPack 3", "cudnnCreateFusedOpsPlan 3",
        "cudnnBackendCreateDescriptor 17"};

    private final Random random = new Random();
    private final List<Object> pool = new ArrayList<>();
    private final Map<String, String> faults = new TreeMap<>();
    private List<Method> functions;
    private Device device;
    private boolean isTransform;
    private int calls;
    private int refusals;

    @Test
    void noBadArgumentEscapesTheSwitch() throws ReflectiveOperationException {
        // On a GPU these would leave a stream waiting for ever, or captured, as they are asked to.
        functions = SurfaceTest.functions().stream()
            .filter(each -> !hasGpu() || !each.getName().matches("cuStream(WaitValue..|BeginCapture)")).toList();
        for (Method function : functions) {
            if (function.getName().equals("setExceptionsEnabled")) {
                function.invoke(null, true);
            }
        }
        // On a thread of its own, a function cannot spoil the next one's contexts.
        try (Device counters = Device.open()) {
            device = counters;
            String first = System.getProperty("ferrule.abuse.first", ".*");
            String chosen = System.getProperty("ferrule.abuse.functions", ".*");
            functions.stream().dropWhile(function -> !function.getName().matches(first))
                .filter(function -> function.getName().matches(chosen))
                .forEach(function -> onAnotherThread(() -> abuse(function)));
        }
        System.out.printf("jcuda.*: %d calls of %d functions, %d refused%n", calls, functions.size(), refusals);
        assertEquals("", String.join("\n", faults.values()));
        assertTrue(refusals > calls / 2 && refusals < calls * 0.9, refusals + " of " + calls);
        assertInts(ints(1, 2), 1, 2);
    }

    private void abuse(Method function) {
        random.setSeed(function.toString().hashCode());
        isTransform = function.getName().startsWith("cufft");
        fillPool(function);
        Pointer bystander = zeros();
        List<Method> setters = functions.stream().filter(setter -> function.getName().startsWith("cudnn")
            && setter.getName().matches("cudnnSet.*Descriptor.*")).toList();
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            if (attempt > ATTEMPTS / 2 && !setters.isEmpty()) {
                callAtRandom(setters.get(random.nextInt(setters.size())), false);
            }
            callAtRandom(function, attempt % 10 == 0);
        }
        JCublas.cublasShutdown();
        JCuda.cudaSetDevice(0);
        if (!function.getName().matches("cudaDeviceReset|cudaThreadExit|cuDevicePrimaryCtxReset")) {
            assertInts(bystander, new int[64]);
        }
        JCuda.cudaDeviceReset();
    }

    /** A starved call is repeated with one more allocation, for as long as it runs short. */
    private void callAtRandom(Method function, boolean isStarved) {
        // A grid, a batch or a transform of 2^31 is good, but slow.
        int most = function.getName().matches("cuLaunch.*|.*Batch.*|cufft.*|cusolver.*|cublasAlloc")
            ? 70_000 : Integer.MAX_VALUE;
        Object[] arguments = Arrays.stream(function.getParameterTypes()).map(type -> argument(type, most)).toArray();
        if (function.getName().endsWith("Managed")) {
            // CUDA grants more managed memory than there is, which can hang a GPU.
            arguments[1] = (Long) arguments[1] & 255;
        }
        for (int granted = 0; isStarved && granted < 20; granted++) {
            long live = device.memory().liveBytes();
            RationNatives.rationAllocations(granted);
            Throwable failure = call(function, arguments);
            RationNatives.rationAllocations(-1);
            if (failure == null || !(failure.getCause() instanceof OutOfDeviceMemoryException)) {
                return;
            }
            assertEquals(live, device.memory().liveBytes(), function + " after " + granted + " allocations");
        }
        call(function, arguments);
    }

    private Throwable call(Method function, Object[] arguments) {
        calls++;
        if (IS_VERBOSE) {
            System.out.println("abusing " + function.getName() + " " + Arrays.toString(arguments));
        }
        try {
            function.invoke(null, arguments);
            waitForAll();
            return null;
        } catch (ReflectiveOperationException | FerruleException e) {
            Throwable failure = e instanceof FerruleException ? e : e.getCause();
            String reason = failure.toString();
            if (!(failure instanceof CudaException) || reason.matches("(?s).*(a fault inside|context is lost).*")) {
                faults.putIfAbsent(function.getName(), function.getName() + Arrays.toString(arguments) + ": " + reason);
                assertFalse(reason.contains("context is lost"), faults::toString);
            }
            // The host back end refuses these whatever their arguments.
            if (reason.contains("needs a GPU")) {
                calls--;
            } else {
                refusals++;
            }
            return failure;
        }
    }

    /** A fault on the GPU then shows in the call that caused it. */
    private static void waitForAll() {
        try {
            JCuda.cudaDeviceSynchronize();
        } catch (CudaException e) {
            if (e.getMessage().contains("context is lost")) {
                throw (FerruleException) e.getCause();
            }
        }
    }

    private Object argument(Class<?> type, int most) {
        if (type.isPrimitive()) {
            return switch (type.getName()) {
                case "boolean" -> true;
                case "char" -> "NNTLUx".charAt(random.nextInt(6));
                case "byte", "short" -> (byte) random.nextInt();
                case "long" -> LONGS[random.nextInt(LONGS.length)];
                default -> isTransform && random.nextInt(3) == 0 ? CUFFT_C2C + random.nextInt(4)
                    : Math.min(most, INTS[random.nextInt(INTS.length)]);
            };
        }
        List<Object> fitting = pool.stream().filter(type::isInstance).toList();
        if (random.nextInt(25) == 0) {
            return random.nextBoolean() && NativePointerObject.class.isAssignableFrom(type) ? empty(type) : null;
        } else if (type.isArray() && (fitting.isEmpty() || random.nextBoolean())) {
            return Array.newInstance(type.getComponentType(), random.nextInt(6));
        }
        // Sound pointers come first, and are the likeliest.
        return fitting.isEmpty() ? null : fitting.get(random.nextInt(random.nextInt(4) == 0 ? fitting.size()
            : Math.min(3, fitting.size())));
    }

    private void fillPool(Method function) {
        pool.clear();
        CUdeviceptr freed = zeros();
        JCuda.cudaFree(freed);
        Pointer pinned = new Pointer();
        if (function.getName().matches("cu(da)?[A-Z].*")) {
            JCuda.cudaMallocHost(pinned, 256);
        }
        pool.addAll(List.of(zeros(), zeros(), zeros(), freed, pinned, zeros().withByteOffset(-4),
            zeros().withByteOffset(3), zeros().withByteOffset(252), zeros().withByteOffset(260),
            Pointer.to(new double[] {1}), Pointer.to(new int[] {0, 1, 2, 2, 1, 0, 9, -1}), Pointer.to(new Pointer()),
            Pointer.to(ByteBuffer.allocateDirect(64).asReadOnlyBuffer()), new int[] {1, 1, 1, 1}, "", "idle", PTX,
            new CUDA_MEMCPY3D(), new JITOptions(), new cudaDeviceProp()));
        String library = function.getName().replaceFirst("^(cu(blas|dnn|s)?).*", "$1");
        Arrays.stream(MAKERS).filter(maker -> maker.matches("cu(da)?[A-Z].*") || library.length() > 2
            && maker.startsWith(library)).forEach(this::make);
        List<Class<?>> types = List.of(function.getParameterTypes());
        for (Class<?> type : types) {
            functions.stream().filter(maker -> hasGpu() && maker.getName().matches("cu[a-z]{3,}.*[Cc]reate.*")
                && !maker.getName().startsWith("cufft") && pool.stream().noneMatch(type::isInstance)
                && Arrays.equals(maker.getParameterTypes(), new Class<?>[] {type}))
                .findFirst().ifPresent(maker -> make(maker.getName()));
        }
        if (hasGpu() && function.getName().startsWith("cudnn")) {
            Arrays.stream(DNN_MAKERS).forEach(this::make);
        } else if (hasGpu() && function.getName().startsWith("curand")) {
            make("curandCreateGenerator 161");
        } else if (hasGpu() && function.getName().startsWith("cufft")) {
            make(function.getName().startsWith("cufftExec") ? "cufftPlan1d 4 " + CUFFT_C2C + " 2" : "cufftCreate");
        } else if (hasGpu() && function.getName().startsWith("nvrtc")) {
            make("nvrtcCreateProgram 0");
        } else if (hasGpu() && (types.contains(CUmodule.class) || types.contains(CUfunction.class))) {
            CUmodule module = new CUmodule();
            CUfunction idle = new CUfunction();
            JCudaDriver.cuModuleLoadData(module, PTX);
            JCudaDriver.cuModuleGetFunction(idle, module, "idle");
            pool.addAll(List.of(module, idle));
        }
    }

    /** Calls a function with the numbers that follow its name, and with the pool's first object of each other type. */
    private void make(String recipe) {
        List<String> words = new ArrayList<>(List.of(recipe.split(" ")));
        String name = words.remove(0);
        Method maker = functions.stream().filter(function -> function.getName().equals(name)).findAny().orElseThrow();
        Object[] arguments = Arrays.stream(maker.getParameterTypes()).map(type -> {
            if (type.isPrimitive()) {
                return Integer.valueOf(words.remove(0));
            } else if (pool.stream().noneMatch(type::isInstance)) {
                pool.add(type.isArray() ? Array.newInstance(type.getComponentType(), 0) : empty(type));
            }
            Object first = pool.stream().filter(type::isInstance).findFirst().orElseThrow();
            return name.matches(".*(RNNData|Dropout).*") && type == Pointer.class ? null : first;
        }).toArray();
        try {
            maker.invoke(null, arguments);
        } catch (IllegalAccessException | InvocationTargetException e) {
            faults.putIfAbsent(name, recipe + ": " + e.getCause());
        }
    }

    private static Object empty(Class<?> type) {
        try {
            return type.getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    /** The next reset frees it. */
    private static CUdeviceptr zeros() {
        CUdeviceptr pointer = new CUdeviceptr();
        JCuda.cudaMalloc(pointer, 256);
        JCuda.cudaMemset(pointer, 0, 256);
        return pointer;
    }
}
