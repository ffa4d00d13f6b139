package dev.ferrule;

/** The driver or one of NVIDIA's libraries reported a failure. The message names the function and its status. */
public final class CudaStatusException extends FerruleException {
    private static final long serialVersionUID = 1L;

    private final int status;

    CudaStatusException(String message, int status) {
        super(message);
        this.status = status;
    }

    /** {@return the status code, as the library that the message names defines it} */
    public int status() {
        return status;
    }
}
