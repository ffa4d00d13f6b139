package dev.ferrule.systemds.internal.hooks;

import java.util.stream.IntStream;

/** Shares a loop out among the cores. */
final class Ranges {
    /** More than there are cores, since rows differ in length. */
    private static final int PARTS = 128;

    interface Loop {
        void run(int first, int end);
    }

    private Ranges() {
    }

    static void forEach(int count, boolean inParallel, Loop loop) {
        if (inParallel) {
            IntStream.range(0, PARTS).parallel()
                .forEach(part -> loop.run((int) ((long) count * part / PARTS), (int) (count * (part + 1L) / PARTS)));
        } else {
            loop.run(0, count);
        }
    }
}
