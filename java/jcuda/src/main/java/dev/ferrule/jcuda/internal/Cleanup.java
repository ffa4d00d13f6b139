package dev.ferrule.jcuda.internal;

import java.lang.ref.Cleaner;

/** A class of its own, so that the thread starts only on first use. */
final class Cleanup {
    private static final Cleaner CLEANER = Cleaner.create();

    private Cleanup() {
    }

    static void after(Object unreachable, Runnable action) {
        CLEANER.register(unreachable, action);
    }
}
