package dev.ferrule.systemds.internal.hooks;

import static dev.ferrule.CudaSupportFunctions.DIAG_NON_UNIT;
import static dev.ferrule.CudaSupportFunctions.FILL_MODE_UPPER;
import static dev.ferrule.CudaSupportFunctions.OP_N;
import static dev.ferrule.CudaSupportFunctions.OP_T;
import static dev.ferrule.CudaSupportFunctions.SIDE_LEFT;
import static dev.ferrule.jcuda.internal.Pointers.devicePointer;

import dev.ferrule.CudaSupportFunctions;
import dev.ferrule.Device;
import dev.ferrule.DevicePointer;
import org.apache.sysds.runtime.DMLRuntimeException;
import org.apache.sysds.runtime.controlprogram.caching.MatrixObject;
import org.apache.sysds.runtime.controlprogram.context.ExecutionContext;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContext;
import org.apache.sysds.runtime.matrix.data.LibMatrixCUDA;

/** DML's {@code solve}, by QR as on the CPU, for a square or tall matrix and any number of right-hand sides. */
public final class LeastSquares {
    private LeastSquares() {
    }

    public static void solve(ExecutionContext variables, GPUContext context, String instruction, MatrixObject matrix,
            MatrixObject rightSides, String outputName) {
        int m = LibMatrixCUDA.toInt(matrix.getNumRows());
        int n = LibMatrixCUDA.toInt(matrix.getNumColumns());
        int sides = LibMatrixCUDA.toInt(rightSides.getNumColumns());
        CudaSupportFunctions routines = SupportFunctions.routines();
        Device device = Gpus.of(context);
        try (Scratch scratch = new Scratch(context, instruction)) {
            DevicePointer a = devicePointer(scratch.values((long) m * n));
            DevicePointer b = devicePointer(scratch.values((long) m * sides));
            DevicePointer tau = devicePointer(scratch.values(n));
            transpose(device, m, n, devicePointer(LibMatrixCUDA.getDensePointer(context, matrix, instruction)), n, a);
            transpose(device, m, sides, devicePointer(LibMatrixCUDA.getDensePointer(context, rightSides, instruction)),
                sides, b);

            Gpus.withScratch(device, same -> routines.cusolverDngeqrf(device, m, n, a, m, tau, null, 0));
            requireRegular(device, n, a, m, devicePointer(scratch.values(n)));
            Gpus.withScratch(device,
                same -> routines.cusolverDnormqr(device, SIDE_LEFT, OP_T, m, sides, n, a, m, tau, b, m));
            routines.cublastrsm(device, SIDE_LEFT, FILL_MODE_UPPER, OP_N, DIAG_NON_UNIT, n, sides, 1, a, m, b, m);

            variables.setMetaData(outputName, n, sides);
            transpose(device, sides, n, b, m,
                devicePointer(Memory.unzeroedCells(variables, context, instruction, outputName, n, sides)));
        }
    }

    /** Writes a row-major matrix whose rows lie {@code stride} apart as a packed column-major one. */
    private static void transpose(Device device, int rows, int columns, DevicePointer from, int stride,
            DevicePointer to) {
        SupportFunctions.routines().cublasgeam(device, OP_T, OP_N, rows, columns, 1, from, stride, 0, null, rows, to,
            rows);
    }

    /** The CPU's test: an exact zero on the diagonal of R. */
    private static void requireRegular(Device device, int n, DevicePointer r, int ld, DevicePointer scratch) {
        CudaSupportFunctions routines = SupportFunctions.routines();
        device.clear(scratch, Memory.bytes(n));
        routines.cublasaxpy(device, n, 1, r, ld + 1, scratch, 1);
        double[] diagonal = new double[n];
        routines.deviceToHost(device, scratch, diagonal, true);
        for (int i = 0; i < n; i++) {
            if (diagonal[i] == 0) {
                throw new DMLRuntimeException(
                    "solve: the matrix is singular: column " + (i + 1) + " depends on those before it");
            }
        }
    }
}
