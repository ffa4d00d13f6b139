package dev.ferrule;

/** The device had no room, even after cached memory was given back. Free something and call again. */
public final class OutOfDeviceMemoryException extends FerruleException {
    private static final long serialVersionUID = 1L;

    OutOfDeviceMemoryException(String message) {
        super(message);
    }
}
