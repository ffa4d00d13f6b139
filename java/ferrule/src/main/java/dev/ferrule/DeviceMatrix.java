package dev.ferrule;

import static dev.ferrule.internal.Failures.required;

import dev.ferrule.internal.LeakWatch;
import dev.ferrule.internal.MatrixNatives;
import java.util.function.Consumer;

/**
 * A matrix in device memory, whose shape never changes. {@link #close()} or a {@link Scope} frees it.
 *
 * <p>An operation runs on the {@link Device} of the matrix that it writes, and a new result takes the device of the
 * matrix that the method was called on. Operands may come from other streams of the same GPU. Any thread may call.
 */
public abstract sealed class DeviceMatrix implements AutoCloseable permits RealMatrix, BoolMatrix {
    /** In place of a handle: no operand, or a result that is to be a new matrix. */
    static final long NONE = 0;

    private static final int CORNER = 6;

    volatile Scope owner;
    private final Device device;
    private final long handle;
    private final int rows;
    private final int columns;
    private final LeakWatch watch;
    private volatile boolean isClosed;

    DeviceMatrix(Device device, long handle) {
        this.device = device;
        this.handle = handle;
        long shape = MatrixNatives.shape(handle);
        rows = (int) (shape >>> Integer.SIZE);
        columns = (int) shape;
        watch = new LeakWatch("A %s of %s x %s", getClass().getSimpleName(), rows, columns);
        Scope.adopt(this);
    }

    /** {@return the stream of work that this matrix belongs to} */
    public final Device device() {
        return device;
    }

    /** {@return the number of rows} */
    public final int rows() {
        return rows;
    }

    /** {@return the number of columns} */
    public final int columns() {
        return columns;
    }

    /** Frees the matrix. Work that is already queued on it still finishes. Closing again does nothing. */
    @Override
    public final void close() {
        isClosed = true;
        watch.closed();
        MatrixNatives.close(handle);
        Scope scope = owner;
        if (scope != null) {
            scope.forget(this);
        }
    }

    /** {@return the shape, and the values of the top left corner, for which it waits} */
    @Override
    public final String toString() {
        try {
            StringBuilder text = new StringBuilder(title()).append(", ").append(details());
            for (int row = 0; row < Math.min(rows, CORNER) && columns > 0; row++) {
                text.append('\n');
                for (int column = 0; column < Math.min(columns, CORNER); column++) {
                    text.append(format(cell(row, column)));
                }
                text.append(columns > CORNER ? " ..." : "");
            }
            return text.append(rows > CORNER && columns > 0 ? "\n ..." : "").toString();
        } catch (ClosedException e) {
            return title() + (isClosed ? ", closed" : ", on a closed device");
        }
    }

    abstract String details();

    abstract String format(double value);

    final double cell(int row, int column) {
        return MatrixNatives.get(stream(), handle(), row, column);
    }

    final long stream() {
        return Device.stream(device);
    }

    final long handle() {
        return handle(this, "the matrix");
    }

    static long handle(DeviceMatrix matrix, String name) {
        if (required(matrix, name).isClosed) {
            throw new ClosedException(name + " (" + matrix.title() + ") has been closed");
        }
        return matrix.handle;
    }

    /** Finishes a new matrix, and closes it if that fails. */
    static <M extends DeviceMatrix> M initialized(M matrix, Consumer<M> initializer) {
        try {
            initializer.accept(matrix);
            return matrix;
        } catch (RuntimeException | Error e) {
            matrix.close();
            throw e;
        }
    }

    private String title() {
        return getClass().getSimpleName() + " " + rows + " x " + columns;
    }
}
