package dev.ferrule.systemds.internal.hooks;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.sysds.api.DMLScript;
import org.apache.sysds.conf.DMLConfig;
import org.apache.sysds.hops.OptimizerUtils;
import org.apache.sysds.runtime.controlprogram.Program;
import org.apache.sysds.runtime.controlprogram.context.ExecutionContext;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContext;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContextPool;
import org.apache.sysds.runtime.lineage.LineageCacheConfig.ReuseCacheType;
import org.apache.sysds.utils.GPUStatistics;
import org.apache.sysds.utils.MLContextProxy;

/**
 * Hides the request for a GPU from SystemDS until a script ends. The script is then compiled, and its parfor loops are
 * planned, as for the CPU, and it runs while the GPU starts. {@link Placement} moves its instructions one by one.
 */
public final class Accelerator {
    private static volatile boolean isHidden;
    private static CompletableFuture<Void> start;
    /** Set while a script that has used the GPU is running. */
    private static volatile List<GPUContext> reserved;
    private static volatile int running;

    private Accelerator() {
    }

    /** Follows each reading of SystemDS's settings. */
    public static void configure(DMLConfig settings) {
        isHidden = DMLScript.USE_ACCELERATOR && !needsCompilersPlan(settings);
        if (isHidden) {
            DMLScript.USE_ACCELERATOR = false;
            GPUStatistics.setNoOfExecutedGPUInst(0);
            startInBackground();
        }
    }

    /** Runs a script's program. SystemDS then finds what it expects in order to clean up and to report. */
    public static void execute(Program program, ExecutionContext variables) {
        CpuReport.clear();
        if (!isHidden) {
            Placement.leadFromThisThread();
            executeOrLeaveDevice(program, variables);
            return;
        }
        begin();
        try {
            executeOrLeaveDevice(program, variables);
        } finally {
            List<GPUContext> used = end();
            if (used != null) {
                variables.setGPUContexts(used);
            }
            isHidden = false;
            DMLScript.USE_ACCELERATOR = true;
        }
    }

    /** Runs one of several programs that may share the GPU. The last to end gives it back. */
    static void executeAmongOthers(Program program, ExecutionContext variables) {
        begin();
        try {
            program.execute(variables);
        } finally {
            synchronized (Accelerator.class) {
                if (end() != null) {
                    GPUContextPool.freeAllGPUContexts();
                }
            }
        }
    }

    static boolean isHidden() {
        return isHidden;
    }

    /** False while a script is compiled, and in a federated worker. */
    static boolean isRunning() {
        return running > 0;
    }

    static boolean isWanted() {
        return isHidden || DMLScript.USE_ACCELERATOR;
    }

    /** Null unless a script that has used the GPU is running. */
    static GPUContext device() {
        List<GPUContext> contexts = reserved;
        return contexts == null ? null : contexts.get(0);
    }

    /** The device that these variables go to. The first call waits until it has started. */
    static GPUContext attach(ExecutionContext variables) {
        if (variables.getNumGPUContexts() == 0) {
            List<GPUContext> contexts = reserved;
            variables.setGPUContexts(contexts == null ? reserve() : contexts);
        }
        return variables.getGPUContext(0);
    }

    /** MLContext's process goes on after a failure, and the device's bookkeeping would keep the matrices for good. */
    private static void executeOrLeaveDevice(Program program, ExecutionContext variables) {
        try {
            program.execute(variables);
        } catch (RuntimeException failure) {
            try {
                if (MLContextProxy.isActive() && isWanted()) {
                    Gpus.inUse().forEach(context -> DeviceLock.run(context, () -> Memory.evictAll(context)));
                }
            } catch (RuntimeException also) {
                failure.addSuppressed(also);
            }
            throw failure;
        }
    }

    /** These features work on the GPU instructions in a compiled program. */
    private static boolean needsCompilersPlan(DMLConfig settings) {
        return !ReuseCacheType.isNone() || OptimizerUtils.ASYNC_PREFETCH || OptimizerUtils.RULE_BASED_GPU_EXEC
            || settings.getBooleanValue(DMLConfig.ASYNC_PREFETCH)
            || settings.getBooleanValue(DMLConfig.GPU_RULE_BASED_PLACEMENT);
    }

    private static synchronized void startInBackground() {
        if (start == null) {
            start = Background.finishBeforeExit(GPUContextPool::initializeGPU);
        }
    }

    private static synchronized List<GPUContext> reserve() {
        if (reserved == null) {
            Background.await(start);
            reserved = GPUContextPool.reserveAllGPUContexts();
        }
        return reserved;
    }

    private static synchronized void begin() {
        Placement.leadFromThisThread();
        running++;
    }

    /** Returns the devices to give back, if any. */
    private static synchronized List<GPUContext> end() {
        List<GPUContext> used = reserved;
        if (--running > 0) {
            return null;
        }
        reserved = null;
        return used;
    }
}
