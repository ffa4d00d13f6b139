// Generated from src/bridge, which says how.
package dev.ferrule.internal;

/** Makes the calling thread run short of memory. Only the tests have this class. */
public final class RationNatives {
    static {
        Loader.bind(RationNatives.class);
    }

    private RationNatives() {
    }

    public static native void rationAllocations(int count);
}
