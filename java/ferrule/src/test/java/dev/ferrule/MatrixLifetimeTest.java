package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Scopes, reuse of memory, streams and threads. */
@Timeout(120)
class MatrixLifetimeTest extends MatrixFixture {
    private static void inThreads(int count, IntConsumer body) {
        IntStream.range(0, count)
            .mapToObj(id -> CompletableFuture.runAsync(() -> body.accept(id), task -> new Thread(task).start()))
            .toList().forEach(CompletableFuture::join);
    }

    private long live() {
        return device.memory().liveBytes();
    }

    @Test
    void aScopeFreesAllButWhatItKeeps() {
        DenseMatrix outside = DenseMatrix.filled(device, precision, 8, 8, 1);
        long before = live();
        DenseMatrix kept;
        try (Scope outer = Scope.open()) {
            DenseMatrix temporary;
            try (Scope inner = Scope.open()) {
                temporary = outside.plus(1);
                kept = inner.keep(temporary.times(3));
                inner.keep(outside);
            }
            assertThrows(ClosedException.class, temporary::sum);
            assertEquals(6 * 64, kept.sum());
            assertEquals(before + 64L * width, live());
            outer.keep(outside);
        }
        assertThrows(ClosedException.class, kept::sum);
        assertEquals(64, outside.sum());
        assertEquals(before, live());
    }

    @Test
    void aScopeIsClosedByAnExceptionAndByItsOuterScope() {
        long before = live();
        assertThrows(IllegalStateException.class, () -> Scope.run(() -> {
            Scope.open();
            SparseMatrix.identity(device, precision, 9).toBool();
            throw new IllegalStateException();
        }));
        assertEquals(before, live());
    }

    @Test
    void aScopeBelongsToItsThread() {
        DenseMatrix[] made = new DenseMatrix[1];
        Scope scope = Scope.open();
        try (scope) {
            inThreads(1, id -> made[0] = DenseMatrix.identity(device, precision, 3));
            assertInstanceOf(InvalidArgumentException.class,
                assertThrows(CompletionException.class, () -> inThreads(1, id -> scope.close())).getCause());
        }
        try (DenseMatrix survivor = made[0]) {
            assertEquals(3, survivor.sum());
            assertThrows(ClosedException.class, () -> scope.keep(survivor));
        }
    }

    @Test
    void aSparseMatrixGrowsOnceAndThenKeepsItsMemory() {
        Matrix values = Matrix.of(40, 50, (i, j) -> j <= i ? 1 : 0);
        SparseMatrix data = sparse(values);
        SparseMatrix batch = SparseMatrix.zeros(device, precision, 10, 50);
        data.rowRange(30, 40, batch);
        long grown = live();
        for (int from = 0; from <= 30; from += 10) {
            int first = from;
            assertHolds(Matrix.of(10, 50, (i, j) -> values.at(first + i, j)), data.rowRange(from, from + 10, batch));
            assertEquals(grown, live());
        }
    }

    @Test
    void threadsWorkOnTheirOwnStreamsAndShareAMatrix() {
        Matrix weights = randomMatrix(30, 30);
        DenseMatrix shared = dense(weights);
        inThreads(4, id -> {
            try (Device own = Device.open()) {
                for (int step = 1; step <= 20; step++) {
                    double factor = id + step;
                    Scope.run(() -> assertHolds(Matrix.sum(factor, weights, 0, weights),
                        SparseMatrix.identity(own, precision, 30).times(factor).times(shared)));
                }
            }
        });
    }

    @Test
    void closingOrRewritingAMatrixInUseIsSafe() {
        SparseMatrix data = sparse(Matrix.of(60, 40, (i, j) -> j < i ? 1 : 0));
        SparseMatrix batch = data.rowRange(0, 10);
        DenseMatrix ones = DenseMatrix.filled(device, precision, 40, 2, 1);
        inThreads(3, id -> {
            try (Device own = Device.open(); DenseMatrix result = DenseMatrix.zeros(own, precision, 10, 2)) {
                for (int step = 0; step < 200; step++) {
                    try {
                        if (id > 0) {
                            batch.times(ones, result);
                        } else if (step < 190) {
                            data.rowRange(step * 7 % 50, step * 7 % 50 + 10, batch);
                        } else {
                            batch.close();
                        }
                    } catch (ClosedException e) {
                        assertTrue(id > 0, e::toString);
                    }
                }
            }
        });
        assertEquals(2 * data.nnz(), data.times(ones).sum());
    }

    @Test
    void theFreestDeviceIsOneOfThem() {
        try (Device freest = Device.openWithMostFreeMemory()) {
            assertTrue(freest.ordinal() < Device.count());
            assertEquals(2, DenseMatrix.identity(freest, precision, 2).sum());
        }
    }

    @Test
    void aMatrixOnAClosedDeviceCanStillBeReadElsewhereAndClosed() {
        DenseMatrix orphan;
        try (Device brief = Device.open()) {
            orphan = DenseMatrix.filled(brief, precision, 2, 2, 3);
        }
        assertThrows(ClosedException.class, orphan::sum);
        assertEquals(12, orphan.copy(poisoned(2, 2)).sum());
    }
}
