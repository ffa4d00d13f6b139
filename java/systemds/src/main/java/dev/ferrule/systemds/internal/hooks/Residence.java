package dev.ferrule.systemds.internal.hooks;

import dev.ferrule.systemds.internal.instructions.Entry;
import java.util.HashMap;
import org.apache.sysds.api.DMLScript;
import org.apache.sysds.runtime.controlprogram.caching.CacheableData;
import org.apache.sysds.runtime.controlprogram.caching.MatrixObject;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContext;
import org.apache.sysds.runtime.instructions.gpu.context.GPUObject;
import org.apache.sysds.runtime.io.FileFormatProperties;

/** Where a matrix's cells are, and what has to happen on the device before the host reads or drops them. */
public final class Residence {
    /** More rows than the recompiler would read, but few enough to multiply by any number of columns. */
    private static final long TOO_MANY_ROWS = Integer.MAX_VALUE;

    /** While it is being evicted, a matrix is for a moment in neither place. */
    private static volatile MatrixObject leaving;
    /** The device that keeps the source of the download that is under way, if any. */
    private static GPUContext keeper;

    private Residence() {
    }

    public static void beforeRead(CacheableData<?> matrix, HashMap<GPUContext, GPUObject> copies) {
        if (copies == null) {
            return;
        }
        for (GPUContext context : Gpus.inUse()) {
            if (isNewer(copies.get(context)) || leaving == matrix) {
                DeviceLock.runHolding(matrix, context, () -> {
                    if (isNewer(copies.get(context))) {
                        copies.get(context).acquireHostRead(null);
                    }
                });
            }
        }
    }

    public static void beforeExport(CacheableData<?> matrix, String file, String format, int replication,
            FileFormatProperties properties, HashMap<GPUContext, GPUObject> copies) {
        beforeRead(matrix, copies);
    }

    public static void beforeClear(CacheableData<?> matrix, long thread, HashMap<GPUContext, GPUObject> copies) {
        if (copies == null || !matrix.isCleanupEnabled()) {
            return;
        }
        // A compiled plan may use several devices, and takes no lock for its own instructions.
        if (!Accelerator.isHidden() || leaving == matrix) {
            dropCopies(matrix);
            return;
        }
        for (GPUContext context : Gpus.inUse()) {
            GPUObject copy = copies.remove(context);
            if (copy != null) {
                // An eviction then frees it without a download.
                copy.setDirty(false);
                DeviceLock.runOrLeave(context, () -> drop(copy));
            }
        }
    }

    public static void beforeDownload(GPUObject copy, String instruction, boolean isEviction, boolean freesEagerly) {
        leaving = copy.getMatrixObject();
        keeper = !isEviction && Accelerator.isHidden() ? Accelerator.device() : null;
    }

    /** SystemDS frees what the CPU reads, and uploads it again for the next GPU instruction. */
    public static void freeSource(GPUObject copy, String instruction, boolean freesEagerly) {
        if (keeper != null) {
            // Handing the block to the matrix frees the copies that it knows of.
            copy.getMatrixObject().removeGPUObject(keeper);
        } else {
            copy.clearData(instruction, freesEagerly);
        }
    }

    public static void afterDownload(GPUObject copy, String instruction, boolean isEviction, boolean freesEagerly) {
        if (keeper != null && (!copy.isDensePointerNull() || copy.getJcudaSparseMatrixPtr() != null)) {
            copy.getMatrixObject().setGPUObject(keeper, copy);
        }
        leaving = null;
    }

    /** The recompiler sums and indexes matrices of up to a million cells itself, which would download them. */
    public static long rowsForRecompiler(MatrixObject matrix) {
        return isOnlyOnDevice(matrix) && matrix.getNumRows() * matrix.getNumColumns() >= Entry.LARGE
            ? TOO_MANY_ROWS : matrix.getNumRows();
    }

    static boolean isOnlyOnDevice(MatrixObject matrix) {
        for (GPUContext context : Gpus.inUse()) {
            if (isNewer(matrix.getGPUObject(context))) {
                return true;
            }
        }
        return false;
    }

    static void dropCopies(CacheableData<?> matrix) {
        synchronized (matrix) {
            for (GPUContext context : Gpus.inUse()) {
                if (matrix.getGPUObject(context) != null || leaving == matrix) {
                    DeviceLock.runHolding(matrix, context, () -> drop(matrix.getGPUObject(context)));
                }
            }
        }
    }

    private static void drop(GPUObject copy) {
        if (copy != null) {
            copy.clearData(null, DMLScript.EAGER_CUDA_FREE);
        }
    }

    private static boolean isNewer(GPUObject copy) {
        return copy != null && copy.isDirty();
    }
}
