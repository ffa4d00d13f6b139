// Generated from src/bridge, which says how.
package dev.ferrule.internal;

/** cuRAND's generators. */
public final class RandomNatives {
    static {
        Loader.bind(RandomNatives.class);
    }

    private RandomNatives() {
    }

    public static native long createGenerator(Handle stream, int kind);

    public static native void destroyGenerator(long generator);

    public static native void setGenerator(long generator, int setting, long value);

    public static native void generate(Handle stream, int precision, long generator, int distribution, Address output,
            long count, double first, double second);
}
