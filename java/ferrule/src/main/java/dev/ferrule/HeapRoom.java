package dev.ferrule;

import java.lang.ref.WeakReference;

/** Decides from a file's header whether its matrix fits the Java heap. Each serves one read. */
final class HeapRoom {
    private String need = "the matrix needs more";
    private long line = 1;

    /** The library calls this, by name, before it reads any entry. */
    void require(long rows, long columns, long bytes, long sizeLine) {
        need = "the " + rows + " x " + columns + " matrix needs " + bytes + " bytes";
        line = sizeLine;
        if (bytes > Runtime.getRuntime().maxMemory() || bytes > free() && collect() && bytes > free()) {
            throw refusal("has " + free() + " free");
        }
    }

    /** For a heap that seemed to have the room: a collector may not let one array have all of it. */
    MatrixFormatException shortage() {
        return refusal("could not make its arrays with " + free() + " free");
    }

    private MatrixFormatException refusal(String room) {
        return new MatrixFormatException("line " + line + ": " + need + ", but the Java heap " + room + " of "
            + Runtime.getRuntime().maxMemory() + ": raise -Xmx, or use SparseMatrix.read, which needs no heap", line);
    }

    private static long free() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
    }

    /** Says whether the collector ran. A JVM may be set to ignore the request, and its garbage then looks live. */
    private static boolean collect() {
        WeakReference<Object> garbage = new WeakReference<>(new Object());
        System.gc();
        return garbage.refersTo(null);
    }
}
