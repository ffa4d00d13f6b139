package dev.ferrule.systemds.internal.hooks;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jcuda.Pointer;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaMemcpyKind;
import org.apache.sysds.api.DMLScript;
import org.apache.sysds.runtime.DMLRuntimeException;
import org.apache.sysds.runtime.controlprogram.caching.MatrixObject;
import org.apache.sysds.runtime.controlprogram.context.ExecutionContext;
import org.apache.sysds.runtime.instructions.gpu.context.CSRPointer;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContext;
import org.apache.sysds.runtime.instructions.gpu.context.GPUMatrixMemoryManager;
import org.apache.sysds.runtime.instructions.gpu.context.GPUObject;
import org.apache.sysds.runtime.instructions.gpu.context.ShadowBuffer;
import org.apache.sysds.runtime.lineage.LineageGPUCacheEviction;
import org.apache.sysds.runtime.matrix.data.LibMatrixCUDA;

/** Hooks into SystemDS's management of device memory. */
public final class Memory {
    private Memory() {
    }

    static long bytes(long values) {
        return values * LibMatrixCUDA.sizeOfDataType;
    }

    public static void copy(String instruction, Pointer from, Pointer to, int rows, int columns) {
        JCuda.cudaMemcpy(to, from, bytes((long) rows * columns), cudaMemcpyKind.cudaMemcpyDeviceToDevice);
    }

    /** For an instruction that writes every cell of its result. */
    public static MatrixObject unzeroedOutput(ExecutionContext variables, String instruction, String name, long rows,
            long columns) {
        return LibMatrixCUDA.getDenseMatrixOutputForGPUInstruction(variables, instruction, name, rows, columns, false);
    }

    static Pointer unzeroedCells(ExecutionContext variables, GPUContext context, String instruction, String name,
            long rows, long columns) {
        return unzeroedOutput(variables, instruction, name, rows, columns).getGPUObject(context).getDensePointer();
    }

    /** A slice of a sparse matrix writes only its entries, so that one output needs its zeros after all. */
    public static void clearSlice(GPUContext context, String instruction, CSRPointer input, Pointer output,
            int firstRow, int lastRow, int firstColumn, int lastColumn, int inputColumns) {
        JCuda.cudaMemset(output, 0, bytes((lastRow - firstRow + 1L) * (lastColumn - firstColumn + 1L)));
    }

    /** The shadow buffer counts bytes in an int. A larger matrix is evicted to the buffer pool instead. */
    public static boolean fitsShadowBuffer(boolean isEligible, ShadowBuffer buffer, boolean isEviction,
            boolean freesEagerly, GPUObject matrix) {
        return isEligible && matrix.getSizeOnDevice() <= Integer.MAX_VALUE;
    }

    /**
     * Returns the buffers that outlive a script: those of results that the host does not have. SystemDS frees all
     * others, so whatever points to one must forget it.
     */
    public static Set<Pointer> keptAfterScript(GPUMatrixMemoryManager manager, boolean locked, boolean dirty,
            HashSet<GPUObject> matrices) {
        Threads.awaitPrefetches();
        LineageGPUCacheEviction.removeAllEntries(1);
        Set<Pointer> kept = new HashSet<>();
        for (GPUObject matrix : List.copyOf(matrices)) {
            CSRPointer sparse = matrix.getJcudaSparseMatrixPtr();
            if (matrix.isLocked() != locked || matrix.isDirty() != dirty) {
                matrix.clearGPUObject();
            } else if (sparse != null) {
                kept.addAll(List.of(sparse.val, sparse.rowPtr, sparse.colInd));
            } else {
                kept.add(matrix.getDensePointer());
            }
        }
        return kept;
    }

    /** What an earlier script has left on the device would be read in the wrong precision. */
    public static void beforePrecisionIsSet() {
        if (DMLScript.FLOATING_POINT_PRECISION.equalsIgnoreCase("single")
                != (LibMatrixCUDA.sizeOfDataType == Float.BYTES)) {
            Gpus.inUse().forEach(Memory::evictAll);
        }
    }

    /** Frees all device memory that the running instruction does not need. */
    static void evictAll(GPUContext context) {
        try {
            Method evict = GPUMatrixMemoryManager.class.getDeclaredMethod("clearAllUnlocked", String.class);
            evict.setAccessible(true);
            evict.invoke(context.getMemoryManager().getGPUMatrixMemoryManager(), (Object) null);
        } catch (NoSuchMethodException | IllegalAccessException | InvocationTargetException e) {
            throw new DMLRuntimeException("Cannot make room on the device", e);
        }
        LineageGPUCacheEviction.removeAllEntries(1);
        context.getMemoryManager().getGPULazyCudaFreeMemoryManager().clearAll();
    }
}
