package dev.ferrule;

/** The driver or one of NVIDIA's libraries reported a failure. The message names the function and its status. */
public final class CudaStatusException extends FerruleException {
    private static final long serialVersionUID = 1L;

    private final int status;
    private final String library;

    CudaStatusException(String message, int status, String library) {
        super(message);
        this.status = status;
        this.library = library;
    }

    /** {@return whose status it is: "the NVIDIA driver", or a name such as "cuBLAS"} */
    public String library() {
        return library;
    }

    /** {@return the status code, as {@link #library()} defines it} */
    public int status() {
        return status;
    }
}
