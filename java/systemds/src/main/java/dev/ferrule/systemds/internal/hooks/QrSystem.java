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
import java.util.Random;
import jcuda.Pointer;
import org.apache.sysds.runtime.controlprogram.caching.MatrixObject;
import org.apache.sysds.runtime.instructions.gpu.context.GPUContext;
import org.apache.sysds.runtime.matrix.data.LibMatrixCUDA;

/** A linear system on the device, solved by QR. One more right-hand side, whose solution is known, shows the error. */
final class QrSystem {
    private final CudaSupportFunctions routines = SupportFunctions.routines();
    private final Device device;
    private final int m;
    private final int n;
    private final int sides;
    private final DevicePointer a;
    private final DevicePointer b;
    /** The last column of b. */
    private final DevicePointer trial;
    private final DevicePointer tau;

    QrSystem(GPUContext context, String instruction, Scratch scratch, MatrixObject matrix, MatrixObject rightSides) {
        device = Gpus.of(context);
        m = LibMatrixCUDA.toInt(matrix.getNumRows());
        n = LibMatrixCUDA.toInt(matrix.getNumColumns());
        sides = LibMatrixCUDA.toInt(rightSides.getNumColumns());
        a = devicePointer(scratch.values((long) m * n));
        Pointer columns = scratch.values(m * (sides + 1L));
        b = devicePointer(columns);
        trial = devicePointer(columns.withByteOffset(Memory.bytes((long) m * sides)));
        tau = devicePointer(scratch.values(n));
        transpose(m, n, devicePointer(LibMatrixCUDA.getDensePointer(context, matrix, instruction)), n, a);
        transpose(m, sides, devicePointer(LibMatrixCUDA.getDensePointer(context, rightSides, instruction)), sides, b);
    }

    /** Returns an estimate of the relative error, which is not finite if a value is out of range or a pivot is 0. */
    double solve() {
        // cuSOLVER can make finite factors of a matrix with NaN.
        if (!isInRange(a, m * n)) {
            return Double.NaN;
        }
        double[] known = new Random(0).doubles(n, -1, 1).toArray();
        routines.hostToDevice(device, known, tau);
        routines.cublasgemv(device, OP_N, m, n, 1, a, m, tau, 1, 0, trial, 1);

        Gpus.withScratch(device, same -> routines.cusolverDngeqrf(device, m, n, a, m, tau, null, 0));
        Gpus.withScratch(device,
            same -> routines.cusolverDnormqr(device, SIDE_LEFT, OP_T, m, sides + 1, n, a, m, tau, b, m));
        routines.cublastrsm(device, SIDE_LEFT, FILL_MODE_UPPER, OP_N, DIAG_NON_UNIT, n, sides + 1, 1, a, m, b, m);

        double[] found = new double[n];
        routines.deviceToHost(device, trial, found, false);
        return isInRange(b, m * sides) ? relativeError(known, found) : Double.NaN;
    }

    void writeSolution(Pointer cells) {
        transpose(sides, n, b, m, devicePointer(cells));
    }

    /** Whether the sum of the squares neither overflows nor vanishes. */
    private boolean isInRange(DevicePointer values, int count) {
        double squares = routines.cublasdot(device, count, values, 1, values, 1);
        return squares > 0 && Double.isFinite(squares);
    }

    private static double relativeError(double[] expected, double[] actual) {
        double error = 0;
        double norm = 0;
        for (int i = 0; i < expected.length; i++) {
            error += (actual[i] - expected[i]) * (actual[i] - expected[i]);
            norm += expected[i] * expected[i];
        }
        return Math.sqrt(error / norm);
    }

    /** Writes a row-major matrix whose rows lie {@code stride} apart as a packed column-major one. */
    private void transpose(int rows, int columns, DevicePointer from, int stride, DevicePointer to) {
        routines.cublasgeam(device, OP_T, OP_N, rows, columns, 1, from, stride, 0, null, rows, to, rows);
    }
}
