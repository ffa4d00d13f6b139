package dev.ferrule;

import static dev.ferrule.RealMatrix.target;
import static dev.ferrule.RealMatrix.width;
import static dev.ferrule.Transposed.storedOf;

import dev.ferrule.internal.MatrixNatives;

/**
 * A matrix or its transpose, with the operations that give a matrix of the same kind. Scaling and noise touch only the
 * stored entries of a sparse one. A seed gives the same noise on every back end.
 *
 * @param <M> the kind of matrix
 */
public sealed interface View<M extends RealMatrix<M>> extends Statistics
        permits RealMatrix, DenseView, SparseIndexing {
    @Override
    View<M> t();

    @Override
    default Device device() {
        return t().device();
    }

    @Override
    default Precision precision() {
        return t().precision();
    }

    @Override
    default int rows() {
        return t().columns();
    }

    @Override
    default int columns() {
        return t().rows();
    }

    /** {@return one value} It waits for the device, so it is not the way to read many. */
    default double get(int row, int column) {
        return t().get(column, row);
    }

    /** {@return a copy} */
    default M copy() {
        return copied(this, null);
    }

    /** {@return {@code into}, which receives a copy} */
    default M copy(M into) {
        return copied(this, target(into));
    }

    /** {@return a copy that belongs to {@code target}, which may be on another GPU} Nothing passes through Java. */
    default M copyTo(Device target) {
        return NativeCall.value(this, null,
            call -> storedOf(this).wrap(target, MatrixNatives.copyTo(Device.stream(target), call.self()), precision()));
    }

    /** {@return a transposed copy} An operand needs none: see {@link #t()}. */
    default M transpose() {
        return copied(t(), null);
    }

    /** {@return a copy in the given precision} */
    default M toPrecision(Precision wanted) {
        return NativeCall.value(this, null, call -> storedOf(this)
            .wrap(device(), MatrixNatives.toPrecision(call.stream(), call.self(), width(wanted), null), wanted));
    }

    /** {@return {@code into}, which receives a copy in its own precision} */
    default M toPrecision(M into) {
        return NativeCall.like(this, target(into),
            call -> MatrixNatives.toPrecision(call.stream(), call.self(), width(into.precision()), call.into()));
    }

    /** {@return a copy of the rows from {@code from} up to but not including {@code to}} */
    default M rowRange(int from, int to) {
        return copyRows(from, to, null);
    }

    /** {@return {@code into}, which receives {@link #rowRange(int, int)}} */
    default M rowRange(int from, int to, M into) {
        return copyRows(from, to, target(into));
    }

    /** {@return every value multiplied by a number} */
    default M times(double factor) {
        return scaled(factor, null);
    }

    /** {@return {@code into}, which receives {@link #times(double)}} */
    default M times(double factor, M into) {
        return scaled(factor, target(into));
    }

    /** {@return each row multiplied by its own value of a vector} */
    default M scaleRows(DenseOperand factors) {
        return scale(Per.ROW, factors, null);
    }

    /** {@return {@code into}, which receives {@link #scaleRows(DenseOperand)}} */
    default M scaleRows(DenseOperand factors, M into) {
        return scale(Per.ROW, factors, target(into));
    }

    /** {@return each column multiplied by its own value of a vector} */
    default M scaleColumns(DenseOperand factors) {
        return scale(Per.COLUMN, factors, null);
    }

    /** {@return {@code into}, which receives {@link #scaleColumns(DenseOperand)}} */
    default M scaleColumns(DenseOperand factors, M into) {
        return scale(Per.COLUMN, factors, target(into));
    }

    /** {@return each value made zero with probability p} With {@code rescale}, the others are divided by 1 - p. */
    default M dropout(double p, boolean rescale, long seed) {
        return noise(rescale ? Noise.RESCALED_DROPOUT : Noise.DROPOUT, p, seed, null);
    }

    /** {@return {@code into}, which receives {@link #dropout(double, boolean, long)}} */
    default M dropout(double p, boolean rescale, long seed, M into) {
        return noise(rescale ? Noise.RESCALED_DROPOUT : Noise.DROPOUT, p, seed, target(into));
    }

    /** {@return each value plus normal noise of mean 0 and the given standard deviation} */
    default M gaussianNoise(double deviation, long seed) {
        return noise(Noise.GAUSSIAN, deviation, seed, null);
    }

    /** {@return {@code into}, which receives {@link #gaussianNoise(double, long)}} */
    default M gaussianNoise(double deviation, long seed, M into) {
        return noise(Noise.GAUSSIAN, deviation, seed, target(into));
    }

    /** {@return each value replaced, with probability p, by 0 or 1 at even odds} */
    default M saltAndPepper(double p, long seed) {
        return noise(Noise.SALT_AND_PEPPER, p, seed, null);
    }

    /** {@return {@code into}, which receives {@link #saltAndPepper(double, long)}} */
    default M saltAndPepper(double p, long seed, M into) {
        return noise(Noise.SALT_AND_PEPPER, p, seed, target(into));
    }

    private M copied(View<M> source, M into) {
        return source instanceof Transposed ? NativeCall.like(this, into,
            call -> MatrixNatives.transpose(call.stream(), call.stored(source, "the matrix"), call.into()))
            : source.copyRows(0, source.rows(), into);
    }

    private M copyRows(int from, int to, M into) {
        return NativeCall.like(this, into,
            call -> MatrixNatives.rowRange(call.stream(), call.self(), from, to, call.into()));
    }

    private M scaled(double factor, M into) {
        return NativeCall.like(this, into,
            call -> MatrixNatives.map(call.stream(), CellFunction.TIMES.ordinal(), call.self(), factor, call.into()));
    }

    private M scale(Per per, DenseOperand factors, M into) {
        return NativeCall.like(this, into, call -> MatrixNatives.scale(call.stream(), per.ordinal(), call.self(),
            call.operand(factors, "factors"), call.into()));
    }

    private M noise(Noise noise, double amount, long seed, M into) {
        return NativeCall.like(this, into,
            call -> MatrixNatives.noise(call.stream(), noise.ordinal(), call.self(), amount, seed, call.into()));
    }
}
