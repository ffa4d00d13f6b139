package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Threads rewrite one matrix while others read it. Each reading must be that of one whole version. */
class RewriteStormTest extends Abuse {
    private static final int ORDER = 96;
    private static final int VERSIONS = 4;
    private static final int ROUNDS = 150;

    private interface Copy<M> {
        void into(M source, M target);
    }

    /** The versions differ in their values, their patterns and their counts of entries. */
    private static DenseMatrix version(Device device, int number) {
        double[] cells = new double[ORDER * ORDER];
        Arrays.setAll(cells, at -> at % (3 * number + 2) == 0 ? number + 1 : 0);
        return DenseMatrix.of(device, Precision.DOUBLE, ORDER, ORDER, cells);
    }

    private static String text(CsrData csr) {
        return Arrays.deepToString(new Object[] {csr.rowPointers(), csr.columnIndices(), csr.values()});
    }

    private static <M extends DeviceMatrix> void race(Function<DenseMatrix, M> convert, Copy<M> copy,
            List<Function<M, Object>> readings) {
        Device device = Device.open();
        try (device) {
            Scope.run(() -> {
                M shared = convert.apply(version(device, 0));
                List<M> versions = IntStream.range(0, VERSIONS).mapToObj(n -> convert.apply(version(device, n)))
                    .toList();
                List<List<Object>> allowed = readings.stream().map(read -> versions.stream().map(read).toList())
                    .toList();
                onThreads(THREADS, id -> {
                    SplittableRandom random = new SplittableRandom(id);
                    for (int round = 0; round < ROUNDS; round++) {
                        int at = random.nextInt(readings.size());
                        Scope.run(id < THREADS / 4 ? () -> rewrite(convert, copy, random.nextInt(VERSIONS), shared)
                            : () -> assertTrue(allowed.get(at).contains(readings.get(at).apply(shared)), "" + at));
                    }
                });
                List<Integer> found = IntStream.range(0, readings.size())
                    .mapToObj(at -> allowed.get(at).indexOf(readings.get(at).apply(shared))).distinct().toList();
                assertTrue(found.size() == 1 && found.get(0) >= 0, "at rest, it is the versions " + found);
                copy.into(versions.get(1), shared);
                assertEquals(allowed.get(0).get(1), readings.get(0).apply(shared));
            });
        }
    }

    /** The source is on a stream of its own. */
    private static <M> void rewrite(Function<DenseMatrix, M> convert, Copy<M> copy, int number, M shared) {
        try (Device own = Device.open()) {
            copy.into(convert.apply(version(own, number)), shared);
        }
    }

    /** A reading on another stream than the matrix's. */
    private static Object product(RealMatrix<?> matrix) {
        try (Device own = Device.open()) {
            DenseMatrix ones = DenseMatrix.filled(own, Precision.DOUBLE, ORDER, 1, 1);
            return Arrays.toString(matrix.times(ones, ones.copy()).toArray());
        }
    }

    @Test
    void dense() {
        race(matrix -> matrix, DenseMatrix::copy, List.of(DenseMatrix::sum, RewriteStormTest::product,
            DenseMatrix::toString, m -> Arrays.deepToString(m.toRows()), m -> text(m.toSparse().toCsr()),
            m -> m.times(m).sum(), m -> m.dot(m)));
    }

    @Test
    void sparse() {
        race(DenseMatrix::toSparse, SparseMatrix::copy, List.of(SparseMatrix::sum, RewriteStormTest::product,
            SparseMatrix::nnz, SparseMatrix::toString, m -> text(m.toCsr()), m -> text(m.transpose().toCsr()),
            m -> m.times(m).sum(), m -> m.plus(m).sum(), m -> m.gram().sum(), m -> m.toDense().sum()));
    }

    /** A boolean matrix cannot be rewritten, but the one that it is made from can. */
    @Test
    void bool() {
        race(DenseMatrix::toSparse, SparseMatrix::copy, List.of(m -> m.toBool().nnz(), m -> m.toBool().toString(),
            m -> text(m.toBool().transpose().toCsr()), m -> text(m.toBool().copy().toCsr())));
    }
}
