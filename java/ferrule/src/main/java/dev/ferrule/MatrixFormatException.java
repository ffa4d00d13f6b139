package dev.ferrule;

/** A matrix file is malformed, or beyond Ferrule's limits. The message gives the line and the cause. */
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
