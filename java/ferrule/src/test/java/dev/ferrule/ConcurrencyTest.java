package dev.ferrule;

import static dev.ferrule.CudaSupportFunctions.OP_N;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The time limit is there to turn a deadlock into a failure. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ConcurrencyTest extends SparseFixture {
    private static CompletableFuture<Void> onNewThread(Runnable work) {
        return CompletableFuture.runAsync(work, task -> new Thread(task).start());
    }

    private static void onThreads(int count, IntConsumer work) {
        CompletableFuture.allOf(IntStream.range(0, count).mapToObj(id -> onNewThread(() -> work.accept(id)))
            .toArray(CompletableFuture<?>[]::new)).join();
    }

    @Test
    void eachStepMayRunOnAFreshThread() {
        device.allocate(2L * width).close();
        DevicePointer x = device.allocate(2L * width);
        CsrPointers swap = input(Sparse.of(new Matrix(2, 2, new double[] {0, 1, 1, 0})), 0).csr;
        DevicePointer y = upload(0, 0);
        List.<Runnable>of(
            () -> math.hostToDevice(device, new double[] {3, 4}, x),
            () -> math.cusparsecsrmv(device, OP_N, 1, swap, x, 0, y),
            () -> math.cublasaxpy(device, 2, 10, x, 1, y, 1),
            x::close,
            () -> assertArrayEquals(new double[] {34, 43}, download(y, 2)),
            device::trim).forEach(step -> onNewThread(step).join());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void threadsKeepTheirDataApart(boolean shareTheStream) {
        onThreads(4, id -> {
            try (Device own = Device.open()) {
                Device stream = shareTheStream ? device : own;
                for (int round = 0; round < 12; round++) {
                    int n = round % 4 == 0 ? 1_500_000 + id : 100 + round;
                    Matrix values = Matrix.of(n, 1, (i, j) -> i % 1000 + 1000 * id);
                    try (DevicePointer x = stream.allocate((long) n * width)) {
                        math.hostToDevice(stream, values.values(), x);
                        math.cublasaxpy(stream, n, 1, x, 1, x, 1);
                        double[] doubled = new double[n];
                        math.deviceToHost(stream, x, doubled, false);
                        assertArrayEquals(Matrix.sum(1, values, 1, values).values(), doubled);
                    }
                }
            }
        });
    }

    @Test
    void streamsThatUpdateOneVectorLoseNothing() {
        int n = 10_000;
        DevicePointer ones = upload(Matrix.filled(n, 1, 1).values());
        DevicePointer total = upload(new double[n]);
        onThreads(4, id -> {
            try (Device own = Device.open()) {
                for (int i = 0; i < 100; i++) {
                    math.cublasaxpy(own, n, 1, ones, 1, total, 1);
                }
            }
        });
        assertArrayEquals(Matrix.filled(n, 1, 400).values(), download(total, n));
    }

    @Test
    void twoStreamsUseSharedMemoryInTheOrderOfTheCalls() {
        int n = 512;
        int products = 8;
        DevicePointer ones = upload(Matrix.filled(n, n, 1).values());
        DevicePointer sum = upload(new double[n * n]);
        double[] seen = new double[n * n];
        try (Device second = Device.open()) {
            for (int round = 1; round <= 3; round++) {
                DevicePointer operand = device.allocate(ones.bytes());
                second.copy(ones, operand, ones.bytes());
                for (int i = 0; i < products; i++) {
                    math.cublasgemm(device, OP_N, OP_N, n, n, n, 1, operand, n, ones, n, 1, sum, n);
                }
                // Neither a write to the operand nor a new owner of its memory may overtake the queued products.
                if (round == 2) {
                    second.clear(operand, operand.bytes());
                }
                operand.close();
                try (DevicePointer successor = second.allocate(ones.bytes())) {
                    second.clear(successor, successor.bytes());
                }
                math.deviceToHost(second, sum, seen, false);
                assertArrayEquals(Matrix.filled(n, n, round * products * n).values(), seen);
            }
        }
    }

    @Test
    void freeingUnderARunningThreadEndsItsWorkCleanly() throws InterruptedException {
        DevicePointer x = device.allocate(100_000L * width);
        device.clear(x, x.bytes());
        CountDownLatch running = new CountDownLatch(1);
        CompletableFuture<Void> user = onNewThread(() -> assertThrows(ClosedException.class, () -> {
            while (true) {
                running.countDown();
                assertEquals(0, math.cublasdot(device, 100_000, x, 1, x, 1));
            }
        }));
        running.await();
        x.close();
        upload(Matrix.filled(100_000, 1, 1).values());
        user.join();
    }

    @Test
    void onlyOneOfSeveralFreesSucceeds() {
        DevicePointer pointer = device.allocate(64);
        AtomicInteger refusals = new AtomicInteger();
        onThreads(8, id -> {
            try {
                pointer.close();
            } catch (ClosedException e) {
                refusals.incrementAndGet();
            }
        });
        assertEquals(7, refusals.get());
    }

    @Test
    void transfersSurviveCollections() {
        double[] values = randomMatrix(2_000_000, 1).values();
        DevicePointer pointer = allocate((long) values.length * width);
        CompletableFuture<Void> collector = onNewThread(() -> IntStream.range(0, 5).forEach(i -> System.gc()));
        do {
            math.hostToDevice(device, values.clone(), pointer);
            assertArrayEquals(values, download(pointer, values.length));
        } while (!collector.isDone());
    }
}
