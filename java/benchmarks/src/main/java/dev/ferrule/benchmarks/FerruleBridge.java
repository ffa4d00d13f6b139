package dev.ferrule.benchmarks;

import static dev.ferrule.CudaSupportFunctions.OP_N;
import static dev.ferrule.benchmarks.CoreBenchmark.report;

import dev.ferrule.Conversion;
import dev.ferrule.CsrPointers;
import dev.ferrule.CudaSupportFunctions;
import dev.ferrule.Device;
import dev.ferrule.DevicePointer;
import dev.ferrule.Precision;
import java.util.Locale;

/** The core benchmark through Ferrule's public API. */
final class FerruleBridge implements Bridge<DevicePointer> {
    private static final CudaSupportFunctions DOUBLES = CudaSupportFunctions.of(Precision.DOUBLE);
    private static final CudaSupportFunctions FLOATS = CudaSupportFunctions.of(Precision.SINGLE);

    private final Device device;

    private FerruleBridge(Device device) {
        this.device = device;
    }

    public static void main(String[] groups) {
        try (Device device = Device.open()) {
            report("device", device.name() + " (" + device.backend() + " back end)");
            new CoreBenchmark<>(new FerruleBridge(device)).run(groups);
        }
    }

    @Override
    public DevicePointer allocate(long bytes) {
        return device.allocate(bytes);
    }

    @Override
    public void free(DevicePointer pointer) {
        pointer.close();
    }

    @Override
    public void synchronize() {
        device.synchronize();
    }

    @Override
    public void upload(double[] source, DevicePointer destination) {
        DOUBLES.hostToDevice(device, source, destination);
    }

    @Override
    public void upload(float[] source, DevicePointer destination) {
        device.upload(source, destination);
    }

    @Override
    public void upload(int[] source, DevicePointer destination) {
        device.upload(source, destination);
    }

    @Override
    public void download(DevicePointer source, double[] destination) {
        DOUBLES.deviceToHost(device, source, destination, false);
    }

    @Override
    public Runnable daxpy(int n, DevicePointer x, DevicePointer y) {
        return () -> DOUBLES.cublasaxpy(device, n, 1, x, 1, y, 1);
    }

    @Override
    public Runnable dgemm(int n, DevicePointer a, DevicePointer b, DevicePointer c) {
        return () -> DOUBLES.cublasgemm(device, OP_N, OP_N, n, n, n, 1, a, n, b, n, 0, c, n);
    }

    @Override
    public Runnable sgemm(int n, DevicePointer a, DevicePointer b, DevicePointer c) {
        return () -> FLOATS.cublasgemm(device, OP_N, OP_N, n, n, n, 1, a, n, b, n, 0, c, n);
    }

    @Override
    public Runnable csrmv(int n, int nnz, DevicePointer values, DevicePointer rowPointers,
            DevicePointer columnIndices, DevicePointer x, DevicePointer y) {
        CsrPointers a = CsrPointers.of(n, n, nnz, values, rowPointers, columnIndices);
        return () -> DOUBLES.cusparsecsrmv(device, OP_N, 1, a, x, 0, y);
    }

    @Override
    public void measureOwnTransfers(Timer timer, double[] host, DevicePointer pointer) {
        long pinned = device.memory().pinnedBytes();
        for (Conversion place : Conversion.values()) {
            CudaSupportFunctions floats = FLOATS.withConversion(place);
            String name = "single " + place.name().toLowerCase(Locale.ROOT);
            report(name + " up", timer.seconds(() -> floats.hostToDevice(device, host, pointer)));
            report(name + " down", timer.seconds(() -> floats.deviceToHost(device, pointer, host, false)));
            pinned = Math.max(pinned, device.memory().pinnedBytes());
        }
        report("pinned bytes", pinned);
    }
}
