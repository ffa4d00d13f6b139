package dev.ferrule.systemds.internal.hooks;

import static dev.ferrule.CudaSupportFunctions.FILL_MODE_LOWER;
import static dev.ferrule.CudaSupportFunctions.OP_N;
import static dev.ferrule.CudaSupportFunctions.OP_T;

import dev.ferrule.CsrPointers;
import dev.ferrule.CudaSupportFunctions;
import dev.ferrule.Device;
import dev.ferrule.DevicePointer;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.IntStream;
import org.apache.sysds.api.DMLScript;
import org.apache.sysds.runtime.instructions.gpu.GPUInstruction.GPUINSTRUCTION_TYPE;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContextPool;

/**
 * Starts the driver while SystemDS compiles a script, and then the libraries that its instructions will call, by
 * running them on a few zeros. Failures are dropped: the script meets them again if they matter.
 */
public final class WarmUp {
    private static final int SIDE = 256;
    private static final Set<Library> STARTED = ConcurrentHashMap.newKeySet();
    /** Held to read by each task, and to write by the JVM's exit, which must not tear CUDA down under a task. */
    private static final ReadWriteLock EXIT = new ReentrantReadWriteLock();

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
        } else if (type == GPUINSTRUCTION_TYPE.BuiltinBinary && instruction.contains("solve")) {
            start(Library.SOLVER);
        } else if (type == GPUINSTRUCTION_TYPE.Dnn && instruction.contains("conv2d")) {
            start(Library.DNN);
        }
    }

    static CompletableFuture<Void> inBackground(Runnable task) {
        return CompletableFuture.runAsync(task, work -> {
            Thread thread = ExitHook.guarded(work);
            thread.setDaemon(true);
            thread.start();
        });
    }

    private static void start(Library library) {
        if (STARTED.add(library)) {
            CudaSupportFunctions routines = SupportFunctions.routines();
            String chosen = GPUContextPool.AVAILABLE_GPUS;
            inBackground(() -> {
                // Only parfor workers use the other devices.
                int ordinal = GPUContextPool.parseListString(chosen, Device.count()).get(0);
                // The slow first use goes on a stream that nobody waits for. The second makes SystemDS's handles.
                try (Device aside = Device.open(ordinal)) {
                    exercise(library, routines, aside);
                }
                exercise(library, routines, Gpus.of(ordinal));
            });
        }
    }

    private static void exercise(Library library, CudaSupportFunctions routines, Device device) {
        switch (library) {
            case TRANSFERS -> exerciseTransfers(routines, device);
            case BLAS, SOLVER -> exerciseDense(routines, device, library == Library.SOLVER);
            case SPARSE -> exerciseSparse(routines, device);
            case DNN -> DnnWarmUp.run(device.ordinal(), routines.precision());
            default -> device.synchronize();
        }
    }

    private static void exerciseTransfers(CudaSupportFunctions routines, Device device) {
        double[] values = new double[1 << 20];
        try (DevicePointer cells = zeros(device, values.length)) {
            routines.hostToDevice(device, values, cells);
        }
    }

    private static void exerciseDense(CudaSupportFunctions routines, Device device, boolean factors) {
        try (DevicePointer a = zeros(device, SIDE * SIDE); DevicePointer c = zeros(device, SIDE * SIDE);
                DevicePointer tau = zeros(device, SIDE)) {
            if (factors) {
                routines.cusolverDngeqrf(device, SIDE, SIDE, a, SIDE, tau, null, 0);
                routines.cusolverDnormqr(device, CudaSupportFunctions.SIDE_LEFT, OP_T, SIDE, 1, SIDE, a, SIDE, tau, c,
                    SIDE);
                return;
            }
            routines.cublasgemm(device, OP_N, OP_N, SIDE, SIDE, SIDE, 1, a, SIDE, a, SIDE, 0, c, SIDE);
            routines.cublasgeam(device, OP_T, OP_T, SIDE, SIDE, 1, a, SIDE, 0, a, SIDE, c, SIDE);
            routines.cublasgemv(device, OP_T, SIDE, SIDE, 1, a, SIDE, tau, 1, 0, c, 1);
            routines.cublasdot(device, SIDE, a, 1, a, 1);
            routines.cublasaxpy(device, SIDE, 1, a, 1, c, 1);
            routines.cublassyrk(device, FILL_MODE_LOWER, OP_N, SIDE, SIDE, 1, a, SIDE, 0, c, SIDE);
        }
    }

    private static void exerciseSparse(CudaSupportFunctions routines, Device device) {
        try (DevicePointer indices = zeros(device, SIDE); DevicePointer x = zeros(device, SIDE);
                DevicePointer y = zeros(device, SIDE)) {
            // 0, 1, 2 and so on are both the row pointers and the columns of a diagonal matrix.
            device.upload(IntStream.rangeClosed(0, SIDE).toArray(), indices);
            routines.cusparsecsrmv(device, OP_N, 1, CsrPointers.of(SIDE, SIDE, SIDE, x, indices, indices), x, 0, y);
        }
    }

    private static DevicePointer zeros(Device device, int count) {
        DevicePointer cells = device.allocate((long) count * Double.BYTES);
        device.clear(cells, cells.bytes());
        return cells;
    }
}
