package dev.ferrule.benchmarks;

import dev.ferrule.BoolMatrix;
import dev.ferrule.CsrData;
import dev.ferrule.DenseMatrix;
import dev.ferrule.Device;
import dev.ferrule.DevicePointer;
import dev.ferrule.MemoryUsage;
import dev.ferrule.Precision;
import dev.ferrule.Scope;
import dev.ferrule.SparseMatrix;
import dev.ferrule.examples.Autoencoder;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Ferrule's side of {@code benchmarks/matrices}. It prints a line for each figure: the work, its variant, the seconds
 * of one call, and the bytes that it moves or takes. {@code matrices_cupy.py} has the same work under the same names.
 */
public final class MatrixBenchmark {
    private static final int GIB = 1 << 30;
    private static final int SPARSE_PARTNER = 64;

    private final Device device;
    private final Timer timer;
    private Precision precision = Precision.SINGLE;
    private boolean isLarge;
    private String variant;

    private MatrixBenchmark(Device device) {
        this.device = device;
        timer = new Timer(device::synchronize, 0.003, 0.003, 5);
    }

    /**
     * Times the named groups.
     *
     * @param groups any of dense, algebra, sparse, or and autoencoder
     */
    public static void main(String[] groups) {
        try (Device device = Device.open()) {
            System.out.println("device\t" + device.name());
            MatrixBenchmark benchmark = new MatrixBenchmark(device);
            benchmark.warmUp();
            Arrays.stream(groups).forEach(benchmark::run);
        }
    }

    private void run(String group) {
        switch (group) {
            case "dense" -> inEachVariant(this::arrays, this::cells, this::statistics);
            case "algebra" -> inEachVariant(this::algebra);
            case "sparse" ->
                inEachVariant(this::sparseInOut, this::sparseValues, this::sparseAlgebra, this::sparseStream);
            case "or" -> Arrays.stream(Graph.values()).forEach(this::or);
            case "autoencoder" -> {
                Scope.run(() -> autoencoder(4096, 128, 256));
                Scope.run(() -> autoencoder(20_000, 256, 512));
            }
            default -> throw new IllegalArgumentException("there is no group " + group);
        }
    }

    /** Raises the clocks, and compiles the path that every call takes. */
    private void warmUp() {
        try (DenseMatrix x = random(256, 256)) {
            new Timer(device::synchronize, 0.3, 0.01, 1).seconds(() -> x.tanh().close());
        }
    }

    private void inEachVariant(Runnable... parts) {
        for (Precision each : Precision.values()) {
            for (boolean large : List.of(false, true)) {
                precision = each;
                isLarge = large;
                variant = each.name().toLowerCase(Locale.ROOT) + (large ? ", large" : ", small");
                Arrays.stream(parts).forEach(Scope::run);
            }
        }
    }

    private void time(String work, Runnable call) {
        time(work, 0, call);
    }

    private void time(String work, double bytes, Runnable call) {
        System.out.println(work + "\t" + variant + "\t" + timer.seconds(call) + "\t" + (long) bytes);
    }

    private DenseMatrix random(int rows, int columns) {
        return DenseMatrix.uniform(device, precision, rows, columns, 0.1, 1, rows + 31L * columns);
    }

    /** 256 x 256, or 1 GiB. */
    private DenseMatrix square() {
        return isLarge ? random(16_384, GIB / 16_384 / precision.bytes()) : random(256, 256);
    }

    private double bytes(DenseMatrix matrix) {
        return (double) matrix.rows() * matrix.columns() * precision.bytes();
    }

    private void arrays() {
        int order = isLarge ? 4096 : 256;
        double[] values = Inputs.doubles(order * order);
        DenseMatrix x = random(order, order);
        float[] floats = Inputs.floats(order * order);
        time("from an array", precision == Precision.SINGLE ? () -> x.set(floats) : () -> x.set(values));
        time("to an array", precision == Precision.SINGLE ? () -> x.toFloatArray(floats) : () -> x.toArray(values));
    }

    private void cells() {
        DenseMatrix x = square();
        DenseMatrix y = x.plus(1);
        DenseMatrix out = x.copy();
        DenseMatrix perRow = random(x.rows(), 1);
        DenseMatrix perColumn = random(1, x.columns());
        DenseMatrix converted = x.toPrecision(precision == Precision.SINGLE ? Precision.DOUBLE : Precision.SINGLE);
        double twice = 2 * bytes(x);
        time("copy", twice, () -> x.copy(out));
        time("change of precision", bytes(x) * (precision == Precision.SINGLE ? 3 : 1.5),
            () -> x.toPrecision(converted));
        time("element-wise product", 1.5 * twice, () -> x.multiplyElements(y, out));
        time("scaled sum", 1.5 * twice, () -> out.setSum(0.3, x, 0.7, y));
        time("sum of two", 1.5 * twice, () -> x.plus(y, out));
        time("times a number", twice, () -> x.times(0.3, out));
        time("plus a number", twice, () -> x.plus(0.3, out));
        time("maximum", twice, () -> x.maximum(0.5, out));
        time("leaky ReLU", twice, () -> x.leakyRelu(0.1, out));
        time("sigmoid", twice, () -> x.sigmoid(out));
        time("tanh", twice, () -> x.tanh(out));
        time("soft threshold", twice, () -> x.softThreshold(0.5, out));
        time("reciprocal", twice, () -> x.reciprocal(out));
        time("reciprocal square root", twice, () -> x.reciprocalSqrt(1e-5, out));
        time("scale rows", twice, () -> x.scaleRows(perRow, out));
        time("scale columns", twice, () -> x.scaleColumns(perColumn, out));
        time("add to rows", twice, () -> x.addToRows(perColumn, out));
        time("dropout", twice, () -> x.dropout(0.3, true, 1, out));
        time("Gaussian noise", () -> x.gaussianNoise(0.3, 1, out));
        time("salt and pepper", () -> x.saltAndPepper(0.3, 1, out));
        time("zeros", () -> DenseMatrix.zeros(device, precision, x.rows(), x.columns()).close());
        time("fill", () -> out.fill(0.3));
        time("identity", () -> DenseMatrix.identity(device, precision, x.columns()).close());
        time("uniform", () -> out.fillUniform(0, 1, 1));
        time("normal", () -> out.fillNormal(0, 1, 1));
        time("range of rows", () -> x.rowRange(1, 1 + x.rows() / 2).close());
        time("transpose", () -> x.transpose().close());
        time("dot", () -> x.dot(y));
        time("sum", x::sum);
        x.dropout(0.99, false, 1, out);
        time("dense to sparse", () -> out.toSparse().close());
        SparseMatrix sparse = out.toSparse();
        time("sparse to dense", () -> sparse.toDense().close());
    }

    private void statistics() {
        int cells = isLarge ? GIB / precision.bytes() : 1 << 16;
        lineStatistics("square", square());
        lineStatistics("tall", random(cells / 16, 16));
        lineStatistics("wide", random(16, cells / 16));
    }

    private void lineStatistics(String shape, DenseMatrix x) {
        DenseMatrix perRow = x.rowSums();
        DenseMatrix perColumn = x.columnSums();
        time("row variance, " + shape, bytes(x) + bytes(perRow), () -> x.rowVariances(1e-5, perRow));
        time("column variance, " + shape, bytes(x) + bytes(perColumn), () -> x.columnVariances(1e-5, perColumn));
        if (shape.equals("square")) {
            time("row sum", () -> x.rowSums(perRow));
            time("column sum", () -> x.columnSums(perColumn));
            time("row mean", () -> x.rowMeans(perRow));
            time("column mean", () -> x.columnMeans(perColumn));
        }
    }

    private void algebra() {
        int order = isLarge ? 4096 : 128;
        DenseMatrix a = random(order, order);
        DenseMatrix b = a.plus(1);
        DenseMatrix out = a.copy();
        time("dense x dense", () -> a.times(b, out));
        time("dense' x dense", () -> a.t().times(b, out));
        time("dense x dense'", () -> a.times(b.t(), out));
        time("Gram matrix", () -> a.gram(out));
        DenseMatrix system = DenseMatrix.normal(device, precision, order, order, 0, 1, 1)
            .addScaled(Math.sqrt(4.0 * order), DenseMatrix.identity(device, precision, order));
        DenseMatrix sides = random(order, 4);
        time("square solve", () -> system.solve(sides).close());
        DenseMatrix tall = random(2 * order, order / 16);
        DenseMatrix observed = random(2 * order, 4);
        time("least squares", () -> tall.solve(observed).close());
        for (int columns : List.of(500, 2001)) {
            DenseMatrix x = random(isLarge ? GIB / precision.bytes() / columns : 256, columns);
            DenseMatrix v = random(columns, 1);
            DenseMatrix w = random(x.rows(), 1);
            DenseMatrix result = v.copy();
            time("X'(w * (X v)), " + columns + " columns", bytes(x), () -> x.weightedGramTimes(v, w, result));
        }
    }

    private int sparseOrder() {
        return isLarge ? 1 << 20 : 1024;
    }

    private SparseMatrix sparse(int order, int seed) {
        return Graph.UNIFORM.pattern(order, order, seed).on(device).toSparse(precision).gaussianNoise(0.3, seed);
    }

    private void sparseInOut() {
        int order = isLarge ? 1 << 18 : 1024;
        SparseMatrix a = sparse(order, 0);
        CsrData csr = a.toCsr();
        int[] rows = new int[csr.nnz()];
        Arrays.parallelSetAll(rows, i -> (int) (Inputs.uniform(i) * order));
        int[] ids = Arrays.copyOf(rows, order);
        DenseMatrix table = random(order, SPARSE_PARTNER);
        time("from CSR arrays", () -> SparseMatrix.of(device, precision, csr).close());
        time("to CSR arrays", a::toCsr);
        time("from triples", () -> SparseMatrix.ofTriples(device, precision, order, order, rows, csr.columnIndices(),
            csr.values()).close());
        time("one-hot", () -> SparseMatrix.oneHot(device, precision, ids, order).close());
        SparseMatrix oneHot = SparseMatrix.oneHot(device, precision, ids, order);
        time("one-hot x table", () -> oneHot.times(table).close());
    }

    private void sparseValues() {
        SparseMatrix a = sparse(sparseOrder(), 0);
        SparseMatrix out = a.copy();
        DenseMatrix vector = random(a.rows(), 1);
        DenseMatrix line = vector.copy();
        time("sparse identity", () -> SparseMatrix.identity(device, precision, a.rows()).close());
        time("sparse copy", () -> a.copy().close());
        time("sparse change of precision",
            () -> a.toPrecision(precision == Precision.SINGLE ? Precision.DOUBLE : Precision.SINGLE).close());
        time("sparse range of rows", () -> a.rowRange(1, 1 + a.rows() / 2).close());
        time("sparse row sum", () -> a.rowSums(line));
        time("sparse column sum", () -> a.columnSums(line));
        time("sparse row mean", () -> a.rowMeans(line));
        time("sparse column mean", () -> a.columnMeans(line));
        time("sparse row variance", () -> a.rowVariances(1e-5, line));
        time("sparse column variance", () -> a.columnVariances(1e-5, line));
        time("sparse scale rows", () -> a.scaleRows(vector, out));
        time("sparse scale columns", () -> a.scaleColumns(vector, out));
        time("sparse dropout", () -> a.dropout(0.3, true, 1, out));
        time("sparse Gaussian noise", () -> a.gaussianNoise(0.3, 1, out));
        time("sparse salt and pepper", () -> a.saltAndPepper(0.3, 1, out));
        DenseMatrix dense = random(1, 64 * a.rows());
        SparseMatrix picks = dense.dropout(0.75, false, 1).toSparse();
        time("scatter", () -> picks.scatter(dense));
        time("gather", () -> picks.gather(dense, picks));
    }

    private void sparseAlgebra() {
        SparseMatrix a = sparse(sparseOrder(), 0);
        SparseMatrix b = sparse(sparseOrder(), 1);
        DenseMatrix vector = random(a.rows(), 1);
        DenseMatrix line = vector.copy();
        DenseMatrix tall = random(a.rows(), SPARSE_PARTNER);
        DenseMatrix tallOut = tall.copy();
        DenseMatrix wide = tall.transpose();
        DenseMatrix wideOut = wide.copy();
        time("sparse x vector", () -> a.times(vector, line));
        time("sparse' x vector", () -> a.t().times(vector, line));
        time("sparse x dense", () -> a.times(tall, tallOut));
        time("sparse' x dense", () -> a.t().times(tall, tallOut));
        time("sparse x dense'", () -> a.times(wide.t(), tallOut));
        time("dense x sparse", () -> wide.times(a, wideOut));
        time("dense x sparse'", () -> wide.times(a.t(), wideOut));
        time("sparse X'(X v)", () -> a.gramTimes(vector, line));
        time("sparse scaled sum", () -> SparseMatrix.scaledSum(0.3, a, 0.7, b).close());
        time("sparse transpose", () -> a.transpose().close());
        SparseMatrix factor = sparse(isLarge ? 1 << 17 : 1024, 0);
        time("sparse x sparse", () -> factor.times(factor).close());
        if (precision == Precision.SINGLE) {
            BoolMatrix left = a.toBool();
            BoolMatrix right = b.toBool();
            BoolMatrix edges = factor.toBool();
            time("boolean OR", () -> left.or(right).close());
            time("boolean product", () -> edges.times(edges).close());
            time("boolean transpose", () -> left.transpose().close());
            time("sparse to boolean", () -> a.toBool().close());
            time("boolean to sparse", () -> left.toSparse(precision).close());
        }
    }

    /** About 1 GiB of values, in rows that have about 32 of 64 columns. */
    private void sparseStream() {
        if (isLarge) {
            DenseMatrix dense = random(GIB / precision.bytes() / 32, 64);
            SparseMatrix a = dense.dropout(0.5, false, 1, dense).toSparse();
            SparseMatrix out = a.copy();
            DenseMatrix perRow = random(a.rows(), 1);
            DenseMatrix perColumn = random(a.columns(), 1);
            double twice = 2.0 * a.nnz() * precision.bytes();
            time("sparse scale rows, 1 GiB", twice + bytes(perRow) + 4.0 * a.rows(), () -> a.scaleRows(perRow, out));
            time("sparse scale columns, 1 GiB", twice + 4.0 * a.nnz(), () -> a.scaleColumns(perColumn, out));
            time("sparse dropout, 1 GiB", twice, () -> a.dropout(0.3, true, 1, out));
        }
    }

    private void or(Graph graph) {
        for (int millions : List.of(1, 10, 100)) {
            int order = graph.orderFor(millions * 1_000_000);
            try (BoolMatrix a = graph.pattern(order, order, 0).on(device);
                    BoolMatrix b = graph.pattern(order, order, 1).on(device)) {
                MemoryUsage before = device.memory();
                // With what is live raised to the peak so far, the peak grows by what the call takes.
                DevicePointer ballast = device.allocate(before.peakBytes() - before.liveBytes());
                try (ballast; BoolMatrix union = a.or(b)) {
                    variant = graph + ", " + a.nnz() + " and " + b.nnz() + " entries give " + union.nnz();
                }
                time("OR", device.memory().peakBytes() - before.peakBytes(), () -> a.or(b).close());
            }
        }
    }

    private void autoencoder(int features, int hidden, int batchRows) {
        int batches = 16;
        SparseMatrix data = Graph.UNIFORM.pattern(batches * batchRows, features, 0).on(device)
            .toSparse(Precision.SINGLE);
        Autoencoder model = new Autoencoder(device, features, hidden, batchRows);
        int[] steps = {0};
        variant = features + " features, " + hidden + " hidden, batches of " + batchRows;
        Runnable step = () -> model.step(data, steps[0]++ % batches * batchRows, 0.01, steps[0]);
        System.out.println("autoencoder step\t" + variant + "\t"
            + new Timer(device::synchronize, 0.2, 0.02, 5).seconds(step) + "\t0");
    }
}
