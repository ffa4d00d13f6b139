package dev.ferrule;

/** Something that the call needs is missing. The message's first line names it and says what to do. */
public final class UnavailableException extends FerruleException {
    private static final long serialVersionUID = 1L;

    UnavailableException(String message) {
        super(message);
    }
}
