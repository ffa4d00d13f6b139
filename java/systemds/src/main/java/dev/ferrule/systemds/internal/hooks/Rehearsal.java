package dev.ferrule.systemds.internal.hooks;

import static dev.ferrule.CudaSupportFunctions.FILL_MODE_LOWER;
import static dev.ferrule.CudaSupportFunctions.OP_N;
import static dev.ferrule.CudaSupportFunctions.OP_T;
import static dev.ferrule.CudaSupportFunctions.SIDE_LEFT;
import static dev.ferrule.jcuda.internal.Pointers.devicePointer;

import dev.ferrule.Backend;
import dev.ferrule.CsrPointers;
import dev.ferrule.CudaSupportFunctions;
import dev.ferrule.DenseMatrix;
import dev.ferrule.Device;
import dev.ferrule.DevicePointer;
import dev.ferrule.IndexMatrix;
import dev.ferrule.Per;
import dev.ferrule.Precision;
import dev.ferrule.Scope;
import dev.ferrule.SparseMatrix;
import dev.ferrule.systemds.internal.instructions.JavaRandom;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.runtime.JCuda;

/** The calls that SystemDS will make, on a few zeros of our own. None of them shows in SystemDS's statistics. */
final class Rehearsal implements AutoCloseable {
    static final int SIDE = 128;

    private static final int FEW = 8;
    private static final long BYTES = (long) SIDE * SIDE * Double.BYTES;

    final Pointer a = new Pointer();
    final Pointer b = new Pointer();
    final Pointer c = new Pointer();
    final Pointer one;
    final Pointer zero;
    final boolean isSingle;

    private final CudaSupportFunctions routines;

    /** Works on the calling thread's device. */
    Rehearsal(Precision precision) {
        isSingle = precision == Precision.SINGLE;
        routines = CudaSupportFunctions.of(precision);
        one = isSingle ? Pointer.to(new float[] {1}) : Pointer.to(new double[] {1});
        zero = isSingle ? Pointer.to(new float[1]) : Pointer.to(new double[1]);
        for (Pointer buffer : new Pointer[] {a, b, c}) {
            JCuda.cudaMalloc(buffer, BYTES);
            JCuda.cudaMemset(buffer, 0, BYTES);
        }
    }

    void transfer(Device device) {
        double[] values = new double[1 << 20];
        try (DevicePointer cells = device.allocate((long) values.length * Double.BYTES)) {
            routines.hostToDevice(device, values, cells);
            routines.deviceToHost(device, cells, values, false);
        }
    }

    /** The loops on the host that go with transfers. */
    static void repeatPacking() {
        Runnable packing = HostCsr.rehearsal();
        double[] cells = IntStream.range(0, SIDE).mapToDouble(i -> i % 8).toArray();
        Ranges.forEach(0, true, (first, end) -> Downloads.count(cells, first, end));
        // A busy compiler asks for several times as many rounds, and these are cheap.
        for (int i = 0; i < 8; i++) {
            WarmUp.repeat(() -> {
                packing.run();
                Downloads.count(cells, 0, cells.length);
            });
        }
    }

    /** On a new machine, the driver compiles each file of kernels at its first use. */
    void loadCells(Device device) {
        Scope.run(() -> {
            DenseMatrix x = matrix(device);
            x.lazy().exp().plus(x).evaluate().sum(Per.ROW).sum(Per.COLUMN).max();
            x.setBlock(0, 1, x.columnRange(0, 1));
        });
    }

    /** Gets the JVM to compile what each instruction calls. On the host back end that would only be in the way. */
    void repeatCells(int ordinal) {
        Device device = Gpus.of(ordinal);
        if (device.backend() == Backend.CUDA) {
            WarmUp.repeat(() -> Scope.run(() -> {
                DenseMatrix in = DenseMatrix.over(device, routines.precision(), SIDE, 2, devicePointer(a));
                DenseMatrix out = DenseMatrix.over(device, routines.precision(), SIDE, 2, devicePointer(c));
                in.lazy().plus(out.block(0, SIDE, 0, 2)).into(out);
            }));
        }
    }

    void repeatProducts(int ordinal) {
        Device device = Gpus.of(ordinal);
        if (device.backend() == Backend.CUDA && Gpus.inUse().isEmpty()) {
            Scope.run(() -> {
                DenseMatrix in = DenseMatrix.over(device, routines.precision(), FEW, FEW, devicePointer(a));
                DenseMatrix out = DenseMatrix.over(device, routines.precision(), FEW, FEW, devicePointer(c));
                WarmUp.repeat(() -> in.t().times(in, out));
            });
        }
    }

    void loadRandom(int ordinal) {
        if (Gpus.of(ordinal).backend() == Backend.CUDA && !isSingle) {
            JavaRandom.kernel(ordinal);
        }
    }

    void loadChain(Device device) {
        Scope.run(() -> matrix(device).gramTimes(matrix(device).columnRange(0, 1)));
    }

    void loadPatterns(Device device) {
        Scope.run(() -> {
            DenseMatrix column = matrix(device).columnRange(0, 1);
            IndexMatrix places = column.argSort(Per.COLUMN);
            SparseMatrix x = SparseMatrix.ofTriples(SIDE, SIDE, places, places, column).dropZeros();
            x.plus(x).max(Per.ROW);
            x.columnSums();
            column.takeRows(x.rowIndices()).nonzeroIndices();
        });
    }

    void loadDense(Device device) {
        DevicePointer in = devicePointer(a);
        DevicePointer out = devicePointer(c);
        for (int op : new int[] {OP_N, OP_T}) {
            routines.cublasgemm(device, op, OP_N, SIDE, SIDE, SIDE, 1, in, SIDE, in, SIDE, 0, out, SIDE);
            routines.cublasgeam(device, op, op, SIDE, SIDE, 1, in, SIDE, 1, in, SIDE, out, SIDE);
            routines.cublasgemv(device, op, SIDE, SIDE, 1, in, SIDE, in, 1, 0, out, 1);
        }
        routines.cublasgemm(device, OP_N, OP_T, SIDE, SIDE, SIDE, 1, in, SIDE, in, SIDE, 0, out, SIDE);
        routines.cublassyrk(device, FILL_MODE_LOWER, OP_N, SIDE, SIDE, 1, in, SIDE, 0, out, SIDE);
        routines.cublasaxpy(device, SIDE, 1, in, 1, out, 1);
        routines.cublasdot(device, SIDE, in, 1, in, 1);
    }

    void loadSolver(Device device) {
        routines.cusolverDngeqrf(device, SIDE, SIDE, devicePointer(a), SIDE, devicePointer(b), null, 0);
        routines.cusolverDnormqr(device, SIDE_LEFT, OP_T, SIDE, 1, SIDE, devicePointer(a), SIDE, devicePointer(b),
            devicePointer(c), SIDE);
    }

    void loadSparse(Device device) {
        // 0, 1, 2 and so on are both the row pointers and the columns of a diagonal matrix.
        device.upload(IntStream.rangeClosed(0, SIDE).toArray(), devicePointer(b));
        CsrPointers diagonal = CsrPointers.of(SIDE, SIDE, SIDE, devicePointer(a), devicePointer(b), devicePointer(b));
        routines.cusparsecsrmv(device, OP_N, 1, diagonal, devicePointer(a), 0, devicePointer(c));
    }

    private DenseMatrix matrix(Device device) {
        return DenseMatrix.filled(device, routines.precision(), SIDE, SIDE, 1);
    }

    @Override
    public void close() {
        for (Pointer buffer : new Pointer[] {a, b, c}) {
            JCuda.cudaFree(buffer);
        }
    }
}
