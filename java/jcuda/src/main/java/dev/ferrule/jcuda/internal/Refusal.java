package dev.ferrule.jcuda.internal;

/** A failed check. It never reaches the user: {@link Library} turns it into a status or a {@code CudaException}. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** What every library has a status for. */
    enum Problem { INVALID_VALUE, INVALID_HANDLE, OUT_OF_MEMORY, NOT_SUPPORTED, UNAVAILABLE, FAILED }

    /** Null where {@code status} says it. */
    final Problem problem;
    final int status;

    private Refusal(Problem problem, int status, String message) {
        super(message, null, false, false);
        this.problem = problem;
        this.status = status;
    }

    public static Refusal invalid(String message) {
        return new Refusal(Problem.INVALID_VALUE, 0, message);
    }

    public static Refusal badHandle(String message) {
        return new Refusal(Problem.INVALID_HANDLE, 0, message);
    }

    public static Refusal notSupported(String message) {
        return new Refusal(Problem.NOT_SUPPORTED, 0, message);
    }

    /** A refusal with a status of the library whose function is running. */
    public static Refusal of(int status, String message) {
        return new Refusal(null, status, message);
    }

    /** Returns {@code value}, or refuses it by name. */
    public static int inRange(int value, int least, int most, String name) {
        if (value < least || value > most) {
            throw invalid(name + " is " + value + ", but must be from " + least + " to " + most);
        }
        return value;
    }

    /** Returns a size as an int, or refuses it by name. */
    public static int size(long value, String name) {
        if (value < 0 || value > Integer.MAX_VALUE) {
            throw invalid(name + " is " + value + ", but must be from 0 to " + Integer.MAX_VALUE);
        }
        return (int) value;
    }
}
