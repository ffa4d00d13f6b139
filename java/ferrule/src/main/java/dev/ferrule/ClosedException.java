package dev.ferrule;

/** A pointer was used or freed after it had been freed, or a device was used after it had been closed. */
public final class ClosedException extends FerruleException {
    private static final long serialVersionUID = 1L;

    ClosedException(String message) {
        super(message);
    }
}
