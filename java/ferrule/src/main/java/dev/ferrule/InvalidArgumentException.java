package dev.ferrule;

/** An argument was refused: a dimension, an extent beyond its memory, an unknown constant or malformed CSR. */
public final class InvalidArgumentException extends FerruleException {
    private static final long serialVersionUID = 1L;

    InvalidArgumentException(String message) {
        super(message);
    }
}
