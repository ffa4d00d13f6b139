package dev.ferrule;

import static dev.ferrule.internal.Failures.required;

import dev.ferrule.internal.Handle;
import dev.ferrule.internal.MatrixNatives;
import java.util.Locale;

/**
 * What {@link DenseMatrix} and {@link SparseMatrix} share.
 *
 * <p>A method returns a new matrix, unless it is given one to write {@code into}. That must have the result's shape and
 * precision, and may be an operand: {@code x.dropout(p, true, seed, x)} works in place. A sparse matrix that is written
 * into takes on the result's pattern. A vector is a dense matrix with one row or one column, and either will do.
 *
 * <p>Statistics count the implicit zeros of a sparse matrix. Scaling and noise touch only its stored entries. A seed
 * gives the same noise on every back end.
 *
 * @param <M> the kind of matrix
 */
public abstract sealed class RealMatrix<M extends RealMatrix<M>> extends DeviceMatrix implements Operand
        permits DenseMatrix, SparseMatrix {
    // In the order of the native library's codes.
    private enum Statistic { SUM, MEAN, VARIANCE }

    private enum Noise { DROPOUT, RESCALED_DROPOUT, GAUSSIAN, SALT_AND_PEPPER }

    static final int PER_ROW = CudaSupportFunctions.DIRECTION_ROW;
    static final int PER_COLUMN = CudaSupportFunctions.DIRECTION_COLUMN;

    private final Precision precision;

    RealMatrix(Device device, Precision precision, long id) {
        super(device, id);
        this.precision = precision;
    }

    /** {@return the type of the values on the device} */
    public Precision precision() {
        return precision;
    }

    /** {@return one value} It waits for the device, so it is not the way to read many. */
    public double get(int row, int column) {
        return cell(row, column);
    }

    /** {@return a copy} */
    public M copy() {
        return rowRange(0, rows());
    }

    /** {@return {@code into}, which receives a copy} */
    public M copy(M into) {
        return rowRange(0, rows(), into);
    }

    /** {@return a copy in the given precision} */
    public M toPrecision(Precision wanted) {
        return wrap(MatrixNatives.toPrecision(stream(), handle(), width(wanted), NONE), wanted);
    }

    /** {@return {@code into}, which receives a copy in its own precision} */
    public M toPrecision(M into) {
        MatrixNatives.toPrecision(stream(target(into)), handle(), width(into.precision()), handleOf(into));
        return into;
    }

    /** {@return a copy of the rows from {@code from} up to but not including {@code to}} */
    public M rowRange(int from, int to) {
        return copyRows(from, to, null);
    }

    /** {@return {@code into}, which receives {@link #rowRange(int, int)}} */
    public M rowRange(int from, int to, M into) {
        return copyRows(from, to, target(into));
    }

    @Override
    public Operand t() {
        return new Transposed(this);
    }

    /** {@return a transposed copy} A product or a dense sum needs none: see {@link #t()}. */
    public M transpose() {
        return result(MatrixNatives.transpose(stream(), handle(), NONE), null);
    }

    /** {@return every value multiplied by a number} */
    public M times(double factor) {
        return map(CellFunction.TIMES, factor, null);
    }

    /** {@return {@code into}, which receives {@link #times(double)}} */
    public M times(double factor, M into) {
        return map(CellFunction.TIMES, factor, target(into));
    }

    /** {@return X'(X v), where X is this matrix} A dense X is read once. */
    public DenseMatrix gramTimes(DenseMatrix v) {
        return chain(v, NONE, NONE, null);
    }

    /** {@return {@code into}, which receives {@link #gramTimes(DenseMatrix)}} */
    public DenseMatrix gramTimes(DenseMatrix v, DenseMatrix into) {
        return chain(v, NONE, NONE, target(into));
    }

    /** {@return X'(w * (X v)), where the vector w has a weight for each row} */
    public DenseMatrix weightedGramTimes(DenseMatrix v, DenseMatrix w) {
        return chain(v, handle(w, "w"), NONE, null);
    }

    /** {@return {@code into}, which receives {@link #weightedGramTimes(DenseMatrix, DenseMatrix)}} */
    public DenseMatrix weightedGramTimes(DenseMatrix v, DenseMatrix w, DenseMatrix into) {
        return chain(v, handle(w, "w"), NONE, target(into));
    }

    /** {@return X'(X v - y), the gradient at v of half the squared error} */
    public DenseMatrix leastSquaresGradient(DenseMatrix v, DenseMatrix y) {
        return chain(v, NONE, handle(y, "y"), null);
    }

    /** {@return {@code into}, which receives {@link #leastSquaresGradient(DenseMatrix, DenseMatrix)}} */
    public DenseMatrix leastSquaresGradient(DenseMatrix v, DenseMatrix y, DenseMatrix into) {
        return chain(v, NONE, handle(y, "y"), target(into));
    }

    /** {@return the sum of all values} */
    public double sum() {
        return MatrixNatives.sum(stream(), handle());
    }

    /** {@return the sum of each row, as a column} */
    public DenseMatrix rowSums() {
        return statistic(PER_ROW, Statistic.SUM, 0, null);
    }

    /** {@return {@code into}, which receives {@link #rowSums()}} */
    public DenseMatrix rowSums(DenseMatrix into) {
        return statistic(PER_ROW, Statistic.SUM, 0, target(into));
    }

    /** {@return the mean of each row, as a column} */
    public DenseMatrix rowMeans() {
        return statistic(PER_ROW, Statistic.MEAN, 0, null);
    }

    /** {@return {@code into}, which receives {@link #rowMeans()}} */
    public DenseMatrix rowMeans(DenseMatrix into) {
        return statistic(PER_ROW, Statistic.MEAN, 0, target(into));
    }

    /** {@return the population variance of each row plus {@code epsilon}, as a column} */
    public DenseMatrix rowVariances(double epsilon) {
        return statistic(PER_ROW, Statistic.VARIANCE, epsilon, null);
    }

    /** {@return {@code into}, which receives {@link #rowVariances(double)}} */
    public DenseMatrix rowVariances(double epsilon, DenseMatrix into) {
        return statistic(PER_ROW, Statistic.VARIANCE, epsilon, target(into));
    }

    /** {@return the sum of each column, as a row} */
    public DenseMatrix columnSums() {
        return statistic(PER_COLUMN, Statistic.SUM, 0, null);
    }

    /** {@return {@code into}, which receives {@link #columnSums()}} */
    public DenseMatrix columnSums(DenseMatrix into) {
        return statistic(PER_COLUMN, Statistic.SUM, 0, target(into));
    }

    /** {@return the mean of each column, as a row} */
    public DenseMatrix columnMeans() {
        return statistic(PER_COLUMN, Statistic.MEAN, 0, null);
    }

    /** {@return {@code into}, which receives {@link #columnMeans()}} */
    public DenseMatrix columnMeans(DenseMatrix into) {
        return statistic(PER_COLUMN, Statistic.MEAN, 0, target(into));
    }

    /** {@return the population variance of each column plus {@code epsilon}, as a row} */
    public DenseMatrix columnVariances(double epsilon) {
        return statistic(PER_COLUMN, Statistic.VARIANCE, epsilon, null);
    }

    /** {@return {@code into}, which receives {@link #columnVariances(double)}} */
    public DenseMatrix columnVariances(double epsilon, DenseMatrix into) {
        return statistic(PER_COLUMN, Statistic.VARIANCE, epsilon, target(into));
    }

    /** {@return each row multiplied by its own value of a vector} */
    public M scaleRows(DenseMatrix factors) {
        return scale(PER_ROW, factors, null);
    }

    /** {@return {@code into}, which receives {@link #scaleRows(DenseMatrix)}} */
    public M scaleRows(DenseMatrix factors, M into) {
        return scale(PER_ROW, factors, target(into));
    }

    /** {@return each column multiplied by its own value of a vector} */
    public M scaleColumns(DenseMatrix factors) {
        return scale(PER_COLUMN, factors, null);
    }

    /** {@return {@code into}, which receives {@link #scaleColumns(DenseMatrix)}} */
    public M scaleColumns(DenseMatrix factors, M into) {
        return scale(PER_COLUMN, factors, target(into));
    }

    /** {@return each value made zero with probability p} With {@code rescale}, the others are divided by 1 - p. */
    public M dropout(double p, boolean rescale, long seed) {
        return noise(rescale ? Noise.RESCALED_DROPOUT : Noise.DROPOUT, p, seed, null);
    }

    /** {@return {@code into}, which receives {@link #dropout(double, boolean, long)}} */
    public M dropout(double p, boolean rescale, long seed, M into) {
        return noise(rescale ? Noise.RESCALED_DROPOUT : Noise.DROPOUT, p, seed, target(into));
    }

    /** {@return each value plus normal noise of mean 0 and the given standard deviation} */
    public M gaussianNoise(double deviation, long seed) {
        return noise(Noise.GAUSSIAN, deviation, seed, null);
    }

    /** {@return {@code into}, which receives {@link #gaussianNoise(double, long)}} */
    public M gaussianNoise(double deviation, long seed, M into) {
        return noise(Noise.GAUSSIAN, deviation, seed, target(into));
    }

    /** {@return each value replaced, with probability p, by 0 or 1 at even odds} */
    public M saltAndPepper(double p, long seed) {
        return noise(Noise.SALT_AND_PEPPER, p, seed, null);
    }

    /** {@return {@code into}, which receives {@link #saltAndPepper(double, long)}} */
    public M saltAndPepper(double p, long seed, M into) {
        return noise(Noise.SALT_AND_PEPPER, p, seed, target(into));
    }

    /** A matrix of this kind, on this device. */
    abstract M wrap(long id, Precision ofValues);

    @Override
    final String format(double value) {
        return String.format(Locale.ROOT, " %11.5g", value);
    }

    /** In the methods from here on, a null {@code into} asks for a new matrix. */
    final M map(CellFunction function, double parameter, M into) {
        return result(MatrixNatives.map(stream(into), function.ordinal(), handle(), parameter, handleOf(into)), into);
    }

    final M result(long id, M into) {
        return into == null ? wrap(id, precision) : into;
    }

    final DenseMatrix denseResult(long id, DenseMatrix into) {
        return into == null ? new DenseMatrix(device(), precision, id) : into;
    }

    final Handle stream(DeviceMatrix into) {
        return (into == null ? this : into).stream();
    }

    static Handle handleOf(DeviceMatrix into) {
        return into == null ? NONE : handle(into, "the result");
    }

    static <T extends DeviceMatrix> T target(T into) {
        return required(into, "into");
    }

    static int width(Precision precision) {
        return required(precision, "precision").bytes();
    }

    private M copyRows(int from, int to, M into) {
        return result(MatrixNatives.rowRange(stream(into), handle(), from, to, handleOf(into)), into);
    }

    private DenseMatrix chain(DenseMatrix v, Handle w, Handle y, DenseMatrix into) {
        return denseResult(MatrixNatives.gramTimes(stream(into), handle(), handle(v, "v"), w, y, handleOf(into)), into);
    }

    private DenseMatrix statistic(int direction, Statistic statistic, double epsilon, DenseMatrix into) {
        return denseResult(
            MatrixNatives.statistic(stream(into), statistic.ordinal(), direction, handle(), epsilon, handleOf(into)),
            into);
    }

    private M scale(int direction, DenseMatrix factors, M into) {
        return result(
            MatrixNatives.scale(stream(into), direction, handle(), handle(factors, "factors"), handleOf(into)), into);
    }

    private M noise(Noise noise, double amount, long seed, M into) {
        return result(MatrixNatives.noise(stream(into), noise.ordinal(), handle(), amount, seed, handleOf(into)), into);
    }
}
