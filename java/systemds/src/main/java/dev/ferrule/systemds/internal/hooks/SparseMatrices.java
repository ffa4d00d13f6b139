package dev.ferrule.systemds.internal.hooks;

import static dev.ferrule.CudaSupportFunctions.OP_N;
import static dev.ferrule.CudaSupportFunctions.OP_T;
import static dev.ferrule.jcuda.internal.Pointers.devicePointer;

import dev.ferrule.CsrPointers;
import dev.ferrule.CudaSupportFunctions;
import jcuda.Pointer;
import jcuda.jcusparse.cusparseHandle;
import jcuda.jcusparse.cusparseMatDescr;
import org.apache.sysds.runtime.controlprogram.caching.MatrixObject;
import org.apache.sysds.runtime.controlprogram.context.ExecutionContext;
import org.apache.sysds.runtime.instructions.gpu.context.CSRPointer;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContext;
import org.apache.sysds.runtime.instructions.gpu.context.GPUObject;
import org.apache.sysds.runtime.matrix.data.LibMatrixCUDA;

/** Gives every sparse matrix on the device three real arrays, even an empty one, and multiplies two of them. */
public final class SparseMatrices {
    private SparseMatrices() {
    }

    public static CSRPointer withArrays(CSRPointer matrix, GPUContext context, long nnz, long rows, boolean zeroed) {
        if (nnz == 0) {
            matrix.rowPtr = context.allocate(null, (rows + 1) * Integer.BYTES, true);
            matrix.colInd = allocateArray(context, null, 0, false);
            matrix.val = allocateArray(context, null, 0, false);
        }
        return matrix;
    }

    /** Never asks for 0 bytes: those come back as a null pointer, and SystemDS tells its buffers apart by address. */
    public static Pointer allocateArray(GPUContext context, String instruction, long bytes, boolean zeroed) {
        return context.allocate(instruction, bytes == 0 ? 1 : bytes, zeroed);
    }

    public static void free(CSRPointer matrix, boolean eagerly, GPUContext context) {
        for (Pointer array : new Pointer[] {matrix.val, matrix.rowPtr, matrix.colInd}) {
            if (array != null) {
                context.cudaFreeHelper(null, array, eagerly);
            }
        }
        matrix.val = null;
        matrix.rowPtr = null;
        matrix.colInd = null;
    }

    /** No matrix does, so the download's branch for one, which neither frees it nor marks it clean, is not taken. */
    public static boolean lacksArrays(GPUObject matrix) {
        return false;
    }

    /** SystemDS would sort the columns without their values. Ferrule's routines take rows in any order. */
    public static void leaveOrder(cusparseHandle handle, int rows, int columns, int nnz, Pointer rowPointers,
            Pointer indices, cusparseMatDescr kind) {
    }

    /** Returns null unless both operands are sparse. */
    public static MatrixObject multiply(ExecutionContext variables, GPUContext context, String instruction,
            MatrixObject left, MatrixObject right, String outputName, boolean leftTransposed, boolean rightTransposed) {
        if (!LibMatrixCUDA.isInSparseFormat(context, left) || !LibMatrixCUDA.isInSparseFormat(context, right)) {
            return null;
        }
        long rows = leftTransposed ? left.getNumColumns() : left.getNumRows();
        long columns = rightTransposed ? right.getNumRows() : right.getNumColumns();
        MatrixObject output = variables.allocateGPUMatrixObject(outputName, rows, columns);
        CudaSupportFunctions routines = SupportFunctions.routines();
        int opA = leftTransposed ? OP_T : OP_N;
        int opB = rightTransposed ? OP_T : OP_N;
        CsrPointers a = describe(context, left);
        CsrPointers b = describe(context, right);
        int[] nnz = new int[1];
        Gpus.withScratch(Gpus.of(context),
            device -> nnz[0] = routines.cusparsecsrgemmNnz(device, opA, opB, a, b));
        output.getGPUObject(context).setSparseMatrixCudaPointer(CSRPointer.allocateEmpty(context, nnz[0], rows, false));
        Gpus.withScratch(Gpus.of(context),
            device -> routines.cusparsecsrgemm(device, opA, opB, a, b, describe(context, output)));
        return output;
    }

    private static CsrPointers describe(GPUContext context, MatrixObject matrix) {
        CSRPointer arrays = matrix.getGPUObject(context).getJcudaSparseMatrixPtr();
        return CsrPointers.of(LibMatrixCUDA.toInt(matrix.getNumRows()), LibMatrixCUDA.toInt(matrix.getNumColumns()),
            LibMatrixCUDA.toInt(arrays.nnz), devicePointer(arrays.val), devicePointer(arrays.rowPtr),
            devicePointer(arrays.colInd));
    }
}
