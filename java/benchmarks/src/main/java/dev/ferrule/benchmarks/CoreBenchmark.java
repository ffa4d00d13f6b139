package dev.ferrule.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Times one bridge, and prints a name and a value on each line for {@code benchmarks/core_report.py}.
 *
 * @param <P> the bridge's type of device pointer
 */
final class CoreBenchmark<P> {
    private static final int LARGEST_TRANSFER = 1 << 27;

    private final Bridge<P> bridge;
    private final Timer transferTimer;
    private final Timer routineTimer;
    private final List<P> held = new ArrayList<>();

    CoreBenchmark(Bridge<P> bridge) {
        this.bridge = bridge;
        transferTimer = new Timer(bridge::synchronize, 0.005, 0.002, 7);
        routineTimer = new Timer(bridge::synchronize, 0.3, 0.01, 15);
    }

    static void report(String name, Object value) {
        System.out.println(name + "\t" + value);
    }

    void run(String[] groups) {
        for (String group : groups) {
            switch (group) {
                case "transfers" -> transfers();
                case "calls" -> calls();
                case "sparse" -> sparse();
                case "gemm" -> gemm();
                default -> throw new IllegalArgumentException("unknown group " + group);
            }
            held.forEach(bridge::free);
            held.clear();
        }
        reportLibraries();
    }

    private void transfers() {
        P device = allocate((long) LARGEST_TRANSFER * Double.BYTES);
        double[] one = Inputs.doubles(1);
        new Timer(bridge::synchronize, 0.25, 0.01, 1).seconds(() -> {
            bridge.upload(one, device);
            bridge.download(device, one);
        });
        upAndDown(one, device);
        for (int length = 2; length < LARGEST_TRANSFER; length *= 4) {
            upAndDown(Inputs.doubles(length), device);
        }
        double[] largest = Inputs.doubles(LARGEST_TRANSFER);
        upAndDown(largest, device);
        bridge.measureOwnTransfers(transferTimer, largest, device);
    }

    private void upAndDown(double[] host, P device) {
        long bytes = (long) host.length * Double.BYTES;
        report("up " + bytes, transferTimer.seconds(() -> bridge.upload(host, device)));
        report("down " + bytes, transferTimer.seconds(() -> bridge.download(device, host)));
    }

    private void calls() {
        double[] values = Inputs.doubles(1024);
        P a = upload(values);
        P b = upload(values);
        P c = upload(values);
        report("daxpy 1024", routineTimer.seconds(bridge.daxpy(1024, a, c)));
        report("dgemm 32", routineTimer.seconds(bridge.dgemm(32, a, b, c)));
    }

    private void sparse() {
        for (int n : new int[] {10_000, 1_000_000}) {
            int nnz = n * Inputs.ENTRIES_PER_ROW;
            Runnable product = bridge.csrmv(n, nnz, upload(Inputs.doubles(nnz)), upload(Inputs.rowPointers(n)),
                upload(Inputs.columnIndices(n)), upload(Inputs.doubles(n)), upload(Inputs.doubles(n)));
            report("csrmv " + nnz, routineTimer.seconds(product));
        }
    }

    private void gemm() {
        int n = 8192;
        double[] doubles = Inputs.doubles(n * n);
        P a = upload(doubles);
        P b = upload(doubles);
        P c = allocate((long) n * n * Double.BYTES);
        report("dgemm " + n, routineTimer.seconds(bridge.dgemm(n, a, b, c)));
        float[] floats = Inputs.floats(n * n);
        bridge.upload(floats, a);
        bridge.upload(floats, b);
        report("sgemm " + n, routineTimer.seconds(bridge.sgemm(n, a, b, c)));
    }

    private P allocate(long bytes) {
        P pointer = bridge.allocate(bytes);
        held.add(pointer);
        return pointer;
    }

    private P upload(double[] values) {
        P pointer = allocate((long) values.length * Double.BYTES);
        bridge.upload(values, pointer);
        return pointer;
    }

    private P upload(int[] values) {
        P pointer = allocate((long) values.length * Integer.BYTES);
        bridge.upload(values, pointer);
        return pointer;
    }

    /** Shows which files this process really mapped, since a comparison across versions would mislead. */
    private static void reportLibraries() {
        try (Stream<String> maps = Files.lines(Path.of("/proc/self/maps"))) {
            List<String> files = maps.filter(line -> line.matches(".*/libcu(blas|sparse)\\.so.*"))
                .map(line -> line.substring(line.indexOf('/'))).distinct().sorted().toList();
            if (!files.isEmpty()) {
                report("libraries", String.join(", ", files));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
