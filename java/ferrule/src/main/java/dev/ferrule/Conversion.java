package dev.ferrule;

/** Where a single-precision transfer converts between double and float. Every choice gives the same bits. */
public enum Conversion {
    /** The place that Ferrule has measured to be faster. */
    AUTO(0),
    /** On the CPU, so that floats cross the bus. */
    HOST(1),
    /** On the device, so that doubles cross the bus. */
    DEVICE(2);

    private final int code;

    Conversion(int code) {
        this.code = code;
    }

    int code() {
        return code;
    }
}
