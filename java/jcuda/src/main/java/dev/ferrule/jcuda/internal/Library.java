package dev.ferrule.jcuda.internal;

import dev.ferrule.FerruleException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import jcuda.CudaException;
import jcuda.LogLevel;
import jcuda.driver.CUresult;
import jcuda.jcublas.cublasStatus;
import jcuda.jcudnn.cudnnStatus;
import jcuda.jcufft.cufftResult;
import jcuda.jcurand.curandStatus;
import jcuda.jcusolver.cusolverStatus;
import jcuda.jcusparse.cusparseStatus;
import jcuda.nvptxcompiler.nvPTXCompileResult;
import jcuda.nvrtc.nvrtcResult;
import jcuda.runtime.cudaError;

/** One library's way to report a failure: a status by default, and a {@link CudaException} once that is enabled. */
public enum Library {
    RUNTIME(2, 100), DRIVER(2, 100), CUBLAS(3, 1), LEGACY_CUBLAS(3, 1), CUSPARSE(2, 1), CUSOLVER(2, 1),
    CURAND(102, 203), CUDNN(4004, 1001), CUFFT(2, 7), NVRTC(1, 11), NVPTX(5, 4);

    private final int outOfMemory;
    private final int unavailable;
    private final ThreadLocal<Integer> lastError = new ThreadLocal<>();
    private final Set<String> explained = ConcurrentHashMap.newKeySet();
    private volatile boolean throwing;
    private volatile boolean logging;

    Library(int outOfMemory, int unavailable) {
        this.outOfMemory = outOfMemory;
        this.unavailable = unavailable;
    }

    public void setExceptionsEnabled(boolean enabled) {
        throwing = enabled;
    }

    public void setLogLevel(LogLevel level) {
        logging = level != null && level != LogLevel.LOG_QUIET;
    }

    /** Loads the native library now. If it cannot be loaded, each function says so. */
    public void initialize() {
        Devices.isAvailable();
    }

    /** Calls a function by its index. Its numbers and its objects come apart, each padded to a fixed length. */
    public int call(int function, long n0, long n1, long n2, long n3, Object o0, Object o1, Object o2, Object o3) {
        try {
            long thread = Threads.id();
            return check(JCudaNatives.callShort(function, thread, n0, n1, n2, n3, o0, o1, o2, o3));
        } catch (Refusal | FerruleException failure) {
            return fail(failure);
        }
    }

    public int call(int function, long n0, long n1, long n2, long n3, long n4, long n5, long n6, long n7, long n8,
            long n9, long n10, long n11, long n12, Object o0, Object o1, Object o2, Object o3, Object o4, Object o5,
            Object o6, Object o7, Object o8, Object o9, Object o10) {
        try {
            long thread = Threads.id();
            return check(JCudaNatives.callMedium(function, thread, n0, n1, n2, n3, n4, n5, n6, n7, n8, n9, n10, n11,
                n12, o0, o1, o2, o3, o4, o5, o6, o7, o8, o9, o10));
        } catch (Refusal | FerruleException failure) {
            return fail(failure);
        }
    }

    public int call(int function, long[] numbers, Object[] objects) {
        try {
            long thread = Threads.id();
            return check(JCudaNatives.callLong(function, thread, numbers, numbers.length, objects));
        } catch (Refusal | FerruleException failure) {
            return fail(failure);
        }
    }

    /** Returns a status that needs no explanation, or throws it. */
    public int check(int status) {
        if (status != 0 && throwing) {
            throw new CudaException(nameOf(status));
        }
        return status;
    }

    /** The status of this thread's latest failure. */
    public int peekLastError() {
        Integer status = lastError.get();
        return status == null ? 0 : status;
    }

    /** The status of this thread's latest failure, which is then forgotten. */
    public int takeLastError() {
        int status = peekLastError();
        lastError.remove();
        return status;
    }

    private int fail(RuntimeException failure) {
        Refusal refusal = failure instanceof Refusal own ? own : new Refusal("Ferrule", unavailable, false, failure);
        lastError.set(refusal.status);
        String name = nameOf(refusal.status);
        String message = name + ": " + refusal.function + ": " + refusal.getMessage();
        if (logging) {
            System.err.println(message);
        } else if (!throwing && refusal.isOwnCheck && explained.add(refusal.function)) {
            System.err.println("Ferrule refused a call, and will not say so again for this function. " + message);
        }
        if (throwing) {
            // Callers recognise a lack of memory by the whole message, so there only the cause has the sizes.
            throw new CudaException(refusal.status == outOfMemory ? name : message, refusal.getCause());
        }
        return refusal.status;
    }

    private String nameOf(int status) {
        return switch (this) {
            case RUNTIME -> cudaError.stringFor(status);
            case DRIVER -> CUresult.stringFor(status);
            case CUBLAS, LEGACY_CUBLAS -> cublasStatus.stringFor(status);
            case CUSPARSE -> cusparseStatus.stringFor(status);
            case CUSOLVER -> cusolverStatus.stringFor(status);
            case CURAND -> curandStatus.stringFor(status);
            case CUDNN -> cudnnStatus.stringFor(status);
            case CUFFT -> cufftResult.stringFor(status);
            case NVRTC -> nvrtcResult.stringFor(status);
            case NVPTX -> nvPTXCompileResult.stringFor(status);
        };
    }
}
