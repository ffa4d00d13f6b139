package dev.ferrule;

import static dev.ferrule.Transposed.matrixOf;
import static dev.ferrule.Transposed.opOf;
import static dev.ferrule.internal.Failures.required;

import dev.ferrule.internal.Address;
import dev.ferrule.internal.Handle;
import dev.ferrule.internal.MatrixNatives;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A dense matrix in device memory. Flat arrays list its values row by row. It may have more than 2^31 cells.
 *
 * <p>Methods whose names start with {@code set} or {@code fill}, and {@link #addScaled}, change this matrix and return
 * it. The others follow the rules in {@link RealMatrix}.
 */
public final class DenseMatrix extends RealMatrix<DenseMatrix> {
    /** Short rows of a two-dimensional array travel together, about this many values at a time. */
    private static final int BATCH_VALUES = 1 << 20;
    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

    DenseMatrix(Device device, Precision precision, long id) {
        super(device, precision, id);
    }

    /** {@return a matrix of zeros} */
    public static DenseMatrix zeros(Device device, Precision precision, int rows, int columns) {
        return filled(device, precision, rows, columns, 0);
    }

    /** {@return a matrix with one value in every cell} */
    public static DenseMatrix filled(Device device, Precision precision, int rows, int columns, double value) {
        return initialized(blank(device, precision, rows, columns), matrix -> matrix.fill(value));
    }

    /** {@return the identity matrix of the given order} */
    public static DenseMatrix identity(Device device, Precision precision, int order) {
        return new DenseMatrix(device, precision,
            MatrixNatives.identity(Device.stream(device), width(precision), order));
    }

    /** {@return values drawn evenly from {@code low} up to but not including {@code high}} */
    public static DenseMatrix uniform(Device device, Precision precision, int rows, int columns, double low,
            double high, long seed) {
        return initialized(blank(device, precision, rows, columns), matrix -> matrix.fillUniform(low, high, seed));
    }

    /** {@return values drawn from a normal distribution} */
    public static DenseMatrix normal(Device device, Precision precision, int rows, int columns, double mean,
            double deviation, long seed) {
        return initialized(blank(device, precision, rows, columns), matrix -> matrix.fillNormal(mean, deviation, seed));
    }

    /** {@return a copy of values that are listed row by row} */
    public static DenseMatrix of(Device device, Precision precision, int rows, int columns, double[] values) {
        return initialized(blank(device, precision, rows, columns), matrix -> matrix.set(values));
    }

    /** {@return a single-precision copy of values that are listed row by row} */
    public static DenseMatrix of(Device device, int rows, int columns, float[] values) {
        return initialized(blank(device, Precision.SINGLE, rows, columns), matrix -> matrix.set(values));
    }

    /** {@return a copy of an array of rows} */
    public static DenseMatrix of(Device device, Precision precision, double[][] rows) {
        int columns = required(rows, "rows").length == 0 ? 0 : required(rows[0], "row 0").length;
        return initialized(blank(device, precision, rows.length, columns), matrix -> matrix.setRows(rows));
    }

    /** {@return the matrix in a Matrix Market file} */
    public static DenseMatrix read(Device device, Precision precision, Path file) throws IOException {
        return MatrixFiles.readDense(device, precision, file);
    }

    /** Writes a Matrix Market file, as {@code array real general}. */
    public void write(Path file) throws IOException {
        MatrixFiles.write(this, file);
    }

    /** Replaces all values. */
    public DenseMatrix set(double[] values) {
        MatrixNatives.set(stream(), handle(), 0, rows(), Address.of(required(values, "values")), values.length,
            Double.BYTES);
        return this;
    }

    /** Replaces all values of a single-precision matrix. */
    public DenseMatrix set(float[] values) {
        MatrixNatives.set(stream(), handle(), 0, rows(), Address.of(required(values, "values")), values.length,
            Float.BYTES);
        return this;
    }

    /** Puts one value in every cell. */
    public DenseMatrix fill(double value) {
        MatrixNatives.fill(stream(), handle(), value);
        return this;
    }

    /** Draws every value evenly from {@code low} up to but not including {@code high}. */
    public DenseMatrix fillUniform(double low, double high, long seed) {
        MatrixNatives.uniform(stream(), handle(), low, high, seed);
        return this;
    }

    /** Draws every value from a normal distribution. */
    public DenseMatrix fillNormal(double mean, double deviation, long seed) {
        MatrixNatives.normal(stream(), handle(), mean, deviation, seed);
        return this;
    }

    /** {@return the values, row by row} */
    public double[] toArray() {
        return toArray(new double[arrayLength()]);
    }

    /** {@return {@code into}, which receives the values row by row} */
    public double[] toArray(double[] into) {
        MatrixNatives.toArray(stream(), handle(), Address.of(required(into, "into")), into.length, Double.BYTES);
        return into;
    }

    /** {@return the values of a single-precision matrix, row by row} */
    public float[] toFloatArray() {
        return toFloatArray(new float[arrayLength()]);
    }

    /** {@return {@code into}, which receives {@link #toFloatArray()}} */
    public float[] toFloatArray(float[] into) {
        MatrixNatives.toArray(stream(), handle(), Address.of(required(into, "into")), into.length, Float.BYTES);
        return into;
    }

    /** {@return the values, as an array of rows} */
    public double[][] toRows() {
        Handle handle = handle();
        double[][] rows = new double[rows()][columns()];
        double[] batch = new double[batchRows() * columns()];
        MatrixNatives.toBatches(stream(), handle, batchRows(), Address.of(batch), from -> {
            for (int row = 0; row < Math.min(batchRows(), rows() - from); row++) {
                System.arraycopy(batch, row * columns(), rows[from + row], 0, columns());
            }
        });
        return rows;
    }

    /** {@return the cells that are not zero, as a sparse matrix} NaN is not zero. */
    public SparseMatrix toSparse() {
        return new SparseMatrix(device(), precision(), MatrixNatives.toSparse(stream(), handle()));
    }

    /** Sets this to alpha a b + beta this. One of a and b may be sparse. With a beta of 0, this is not read. */
    public DenseMatrix setProduct(double alpha, Operand a, Operand b, double beta) {
        return product(alpha, a, b, beta, this);
    }

    /** Sets this to alpha a + beta b, where both are dense. An operand whose factor is 0 is not read. */
    public DenseMatrix setSum(double alpha, Operand a, double beta, Operand b) {
        return scaledSum(alpha, a, beta, b, this);
    }

    /** Adds alpha times a dense or sparse matrix to this one. */
    public DenseMatrix addScaled(double alpha, RealMatrix<?> other) {
        MatrixNatives.addScaled(stream(), alpha, handle(other, "other"), handle());
        return this;
    }

    /** {@return alpha a + beta b, where both are dense} */
    public static DenseMatrix scaledSum(double alpha, Operand a, double beta, Operand b) {
        return scaledSum(alpha, a, beta, b, null);
    }

    /** {@return the sum of this and another dense matrix} */
    public DenseMatrix plus(Operand other) {
        return scaledSum(1, this, 1, other, null);
    }

    /** {@return {@code into}, which receives {@link #plus(Operand)}} */
    public DenseMatrix plus(Operand other, DenseMatrix into) {
        return scaledSum(1, this, 1, other, target(into));
    }

    /** {@return this less another dense matrix} */
    public DenseMatrix minus(Operand other) {
        return scaledSum(1, this, -1, other, null);
    }

    /** {@return {@code into}, which receives {@link #minus(Operand)}} */
    public DenseMatrix minus(Operand other, DenseMatrix into) {
        return scaledSum(1, this, -1, other, target(into));
    }

    /** {@return {@code into}, which receives {@link #transpose()}} */
    public DenseMatrix transpose(DenseMatrix into) {
        return result(MatrixNatives.transpose(stream(target(into)), handle(), handleOf(into)), into);
    }

    /** {@return X'X, where X is this matrix} */
    public DenseMatrix gram() {
        return product(1, t(), this, 0, null);
    }

    /** {@return {@code into}, which receives {@link #gram()}} */
    public DenseMatrix gram(DenseMatrix into) {
        return product(1, t(), this, 0, target(into));
    }

    /** {@return the sum of the products of matching cells} The two have one shape, or are vectors of one length. */
    public double dot(DenseMatrix other) {
        return MatrixNatives.dot(stream(), handle(), handle(other, "other"));
    }

    /**
     * Solves A X = B, where A is this matrix. If A is tall, X has the least squared error. If it is wide, X is the
     * solution of least norm.
     *
     * @throws InvalidArgumentException if A is singular or short of full rank, to working precision
     */
    public DenseMatrix solve(DenseMatrix b) {
        return solution(b, null);
    }

    /** {@return {@code into}, which receives {@link #solve(DenseMatrix)}} */
    public DenseMatrix solve(DenseMatrix b, DenseMatrix into) {
        return solution(b, target(into));
    }

    /** {@return the product of matching cells} */
    public DenseMatrix multiplyElements(DenseMatrix other) {
        return elementProduct(other, null);
    }

    /** {@return {@code into}, which receives {@link #multiplyElements(DenseMatrix)}} */
    public DenseMatrix multiplyElements(DenseMatrix other, DenseMatrix into) {
        return elementProduct(other, target(into));
    }

    /** {@return this with a vector added to every row, as a bias is} */
    public DenseMatrix addToRows(DenseMatrix row) {
        return shift(PER_COLUMN, row, null);
    }

    /** {@return {@code into}, which receives {@link #addToRows(DenseMatrix)}} */
    public DenseMatrix addToRows(DenseMatrix row, DenseMatrix into) {
        return shift(PER_COLUMN, row, target(into));
    }

    /** {@return this with a vector added to every column} */
    public DenseMatrix addToColumns(DenseMatrix column) {
        return shift(PER_ROW, column, null);
    }

    /** {@return {@code into}, which receives {@link #addToColumns(DenseMatrix)}} */
    public DenseMatrix addToColumns(DenseMatrix column, DenseMatrix into) {
        return shift(PER_ROW, column, target(into));
    }

    /** {@return x + term for each value x} */
    public DenseMatrix plus(double term) {
        return map(CellFunction.PLUS, term, null);
    }

    /** {@return {@code into}, which receives {@link #plus(double)}} */
    public DenseMatrix plus(double term, DenseMatrix into) {
        return map(CellFunction.PLUS, term, target(into));
    }

    /** {@return the greater of x and floor for each value x} */
    public DenseMatrix maximum(double floor) {
        return map(CellFunction.MAXIMUM, floor, null);
    }

    /** {@return {@code into}, which receives {@link #maximum(double)}} */
    public DenseMatrix maximum(double floor, DenseMatrix into) {
        return map(CellFunction.MAXIMUM, floor, target(into));
    }

    /** {@return x, or slope x where it is negative, for each value x} */
    public DenseMatrix leakyRelu(double slope) {
        return map(CellFunction.LEAKY_RELU, slope, null);
    }

    /** {@return {@code into}, which receives {@link #leakyRelu(double)}} */
    public DenseMatrix leakyRelu(double slope, DenseMatrix into) {
        return map(CellFunction.LEAKY_RELU, slope, target(into));
    }

    /** {@return 1 / (1 + exp(-x)) for each value x} */
    public DenseMatrix sigmoid() {
        return map(CellFunction.SIGMOID, 0, null);
    }

    /** {@return {@code into}, which receives {@link #sigmoid()}} */
    public DenseMatrix sigmoid(DenseMatrix into) {
        return map(CellFunction.SIGMOID, 0, target(into));
    }

    /** {@return the hyperbolic tangent of x for each value x} */
    public DenseMatrix tanh() {
        return map(CellFunction.TANH, 0, null);
    }

    /** {@return {@code into}, which receives {@link #tanh()}} */
    public DenseMatrix tanh(DenseMatrix into) {
        return map(CellFunction.TANH, 0, target(into));
    }

    /** {@return x moved towards zero by alpha, but not past it, for each value x} */
    public DenseMatrix softThreshold(double alpha) {
        return map(CellFunction.SOFT_THRESHOLD, alpha, null);
    }

    /** {@return {@code into}, which receives {@link #softThreshold(double)}} */
    public DenseMatrix softThreshold(double alpha, DenseMatrix into) {
        return map(CellFunction.SOFT_THRESHOLD, alpha, target(into));
    }

    /** {@return 1 / x for each value x} */
    public DenseMatrix reciprocal() {
        return map(CellFunction.RECIPROCAL, 0, null);
    }

    /** {@return {@code into}, which receives {@link #reciprocal()}} */
    public DenseMatrix reciprocal(DenseMatrix into) {
        return map(CellFunction.RECIPROCAL, 0, target(into));
    }

    /** {@return 1 / sqrt(x + epsilon) for each value x} */
    public DenseMatrix reciprocalSqrt(double epsilon) {
        return map(CellFunction.RECIPROCAL_ROOT, epsilon, null);
    }

    /** {@return {@code into}, which receives {@link #reciprocalSqrt(double)}} */
    public DenseMatrix reciprocalSqrt(double epsilon, DenseMatrix into) {
        return map(CellFunction.RECIPROCAL_ROOT, epsilon, target(into));
    }

    @Override
    DenseMatrix wrap(long id, Precision ofValues) {
        return new DenseMatrix(device(), ofValues, id);
    }

    @Override
    String details(long stored) {
        return precision().toString();
    }

    static DenseMatrix product(double alpha, Operand a, Operand b, double beta, DenseMatrix into) {
        RealMatrix<?> left = matrixOf(a, "a");
        return left.denseResult(MatrixNatives.product(left.stream(into), alpha, handle(left, "a"), opOf(a),
            handle(matrixOf(b, "b"), "b"), opOf(b), beta, handleOf(into)), into);
    }

    private static DenseMatrix scaledSum(double alpha, Operand a, double beta, Operand b, DenseMatrix into) {
        RealMatrix<?> left = matrixOf(a, "a");
        return left.denseResult(MatrixNatives.scaledSum(left.stream(into), alpha, handle(left, "a"), opOf(a), beta,
            handle(matrixOf(b, "b"), "b"), opOf(b), handleOf(into)), into);
    }

    private static DenseMatrix blank(Device device, Precision precision, int rows, int columns) {
        return new DenseMatrix(device, precision,
            MatrixNatives.newMatrix(Device.stream(device), width(precision), rows, columns));
    }

    private DenseMatrix solution(DenseMatrix b, DenseMatrix into) {
        return result(MatrixNatives.solve(stream(into), handle(), handle(b, "b"), handleOf(into)), into);
    }

    private DenseMatrix elementProduct(DenseMatrix other, DenseMatrix into) {
        return result(
            MatrixNatives.multiplyElements(stream(into), handle(), handle(other, "other"), handleOf(into)), into);
    }

    private DenseMatrix shift(int direction, DenseMatrix vector, DenseMatrix into) {
        return result(MatrixNatives.addVector(stream(into), direction, handle(), handle(vector, "the vector"),
            handleOf(into)), into);
    }

    private void setRows(double[][] rows) {
        double[] batch = new double[batchRows() * columns()];
        for (int from = 0, to; from < rows(); from = to) {
            to = from + Math.min(batchRows(), rows() - from);
            for (int row = from; row < to; row++) {
                if (rows[row] == null || rows[row].length != columns()) {
                    String found = rows[row] == null ? "is null" : "has " + rows[row].length + " values";
                    throw new InvalidArgumentException("row " + row + " " + found + ", but row 0 has " + columns());
                }
                System.arraycopy(rows[row], 0, batch, (row - from) * columns(), columns());
            }
            MatrixNatives.set(stream(), handle(), from, to, Address.of(batch), (to - from) * columns(), Double.BYTES);
        }
    }

    private int batchRows() {
        return Math.min(rows(), Math.max(1, BATCH_VALUES / Math.max(1, columns())));
    }

    private int arrayLength() {
        long cells = (long) rows() * columns();
        if (cells > LONGEST_ARRAY) {
            throw new InvalidArgumentException("a " + rows() + " x " + columns() + " matrix has " + cells
                + " values, but a Java array holds " + LONGEST_ARRAY + ": use rowRange or toRows");
        }
        return (int) cells;
    }
}
