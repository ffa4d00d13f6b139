package dev.ferrule;

import static dev.ferrule.internal.Failures.required;

import dev.ferrule.internal.Address;
import dev.ferrule.internal.MatrixNatives;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/** Dense values as Java arrays and as files. Each method waits for the device. */
public sealed interface Downloads extends Operand permits DenseOperand {
    /** {@return the values, row by row} */
    default double[] toArray() {
        return toArray(new double[DenseMatrix.arrayLength(rows(), columns())]);
    }

    /** {@return {@code into}, which receives the values row by row} */
    default double[] toArray(double[] into) {
        return download(into, Address.of(required(into, "into")), into.length, Double.BYTES);
    }

    /** {@return the values of a single-precision matrix, row by row} */
    default float[] toFloatArray() {
        return toFloatArray(new float[DenseMatrix.arrayLength(rows(), columns())]);
    }

    /** {@return {@code into}, which receives {@link #toFloatArray()}} */
    default float[] toFloatArray(float[] into) {
        return download(into, Address.of(required(into, "into")), into.length, Float.BYTES);
    }

    /** {@return the values, as an array of rows} */
    default double[][] toRows() {
        double[][] rows = new double[rows()][columns()];
        inBatches((row, batch, start) -> System.arraycopy(batch, start, rows[row], 0, rows[row].length));
        return rows;
    }

    /** {@return the values of a single-precision matrix, as an array of rows} */
    default float[][] toFloatRows() {
        if (precision() != Precision.SINGLE) {
            throw new InvalidArgumentException(
                "toFloatRows: the matrix is DOUBLE, but a float array needs a SINGLE one: see toPrecision");
        }
        float[][] rows = new float[rows()][columns()];
        inBatches((row, batch, start) -> {
            for (int column = 0; column < rows[row].length; column++) {
                rows[row][column] = (float) batch[start + column];
            }
        });
        return rows;
    }

    /** {@return the values, row by row} Each must be a whole number that an {@code int} holds. */
    default int[] toIntArray() {
        int columns = columns();
        int[] values = new int[DenseMatrix.arrayLength(rows(), columns)];
        inBatches((row, batch, start) -> {
            for (int column = 0; column < columns; column++) {
                double value = batch[start + column];
                if (value != (int) value) {
                    throw new InvalidArgumentException("toIntArray: the value at (" + row + ", " + column + ") is "
                        + value + ", but must be a whole number that an int holds");
                }
                values[row * columns + column] = (int) value;
            }
        });
        return values;
    }

    /**
     * {@return {@code into}, whose remaining bytes receive the values row by row} They have this precision and the
     * buffer's own byte order. Its position does not move.
     */
    default ByteBuffer toBuffer(ByteBuffer into) {
        int length = Uploads.valuesIn(required(into, "into"), this);
        if (into.isReadOnly()) {
            throw new InvalidArgumentException("toBuffer: the buffer is read-only");
        } else if (Uploads.isPlain(into)) {
            download(into, Address.of(into).plus(into.position()), length, precision().bytes());
        } else if (precision() == Precision.SINGLE) {
            into.asFloatBuffer().put(toFloatArray());
        } else {
            into.asDoubleBuffer().put(toArray());
        }
        return into;
    }

    /** Writes a Matrix Market file, as {@code array real general}. */
    default void write(Path file) throws IOException {
        MatrixFiles.write(this, file);
    }

    /** Writes a NumPy {@code .npy} file of two dimensions, in C order. It is replaced whole or not at all. */
    default void writeNpy(Path file) throws IOException {
        MatrixFiles.writeNpy(this, file);
    }

    private void inBatches(RowSink sink) {
        NativeCall.value(this, null, call -> {
            int batchRows = DenseMatrix.batchRows(rows(), columns());
            double[] batch = new double[batchRows * columns()];
            MatrixNatives.toBatches(call.stream(), call.self(), batchRows, Address.of(batch), from -> {
                for (int row = 0; row < Math.min(batchRows, rows() - from); row++) {
                    sink.accept(from + row, batch, row * columns());
                }
            });
            return null;
        });
    }

    private <A> A download(A array, Address start, int length, int width) {
        return NativeCall.value(this, null, call -> {
            MatrixNatives.toArray(call.stream(), call.self(), start, length, width);
            return array;
        });
    }
}
