package dev.ferrule;

/** The type of the values in device memory. */
public enum Precision {
    /** 32-bit floating point. */
    SINGLE(Float.BYTES),
    /** 64-bit floating point. */
    DOUBLE(Double.BYTES);

    private final int bytes;

    Precision(int bytes) {
        this.bytes = bytes;
    }

    /** {@return the size of one value} */
    public int bytes() {
        return bytes;
    }
}
