package dev.ferrule.jcuda.internal;

import dev.ferrule.internal.Address;
import dev.ferrule.internal.CoreNatives;
import dev.ferrule.internal.Handle;

/** Device memory from the pool, for the length of one call. */
final class Scratch implements AutoCloseable {
    final Address start;

    Scratch(Handle queue, long bytes) {
        start = Address.ofAllocation(CoreNatives.allocate(queue, bytes));
    }

    @Override
    public void close() {
        CoreNatives.free(start);
    }
}
