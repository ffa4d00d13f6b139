package dev.ferrule.benchmarks;

import static dev.ferrule.benchmarks.Load.milliseconds;
import static dev.ferrule.benchmarks.Load.report;

import dev.ferrule.Backend;
import dev.ferrule.DenseMatrix;
import dev.ferrule.Device;
import dev.ferrule.DevicePointer;
import dev.ferrule.Precision;
import dev.ferrule.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Ferrule's own API on a machine that other streams and threads are using. */
public final class BusyDevices {
    private final Device neighbour;
    private final Device own;
    private final DenseMatrix factor;
    private final DenseMatrix product;
    private final DevicePointer neighbours;
    private final DevicePointer mine;

    private BusyDevices(Device neighbour, Device own, DevicePointer neighbours, DevicePointer mine) {
        this.neighbour = neighbour;
        this.own = own;
        this.neighbours = neighbours;
        this.mine = mine;
        int order = own.backend() == Backend.CUDA ? 8192 : 64;
        factor = DenseMatrix.filled(neighbour, Precision.DOUBLE, order, order, 1);
        product = factor.times(factor);
        neighbour.synchronize();
    }

    public static void main(String[] arguments) throws InterruptedException {
        Scope scope = Scope.open();
        try (Device neighbour = Device.open(); Device own = Device.open();
                DevicePointer neighbours = neighbour.allocate(4 << 20); DevicePointer mine = own.allocate(4 << 20);
                scope) {
            BusyDevices cases = new BusyDevices(neighbour, own, neighbours, mine);
            cases.besideQueuedWork();
            cases.besideTraining();
        }
        scaling("plus into a matrix", a -> () -> a.plus(1, a));
        scaling("new result and close", a -> () -> a.plus(1).close());
        scaling("allocate and close", a -> () -> a.device().allocate(4096).close());
    }

    private void multiply(int times) {
        for (int time = 0; time < times; time++) {
            factor.times(factor, product);
        }
    }

    private void besideQueuedWork() {
        float[] large = new float[1 << 20];
        float[] small = new float[1 << 15];
        // The first round pins the memory that the second needs.
        for (int round = 0; round < 2; round++) {
            long start = System.nanoTime();
            multiply(20);
            Stream.of(small, small, small, small, large, large).forEach(batch -> neighbour.upload(batch, neighbours));
            double[] times = {milliseconds(() -> own.download(mine, new float[1])),
                milliseconds(() -> own.download(mine, large)),
                milliseconds(() -> own.download(factor.pointer(), new float[1]))};
            neighbour.synchronize();
            if (round > 0) {
                report("beside %.0f ms of work: 4 bytes down %.3f ms, 4 MiB down %.3f, a read of its input %.3f",
                    (System.nanoTime() - start) * 1e-6, times[0], times[1], times[2]);
            }
        }
    }

    private void besideTraining() throws InterruptedException {
        float[] request = new float[1 << 15];
        for (int batchBytes : new int[] {0, 4 << 20}) {
            float[] batch = new float[batchBytes / Float.BYTES];
            Load training = new Load(List.of(() -> {
                for (int step = 0; step < 3; step++) {
                    neighbour.upload(batch, neighbours);
                    multiply(3);
                }
                neighbour.synchronize();
            }));
            double[] times = Load.sample(700, () -> {
                own.upload(request, mine);
                own.download(mine, request);
            });
            report("a request beside a loop that uploads %d bytes a step: %s", batchBytes, Load.summary(times));
            training.stop();
        }
    }

    /** Each thread has a device and a small matrix of its own. */
    private static void scaling(String name, Function<DenseMatrix, Runnable> work) throws InterruptedException {
        List<Double> rates = new ArrayList<>();
        for (int threads : new int[] {1, 16}) {
            List<DenseMatrix> matrices = Stream.generate(Device::open)
                .map(device -> DenseMatrix.filled(device, Precision.DOUBLE, 32, 32, 1)).limit(threads).toList();
            List<Runnable> works = matrices.stream().map(work).toList();
            // By 2^26 cells an expression has waited for its kernel to be compiled.
            for (int round = 0; round < 70_000; round++) {
                works.get(0).run();
            }
            Load load = new Load(works);
            Thread.sleep(150);
            rates.add(load.roundsASecond(200));
            load.stop();
            matrices.forEach(DenseMatrix::close);
            matrices.forEach(matrix -> matrix.device().close());
        }
        report("%s: %.0f a second on one thread, %.0f on 16, %.2fx", name, rates.get(0), rates.get(1),
            rates.get(1) / rates.get(0));
    }
}
