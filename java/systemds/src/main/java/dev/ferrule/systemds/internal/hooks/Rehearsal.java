package dev.ferrule.systemds.internal.hooks;

import static dev.ferrule.CudaSupportFunctions.FILL_MODE_LOWER;
import static dev.ferrule.CudaSupportFunctions.OP_N;
import static dev.ferrule.CudaSupportFunctions.OP_T;
import static dev.ferrule.CudaSupportFunctions.SIDE_LEFT;
import static dev.ferrule.jcuda.internal.Pointers.devicePointer;

import dev.ferrule.CsrPointers;
import dev.ferrule.Device;
import dev.ferrule.DevicePointer;
import dev.ferrule.Precision;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;
import jcuda.jcublas.JCublas2;
import jcuda.jcublas.cublasHandle;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaMemcpyKind;
import org.apache.sysds.runtime.matrix.data.CudaSupportFunctions;

/** The calls that SystemDS will make, on a few zeros of our own. None of them shows in SystemDS's statistics. */
final class Rehearsal implements AutoCloseable {
    static final int SIDE = 128;

    private static final long BYTES = (long) SIDE * SIDE * Double.BYTES;

    final Pointer a = new Pointer();
    final Pointer b = new Pointer();
    final Pointer c = new Pointer();
    final Pointer one;
    final Pointer zero;
    final boolean isSingle;

    private final dev.ferrule.CudaSupportFunctions routines;
    private final CudaSupportFunctions support;

    /** Works on the calling thread's device. */
    Rehearsal(Precision precision) {
        isSingle = precision == Precision.SINGLE;
        routines = dev.ferrule.CudaSupportFunctions.of(precision);
        support = new SupportFunctions(isSingle);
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

    void launch(CUmodule module) {
        CUfunction kernel = new CUfunction();
        StandIns.getFunction(kernel, module, isSingle ? "matrix_scalar_op_f" : "matrix_scalar_op_d");
        WarmUp.repeat(() -> {
            JCuda.cudaMemset(a, 0, SIDE);
            JCuda.cudaMemcpy(b, a, SIDE, cudaMemcpyKind.cudaMemcpyDeviceToDevice);
            JCudaDriver.cuLaunchKernel(kernel, 1, 1, 1, SIDE, 1, 1, 0, null,
                Pointer.to(Pointer.to(a), Pointer.to(new double[1]), Pointer.to(c), Pointer.to(new int[] {SIDE}),
                    Pointer.to(new int[1]), Pointer.to(new int[1])), null);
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

    void repeatDense() {
        cublasHandle handle = new cublasHandle();
        JCublas2.cublasCreate(handle);
        WarmUp.repeat(() -> {
            support.cublasgemm(handle, OP_N, OP_N, 8, 8, 8, one, a, 8, b, 8, zero, c, 8);
            support.cublasaxpy(handle, SIDE, one, a, 1, c, 1);
        });
        JCublas2.cublasDestroy(handle);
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

    @Override
    public void close() {
        for (Pointer buffer : new Pointer[] {a, b, c}) {
            JCuda.cudaFree(buffer);
        }
    }
}
