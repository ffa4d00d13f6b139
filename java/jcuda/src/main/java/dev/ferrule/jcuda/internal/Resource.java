package dev.ferrule.jcuda.internal;

import java.util.function.LongConsumer;
import jcuda.NativePointerObject;

/** Something in one of the native library's tables, which ends with its context at the latest. */
public class Resource {
    final long id;
    final Context context = Context.current();
    private final LongConsumer release;
    private volatile Handles.Cell cell;

    Resource(long id, LongConsumer release) {
        this.id = id;
        this.release = release;
    }

    /** The native id behind a live handle. */
    public static long id(NativePointerObject handle, String name) {
        return Handles.get(handle, Resource.class, name).id;
    }

    /** Ends a live handle, and what it stands for. */
    public static void destroy(NativePointerObject handle, String name) {
        Handles.destroy(handle, Resource.class, name).close();
    }

    /** Hands this to its context, and to the user through a handle that is not null. {@code raw} may be 0. */
    final void publish(NativePointerObject handle, long raw) {
        context.resources.add(this);
        cell = new Handles.Cell(this, raw);
        cell.fill(handle, "the result");
    }

    void close() {
        context.resources.remove(this);
        if (cell != null) {
            cell.destroy();
        }
        release.accept(id);
    }
}
