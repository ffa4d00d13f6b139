package dev.ferrule;

import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDefault;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.jcublas.JCublas2;
import jcuda.jcublas.cublasHandle;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.Test;

/** Sixteen threads allocate, compute, transfer and close under forced collections, and close what others use. */
class StormTest extends Abuse {
    private static final CudaSupportFunctions MATH = CudaSupportFunctions.of(Precision.SINGLE);
    private static final int ROUNDS = 120;
    private static final int LARGE = 1_200_000;

    /** A vector on a stream of its own, with ways to double it into an array and to end either of the two. */
    private record Shared(double[] values, Supplier<double[]> doubled, List<Runnable> closers) {
        static Shared ofPointer(double[] values) {
            Device device = Device.open();
            long bytes = (long) Float.BYTES * values.length;
            DevicePointer x = device.allocate(bytes);
            MATH.hostToDevice(device, values, x);
            return new Shared(values, () -> {
                try (Device own = Device.open(); DevicePointer y = device.allocate(bytes)) {
                    double[] result = new double[values.length];
                    device.copy(x, y, bytes);
                    MATH.cublasaxpy(device, values.length, 1, x, 1, y, 1);
                    MATH.deviceToHost(own, y, result, false);
                    return result;
                }
            }, List.of(x::close, device::close));
        }

        static Shared ofMatrix(double[] values) {
            Device device = Device.open();
            DenseMatrix x = DenseMatrix.of(device, Precision.DOUBLE, values.length, 1, values);
            SparseMatrix unit = SparseMatrix.identity(device, Precision.DOUBLE, values.length);
            return new Shared(values, () -> {
                try (SparseMatrix two = unit.plus(unit); DenseMatrix y = two.times(x)) {
                    return y.toArray();
                }
            }, List.of(x::close, unit::close, device::close));
        }

        static Shared ofJCuda(double[] values) {
            long bytes = (long) Double.BYTES * values.length;
            Pointer x = new Pointer();
            cudaStream_t stream = new cudaStream_t();
            cublasHandle blas = new cublasHandle();
            JCuda.cudaStreamCreate(stream);
            JCublas2.cublasCreate(blas);
            JCublas2.cublasSetStream(blas, stream);
            JCuda.cudaMalloc(x, bytes);
            JCuda.cudaMemcpyAsync(x, Pointer.to(values.clone()), bytes, cudaMemcpyDefault, stream);
            return new Shared(values, () -> {
                double[] result = new double[values.length];
                Pointer y = new Pointer();
                JCuda.cudaMalloc(y, bytes);
                try {
                    JCuda.cudaMemcpyAsync(y, x, bytes, cudaMemcpyDefault, stream);
                    JCublas2.cublasDaxpy(blas, values.length, Pointer.to(new double[] {1}), x, 1, y, 1);
                    JCuda.cudaMemcpy(Pointer.to(result), y, bytes, cudaMemcpyDefault);
                    return result;
                } finally {
                    JCuda.cudaFree(y);
                }
            }, List.of(() -> JCuda.cudaFree(x), () -> JCuda.cudaStreamDestroy(stream),
                () -> JCublas2.cublasDestroy(blas)));
        }

        static Shared of(SplittableRandom random, int kind) {
            double[] values = new double[random.nextInt(40) == 0 ? LARGE : random.nextInt(1, 5000)];
            int first = random.nextInt(1000);
            Arrays.setAll(values, i -> first + i % 1000);
            return kind == 0 ? ofPointer(values) : kind == 1 ? ofMatrix(values) : ofJCuda(values);
        }

        void check() {
            assertArrayEquals(Arrays.stream(values).map(value -> 2 * value).toArray(), doubled.get());
        }

        void close(int first) {
            IntStream.range(first, first + closers.size()).forEach(i -> closers.get(i % closers.size()).run());
        }
    }

    @Test
    void resultsAreRightAndNothingIsLeft() {
        AtomicReferenceArray<Shared> slots = new AtomicReferenceArray<>(3);
        IntStream.range(0, slots.length()).forEach(kind -> slots.set(kind, Shared.of(new SplittableRandom(1), kind)));
        LongAdder results = new LongAdder();
        LongAdder refusals = new LongAdder();
        LongAdder collections = new LongAdder();
        ScheduledExecutorService collector = Executors.newSingleThreadScheduledExecutor();
        collector.scheduleWithFixedDelay(() -> {
            System.gc();
            collections.increment();
        }, 0, 50, TimeUnit.MILLISECONDS);
        try {
            onThreads(THREADS, id -> {
                SplittableRandom random = new SplittableRandom(id);
                for (int round = 0; round < ROUNDS; round++) {
                    int kind = random.nextInt(slots.length());
                    if (random.nextInt(6) == 0) {
                        Shared fresh = Shared.of(random, kind);
                        fresh.check();
                        slots.getAndSet(kind, fresh).close(round);
                        results.increment();
                        continue;
                    }
                    Shared shared = slots.get(kind);
                    try {
                        shared.check();
                        results.increment();
                    } catch (ClosedException | CudaException e) {
                        boolean isOfClosing = e.getMessage().matches(".*(closed|freed|destroyed).*");
                        assertTrue(isOfClosing && slots.get(kind) != shared, e::toString);
                        refusals.increment();
                    }
                }
            });
        } finally {
            collector.shutdown();
        }
        IntStream.range(0, slots.length()).forEach(kind -> slots.get(kind).close(0));
        System.out.printf("storm: %s right results, %s uses that lost to a close, %s collections%n", results, refusals,
            collections);
        assertTrue(results.sum() > THREADS * ROUNDS / 8 && refusals.sum() > 0, results + " and " + refusals);
        assertEquals(0, liveBytes());
    }

    /** Field report 13. LeakTest has the same without {@code close()}. */
    @Test
    void largeMatricesInALoopTakeNoMoreMemoryThanOne() {
        try (Device device = Device.open()) {
            long live = device.memory().liveBytes();
            // Together they are more than the memory limit.
            for (int i = 0; i < 20; i++) {
                try (DenseMatrix matrix = DenseMatrix.filled(device, Precision.DOUBLE, 3000, 3000, i)) {
                    assertEquals(i, matrix.get(2999, 2999));
                    assertEquals(live + 3000 * 3000 * Double.BYTES, device.memory().liveBytes());
                }
            }
        }
    }
}
