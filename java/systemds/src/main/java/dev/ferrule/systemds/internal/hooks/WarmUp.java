package dev.ferrule.systemds.internal.hooks;

import dev.ferrule.Device;
import dev.ferrule.Precision;
import dev.ferrule.jcuda.internal.Devices;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import jcuda.driver.CUmodule;
import jcuda.runtime.JCuda;
import org.apache.commons.logging.LogFactory;
import org.apache.sysds.api.DMLScript;
import org.apache.sysds.runtime.instructions.gpu.GPUInstruction.GPUINSTRUCTION_TYPE;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContextPool;

/**
 * Starts the driver while SystemDS compiles a script, and then the libraries that its instructions will call, by
 * running them on a few zeros. Failures are only logged, at debug level: the script meets them again
 * if they matter.
 */
public final class WarmUp {
    private static final int MOST_ROUNDS = 6000;
    /** Sums, and the cell-wise operations on two matrices, for which {@link Magnitudes} may measure one. */
    private static final Pattern NEEDS_BLAS = Pattern.compile("GPU.([-+]|[*/^](.*MATRIX){3})");
    private static final Set<Library> STARTED = ConcurrentHashMap.newKeySet();
    /** Held to read by each task, and to write by the JVM's exit, which must not tear CUDA down under a task. */
    private static final ReentrantReadWriteLock EXIT = new ReentrantReadWriteLock();

    private enum Library { DRIVER, TRANSFERS, BLAS, SPARSE, SOLVER, DNN }

    /** Apart, so that a CPU-only run registers nothing. */
    private static final class ExitHook {
        static {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> EXIT.writeLock().lock()));
        }

        static Thread guarded(Runnable task) {
            return new Thread(() -> {
                EXIT.readLock().lock();
                try {
                    task.run();
                } finally {
                    EXIT.readLock().unlock();
                }
            }, "ferrule-warm-up");
        }
    }

    private WarmUp() {
    }

    public static void startDevices() {
        if (DMLScript.USE_ACCELERATOR) {
            start(Library.DRIVER);
        }
    }

    public static void prepareFor(GPUINSTRUCTION_TYPE type, String instruction) {
        start(Library.TRANSFERS);
        if (type == GPUINSTRUCTION_TYPE.AggregateBinary || type == GPUINSTRUCTION_TYPE.MMTSJ) {
            start(Library.BLAS);
            start(Library.SPARSE);
        } else if (type == GPUINSTRUCTION_TYPE.ArithmeticBinary && NEEDS_BLAS.matcher(instruction).lookingAt()) {
            start(Library.BLAS);
        } else if (type == GPUINSTRUCTION_TYPE.BuiltinBinary && instruction.contains("solve")) {
            start(Library.SOLVER);
        } else if (type == GPUINSTRUCTION_TYPE.Dnn && instruction.contains("conv2d")) {
            start(Library.DNN);
            start(Library.BLAS);
        }
    }

    static CompletableFuture<Void> inBackground(Runnable task) {
        CompletableFuture<Void> running = CompletableFuture.runAsync(task, work -> {
            Thread thread = ExitHook.guarded(work);
            thread.setDaemon(true);
            thread.start();
        });
        running.exceptionally(failure -> {
            LogFactory.getLog(WarmUp.class).debug("A warm-up failed", failure);
            return null;
        });
        return running;
    }

    /** Runs a round often enough for the JVM to compile it, but only while the script has no use for the device. */
    static void repeat(Runnable round) {
        int rounds = 0;
        do {
            round.run();
        } while (++rounds < MOST_ROUNDS && Gpus.inUse().isEmpty() && !EXIT.hasQueuedThreads());
    }

    /** Loads the stand-ins for this module's kernels, and launches one. */
    static void rehearseLaunches(CUmodule module) {
        try (Rehearsal rehearsal = new Rehearsal(SupportFunctions.routines().precision())) {
            rehearsal.launch(module);
        }
    }

    private static void start(Library library) {
        if (STARTED.add(library)) {
            Precision precision = SupportFunctions.routines().precision();
            String chosen = GPUContextPool.AVAILABLE_GPUS;
            inBackground(() -> {
                // Only parfor workers use the other devices.
                int ordinal = GPUContextPool.parseListString(chosen, Devices.count()).get(0);
                JCuda.cudaSetDevice(ordinal);
                try (Rehearsal rehearsal = new Rehearsal(precision)) {
                    rehearse(library, rehearsal, ordinal);
                }
            });
        }
    }

    private static void rehearse(Library library, Rehearsal rehearsal, int ordinal) {
        switch (library) {
            case TRANSFERS -> {
                load(rehearsal::transfer, ordinal);
                Rehearsal.repeatPacking();
            }
            case BLAS -> {
                load(rehearsal::loadDense, ordinal);
                rehearsal.repeatDense();
            }
            case SPARSE -> load(rehearsal::loadSparse, ordinal);
            case SOLVER -> load(rehearsal::loadSolver, ordinal);
            case DNN -> DnnRehearsal.run(rehearsal);
            default -> JCuda.cudaMemGetInfo(new long[1], new long[1]);
        }
    }

    /** The slow first use goes on a stream that nobody waits for. The second makes the handles of SystemDS's. */
    private static void load(Consumer<Device> use, int ordinal) {
        try (Device aside = Device.open(ordinal)) {
            use.accept(aside);
        }
        if (Gpus.inUse().isEmpty()) {
            use.accept(Gpus.of(ordinal));
        }
    }
}
