package dev.ferrule.jcuda.internal;

import dev.ferrule.ClosedException;
import dev.ferrule.CudaStatusException;
import dev.ferrule.FerruleException;
import dev.ferrule.InvalidArgumentException;
import dev.ferrule.OutOfDeviceMemoryException;
import dev.ferrule.UnavailableException;
import dev.ferrule.jcuda.internal.Refusal.Problem;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import jcuda.CudaException;
import jcuda.LogLevel;
import jcuda.driver.CUresult;
import jcuda.jcublas.cublasStatus;
import jcuda.jcudnn.cudnnStatus;
import jcuda.jcufft.cufftResult;
import jcuda.jcurand.curandStatus;
import jcuda.jcusolver.cusolverStatus;
import jcuda.jcusparse.cusparseStatus;
import jcuda.nvrtc.nvrtcResult;
import jcuda.runtime.cudaError;

/** One library's way to report a failure: a status by default, and a {@link CudaException} once that is enabled. */
public final class Library {
    // The runtime's statuses have the numbers of the driver's.
    public static final Library RUNTIME =
        new Library("the NVIDIA driver", cudaError::stringFor, 1, 400, 2, 801, 100, 999);
    public static final Library DRIVER = new Library(RUNTIME.owner, CUresult::stringFor, RUNTIME.statuses);
    public static final Library CUBLAS = new Library("cuBLAS", cublasStatus::stringFor, 7, 1, 3, 15, 1, 13);
    public static final Library LEGACY_CUBLAS = new Library("cuBLAS", cublasStatus::stringFor, CUBLAS.statuses);
    public static final Library CUSPARSE = new Library("cuSPARSE", cusparseStatus::stringFor, 3, 1, 2, 10, 1, 6);
    public static final Library CUSOLVER = new Library("cuSOLVER", cusolverStatus::stringFor, 3, 1, 2, 9, 1, 6);
    public static final Library CURAND = new Library("cuRAND", curandStatus::stringFor, 104, 101, 102, 103, 203, 201);
    public static final Library CUDNN =
        new Library("cuDNN", cudnnStatus::stringFor, 2000, 2000, 4004, 3000, 1001, 5000);
    public static final Library CUFFT = new Library("cuFFT", cufftResult::stringFor, 4, 1, 2, 16, 7, 6);
    public static final Library NVRTC = new Library("NVRTC", nvrtcResult::stringFor, 3, 4, 1, 3, 11, 11);

    private final String owner;
    private final IntFunction<String> names;
    private final int[] statuses;
    private final ThreadLocal<Integer> lastError = ThreadLocal.withInitial(() -> 0);
    private final Set<String> explained = ConcurrentHashMap.newKeySet();
    private volatile boolean throwing;
    private volatile boolean logging;

    /**
     * Describes a library.
     *
     * @param owner what a {@link CudaStatusException} calls it
     * @param names the name of a status
     * @param statuses those for an invalid value, an invalid handle, no memory, no support, no device, and all else
     */
    public Library(String owner, IntFunction<String> names, int... statuses) {
        this.owner = owner;
        this.names = names;
        this.statuses = statuses.clone();
    }

    public void setExceptionsEnabled(boolean enabled) {
        throwing = enabled;
    }

    public void setLogLevel(LogLevel level) {
        logging = level != null && level != LogLevel.LOG_QUIET;
    }

    /** Runs the body of a function, and returns its status or throws. */
    public int run(String function, Runnable body) {
        try {
            body.run();
            return 0;
        } catch (FerruleException | Refusal failure) {
            return fail(function, failure);
        }
    }

    /** Returns a status that needs no explanation, or throws it. */
    public int check(int status) {
        if (status != 0 && throwing) {
            throw new CudaException(names.apply(status));
        }
        return status;
    }

    /** Returns the status for a {@link FerruleException} or a {@link Refusal}, or throws it. */
    public int fail(String function, RuntimeException failure) {
        int status = statusOf(failure);
        lastError.set(status);
        String name = names.apply(status);
        String message = name + ": " + function + ": " + failure.getMessage();
        if (logging) {
            System.err.println(message);
        } else if (!throwing && isOwnCheck(failure) && explained.add(function)) {
            System.err.println("Ferrule refused a call, and will not say so again for this function. " + message);
        }
        if (throwing) {
            // Callers recognise a lack of memory by the whole message, so there only the cause has the sizes.
            boolean isOutOfMemory = status == statuses[Problem.OUT_OF_MEMORY.ordinal()];
            throw new CudaException(isOutOfMemory ? name : message, failure instanceof Refusal ? null : failure);
        }
        return status;
    }

    /** The status of this thread's latest failure. */
    public int peekLastError() {
        return lastError.get();
    }

    /** The status of this thread's latest failure, which is then forgotten. */
    public int takeLastError() {
        int status = lastError.get();
        lastError.remove();
        return status;
    }

    /** JCuda might have run such a call, so a program that ignores statuses would otherwise go wrong in silence. */
    private static boolean isOwnCheck(RuntimeException failure) {
        return failure instanceof InvalidArgumentException || failure instanceof ClosedException
            || failure instanceof Refusal refusal && refusal.problem != null;
    }

    private int statusOf(RuntimeException failure) {
        Problem problem = Problem.FAILED;
        if (failure instanceof Refusal refusal) {
            if (refusal.problem == null) {
                return refusal.status;
            }
            problem = refusal.problem;
        } else if (failure instanceof CudaStatusException e && e.library().equals(owner)) {
            return e.status();
        } else if (failure instanceof InvalidArgumentException || failure instanceof ClosedException) {
            problem = Problem.INVALID_VALUE;
        } else if (failure instanceof OutOfDeviceMemoryException) {
            problem = Problem.OUT_OF_MEMORY;
        } else if (failure instanceof UnavailableException) {
            problem = Problem.UNAVAILABLE;
        }
        return statuses[problem.ordinal()];
    }
}
