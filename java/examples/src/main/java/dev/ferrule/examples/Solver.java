package dev.ferrule.examples;

import static dev.ferrule.CudaSupportFunctions.DIAG_NON_UNIT;
import static dev.ferrule.CudaSupportFunctions.FILL_MODE_UPPER;
import static dev.ferrule.CudaSupportFunctions.OP_N;
import static dev.ferrule.CudaSupportFunctions.OP_T;
import static dev.ferrule.CudaSupportFunctions.SIDE_LEFT;
import static dev.ferrule.examples.Problem.LAMBDA;

import dev.ferrule.CsrPointers;
import dev.ferrule.CudaSupportFunctions;
import dev.ferrule.Device;
import dev.ferrule.DevicePointer;
import dev.ferrule.Precision;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Solves a {@link Problem} on a device, in one precision. Closing it frees all the memory that it took. */
final class Solver implements AutoCloseable {
    private static final int MAX_ITERATIONS = 10_000;

    private final Device device;
    private final CudaSupportFunctions math;
    private final Problem problem;
    private final int m;
    private final int n;
    private final List<DevicePointer> allocations = new ArrayList<>();

    record Solution(String method, double[] x) {
    }

    Solver(Device device, Precision precision, Problem problem) {
        this.device = device;
        this.problem = problem;
        math = CudaSupportFunctions.of(precision);
        m = problem.rows;
        n = problem.columns;
    }

    /** Conjugate gradients on the normal equations, without forming A'A. */
    Solution conjugateGradients(double tolerance) {
        CsrPointers a = uploadMatrix();
        DevicePointer misfit = upload(problem.b);
        DevicePointer x = zeros(n);
        DevicePointer gradient = zeros(n);
        DevicePointer direction = zeros(n);
        DevicePointer image = zeros(m);

        math.cusparsecsrmv(device, OP_T, 1, a, misfit, 0, gradient);
        double current = squaredNorm(n, gradient);
        double previous = current;
        double goal = tolerance * tolerance * current;
        int iterations = 0;
        for (; current > goal && iterations < MAX_ITERATIONS; iterations++) {
            math.cublasgeam(device, OP_N, OP_N, n, 1, 1, gradient, n, current / previous, direction, n, direction, n);
            math.cusparsecsrmv(device, OP_N, 1, a, direction, 0, image);
            double step = current / (squaredNorm(m, image) + LAMBDA * squaredNorm(n, direction));
            math.cublasaxpy(device, n, step, direction, 1, x, 1);
            math.cublasaxpy(device, m, -step, image, 1, misfit, 1);
            math.cusparsecsrmv(device, OP_T, 1, a, misfit, 0, gradient);
            math.cublasaxpy(device, n, -LAMBDA, x, 1, gradient, 1);
            previous = current;
            current = squaredNorm(n, gradient);
        }
        return new Solution("CG, " + iterations + " iterations", download(x));
    }

    /** QR of the dense matrix [A; sqrt(LAMBDA) I], with [b; 0] on the right. */
    Solution qr() {
        int height = m + n;
        DevicePointer stacked = zeros((long) height * n);
        math.cusparsecsr2dense(device, uploadMatrix(), stacked, height);
        double[] diagonal = new double[n];
        Arrays.fill(diagonal, Math.sqrt(LAMBDA));
        DevicePointer belowA = stacked.withByteOffset((long) m * math.precision().bytes());
        math.cublasaxpy(device, n, 1, upload(diagonal), 1, belowA, height + 1);

        DevicePointer right = upload(Arrays.copyOf(problem.b, height));
        DevicePointer tau = zeros(n);
        math.cusolverDngeqrf(device, height, n, stacked, height, tau, null, 0);
        math.cusolverDnormqr(device, SIDE_LEFT, OP_T, height, 1, n, stacked, height, tau, right, height);
        math.cublastrsm(device, SIDE_LEFT, FILL_MODE_UPPER, OP_N, DIAG_NON_UNIT, n, 1, 1, stacked, height, right,
            height);
        return new Solution("QR", download(right));
    }

    @Override
    public void close() {
        allocations.forEach(DevicePointer::close);
    }

    private double squaredNorm(int length, DevicePointer vector) {
        return math.cublasdot(device, length, vector, 1, vector, 1);
    }

    private CsrPointers uploadMatrix() {
        return CsrPointers.of(m, n, problem.values.length, upload(problem.values), upload(problem.rowPointers),
            upload(problem.columnIndices));
    }

    private DevicePointer upload(double[] values) {
        DevicePointer pointer = allocate((long) values.length * math.precision().bytes());
        math.hostToDevice(device, values, pointer);
        return pointer;
    }

    private DevicePointer upload(int[] indices) {
        DevicePointer pointer = allocate((long) indices.length * Integer.BYTES);
        device.upload(indices, pointer);
        return pointer;
    }

    private DevicePointer zeros(long length) {
        DevicePointer pointer = allocate(length * math.precision().bytes());
        device.clear(pointer, pointer.bytes());
        return pointer;
    }

    private DevicePointer allocate(long bytes) {
        DevicePointer pointer = device.allocate(bytes);
        allocations.add(pointer);
        return pointer;
    }

    private double[] download(DevicePointer solution) {
        double[] x = new double[n];
        math.deviceToHost(device, solution, x, false);
        return x;
    }
}
