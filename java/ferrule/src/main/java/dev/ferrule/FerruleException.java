package dev.ferrule;

/** The base of every failure that Ferrule reports. Thrown as itself only for a fault inside Ferrule. */
public class FerruleException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    FerruleException(String message) {
        super(message);
    }
}
