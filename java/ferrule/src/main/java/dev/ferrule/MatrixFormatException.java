package dev.ferrule;

/**
 * A matrix file is malformed, beyond Ferrule's limits, or too large for the Java heap. The message gives the file, the
 * line and the cause.
 */
public final class MatrixFormatException extends FerruleException {
    private static final long serialVersionUID = 1L;

    private final long line;

    MatrixFormatException(String message, long line) {
        super(message);
        this.line = line;
    }

    /** {@return the line at fault, counted from 1} */
    public long line() {
        return line;
    }
}
