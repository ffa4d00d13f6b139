package dev.ferrule;

import static dev.ferrule.Transposed.opOf;
import static dev.ferrule.internal.Failures.required;

import dev.ferrule.internal.Address;
import dev.ferrule.internal.MatrixNatives;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * A dense matrix in device memory. Flat arrays list its values row by row. It may have more than 2^31 cells.
 *
 * <p>Methods whose names start with {@code set} or {@code fill}, and {@link #addScaled}, change this matrix and return
 * it. The others follow the rules in {@link Operand}.
 */
public final class DenseMatrix extends RealMatrix<DenseMatrix> implements DenseView, Assignments {
    /** Short rows of a two-dimensional array travel together, about this many values at a time. */
    private static final int BATCH_VALUES = 1 << 20;
    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

    DenseMatrix(Device device, Precision precision, long id) {
        this(device, precision, id, null);
    }

    private DenseMatrix(Device device, Precision precision, long id, Address lender) {
        super(device, precision, id, lender);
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
        return Uploads.ofRows(device, precision, rows, double[]::new, DenseMatrix::setRows);
    }

    /** {@return a single-precision copy of an array of rows} */
    public static DenseMatrix of(Device device, float[][] rows) {
        return Uploads.ofRows(device, Precision.SINGLE, rows, float[]::new, DenseMatrix::setRows);
    }

    /** {@return a copy of whole numbers that are listed row by row, each rounded to the precision} */
    public static DenseMatrix of(Device device, Precision precision, int rows, int columns, int[] values) {
        double[] widened = Arrays.stream(required(values, "values")).asDoubleStream().toArray();
        return of(device, precision, rows, columns, widened);
    }

    /** {@return a copy of a buffer's values, as {@link #set(ByteBuffer)} reads them} */
    public static DenseMatrix of(Device device, Precision precision, int rows, int columns, ByteBuffer values) {
        return initialized(blank(device, precision, rows, columns), matrix -> matrix.set(values));
    }

    /** {@return the rows of all the parts, one below the other} */
    public static DenseMatrix concatenateRows(DenseOperand... parts) {
        return Concatenation.dense(Per.ROW, parts);
    }

    /** {@return the columns of all the parts, side by side} */
    public static DenseMatrix concatenateColumns(DenseOperand... parts) {
        return Concatenation.dense(Per.COLUMN, parts);
    }

    /**
     * Makes a matrix over memory that stays its owner's, and copies nothing. Closing the matrix leaves the memory
     * alone. Once the memory has been freed, every use of the matrix is refused.
     *
     * @param values where the values are, row by row
     * @return the matrix
     */
    public static DenseMatrix over(Device device, Precision precision, int rows, int columns, DevicePointer values) {
        Address start = DevicePointer.address(required(values, "values"));
        return new DenseMatrix(device, precision,
            MatrixNatives.over(Device.stream(device), width(precision), rows, columns, start), start);
    }

    /** {@return the matrix in a Matrix Market file} */
    public static DenseMatrix read(Device device, Precision precision, Path file) throws IOException {
        return MatrixFiles.readDense(device, precision, file);
    }

    /** {@return the array in a NumPy {@code .npy} file} One of a single dimension becomes a column. */
    public static DenseMatrix readNpy(Device device, Precision precision, Path file) throws IOException {
        return MatrixFiles.readNpy(device, precision, file);
    }

    /**
     * Replaces all values by a buffer's remaining bytes, which are values of this precision in the buffer's own byte
     * order, row by row. The buffer's position does not move.
     */
    public DenseMatrix set(ByteBuffer values) {
        Uploads.setBytes(this, required(values, "values"));
        return this;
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

    /** Sets this to alpha a b + beta this. One of a and b may be sparse. With a beta of 0, this is not read. */
    public DenseMatrix setProduct(double alpha, Operand a, Operand b, double beta) {
        return product(alpha, a, b, beta, this);
    }

    /** Sets this to alpha a + beta b. One of a and b may be sparse. An operand whose factor is 0 is not read. */
    public DenseMatrix setSum(double alpha, Operand a, double beta, Operand b) {
        return scaledSum(alpha, a, beta, b, this);
    }

    /** Adds alpha times a dense or sparse matrix to this one. */
    public DenseMatrix addScaled(double alpha, Operand other) {
        return NativeCall.value(this, this, call -> {
            MatrixNatives.addScaled(stream(), alpha, call.operand(other, "other"), handle());
            return this;
        });
    }

    /** {@return alpha a + beta b, where at most one is sparse} */
    public static DenseMatrix scaledSum(double alpha, Operand a, double beta, Operand b) {
        return scaledSum(alpha, a, beta, b, null);
    }

    @Override
    public DenseView t() {
        return new Transposed.Dense(this);
    }

    /**
     * Lends this matrix's memory, which holds its values row by row. The pointer keeps the matrix from the collector.
     * Once the matrix has been closed, every use of the pointer is refused.
     *
     * @return a pointer that needs no closing
     */
    public DevicePointer pointer() {
        long[] place = MatrixNatives.place(handle());
        return new DevicePointer(Address.ofLoan(place[0], this).plus(place[1]), place[2]);
    }

    /** {@return the rows from {@code from} up to but not including {@code to}, in this matrix's own memory} */
    public DenseMatrix rowView(int from, int to) {
        if (from < 0 || from > to || to > rows()) {
            throw new InvalidArgumentException("rowView: the rows from " + from + " to " + to + " are not a range of a "
                + rows() + " x " + columns() + " matrix");
        }
        long offset = (long) from * columns() * precision().bytes();
        return over(device(), precision(), to - from, columns(), pointer().withByteOffset(offset));
    }

    @Override
    DenseMatrix wrap(Device owner, long id, Precision ofValues) {
        return new DenseMatrix(owner, ofValues, id);
    }

    @Override
    String details(long stored) {
        return precision().toString();
    }

    static DenseMatrix product(double alpha, Operand a, Operand b, double beta, DenseMatrix into) {
        return NativeCall.dense(required(a, "a"), into, call -> MatrixNatives.product(call.stream(), alpha,
            call.stored(a, "a"), opOf(a), call.stored(b, "b"), opOf(b), beta, call.into()));
    }

    static DenseMatrix scaledSum(double alpha, Operand a, double beta, Operand b, DenseMatrix into) {
        return NativeCall.dense(required(a, "a"), into, call -> MatrixNatives.scaledSum(call.stream(), alpha,
            call.stored(a, "a"), opOf(a), beta, call.stored(b, "b"), opOf(b), call.into()));
    }

    static DenseMatrix blank(Device device, Precision precision, int rows, int columns) {
        return new DenseMatrix(device, precision,
            MatrixNatives.newMatrix(Device.stream(device), width(precision), rows, columns));
    }

    private void setRows(int from, int to, double[] batch) {
        MatrixNatives.set(stream(), handle(), from, to, Address.of(batch), (to - from) * columns(), Double.BYTES);
    }

    private void setRows(int from, int to, float[] batch) {
        MatrixNatives.set(stream(), handle(), from, to, Address.of(batch), (to - from) * columns(), Float.BYTES);
    }

    static int batchRows(int rows, int columns) {
        return Math.min(rows, Math.max(1, BATCH_VALUES / Math.max(1, columns)));
    }

    static int arrayLength(int rows, int columns) {
        long cells = (long) rows * columns;
        if (cells > LONGEST_ARRAY) {
            throw new InvalidArgumentException("a " + rows + " x " + columns + " matrix has " + cells
                + " values, but a Java array holds " + LONGEST_ARRAY + ": use rowRange or toRows");
        }
        return (int) cells;
    }
}
