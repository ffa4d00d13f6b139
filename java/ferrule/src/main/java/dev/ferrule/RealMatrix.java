package dev.ferrule;

import static dev.ferrule.internal.Failures.required;

import dev.ferrule.internal.Handle;
import java.util.Locale;

/**
 * What {@link DenseMatrix} and {@link SparseMatrix} share.
 *
 * @param <M> the kind of matrix
 */
public abstract sealed class RealMatrix<M extends RealMatrix<M>> extends DeviceMatrix implements View<M>
        permits DenseMatrix, SparseMatrix {
    private final Precision precision;

    RealMatrix(Device device, Precision precision, long id) {
        this(device, precision, id, null);
    }

    RealMatrix(Device device, Precision precision, long id, Object lender) {
        super(device, id, lender);
        this.precision = precision;
    }

    @Override
    public Precision precision() {
        return precision;
    }

    @Override
    public double get(int row, int column) {
        return cell(row, column);
    }

    /** A matrix of this kind. */
    abstract M wrap(Device owner, long id, Precision ofValues);

    @Override
    final String format(double value) {
        return String.format(Locale.ROOT, " %11.5g", value);
    }

    /** In the methods from here on, a null {@code into} asks for a new matrix. */
    final M result(long id, M into) {
        return into == null ? wrap(device(), id, precision) : into;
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
}
