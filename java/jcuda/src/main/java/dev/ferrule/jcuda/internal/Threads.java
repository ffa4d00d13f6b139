package dev.ferrule.jcuda.internal;

import dev.ferrule.internal.Loader;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import jcuda.NativePointerObject;
import jcuda.Pointer;

/** Numbers Java's threads, since a virtual one takes its context from one of the system's threads to the next. */
final class Threads {
    private static final AtomicLong COUNT = new AtomicLong();
    /** An array, so that a thread does not keep this class's loader alive. */
    private static final ThreadLocal<long[]> ID = new ThreadLocal<>();
    private static final Map<Long, Reference<Thread>> KNOWN = new ConcurrentHashMap<>();
    private static final int FEW = 64;
    private static volatile int survivors;

    private Threads() {
    }

    /** Comes before any other use of {@link JCudaNatives}, and loads the library if need be. */
    static long id() {
        long[] id = ID.get();
        return id == null ? admit() : id[0];
    }

    private static long admit() {
        Objects.requireNonNull(Fields.ACCESS);
        Loader.load();
        JCudaNatives.open(Hidden.FINGERPRINT, NativePointerObject.class, Pointer.class, Callbacks.class);
        forgetEnded();
        long[] id = {COUNT.incrementAndGet()};
        KNOWN.put(id[0], new WeakReference<>(Thread.currentThread()));
        ID.set(id);
        return id[0];
    }

    /**
     * An ended thread's stream would share the device's few channels with those of new threads. Many threads are looked
     * through only as often as their number doubles. A {@code Cleaner} would keep this class's loader.
     */
    private static void forgetEnded() {
        if (KNOWN.size() <= FEW || KNOWN.size() >= 2 * survivors) {
            KNOWN.forEach((id, reference) -> {
                Thread thread = reference.get();
                if ((thread == null || !thread.isAlive()) && KNOWN.remove(id) != null) {
                    JCudaNatives.forgetThread(id);
                }
            });
            survivors = KNOWN.size();
        }
    }
}
