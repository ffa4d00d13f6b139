package dev.ferrule.jcuda.internal;

import dev.ferrule.internal.Address;
import dev.ferrule.internal.CoreNatives;
import dev.ferrule.internal.RuntimeNatives;
import java.lang.ref.Cleaner;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import jcuda.Pointer;

/** Memory that a function of {@code jcuda.*} handed out. The core's table has the last word on whether it is live. */
public final class Allocation extends Resource {
    /** Where memory comes from. */
    public enum Kind { DEVICE, PINNED, MANAGED, MODULE_GLOBAL }

    /** By address, for pointers that have been through device memory as plain numbers. */
    private static final ConcurrentSkipListMap<Long, Allocation> LIVE = new ConcurrentSkipListMap<>();

    final Address start;
    final long address;
    final Kind kind;
    private final long bytes;
    private volatile boolean isFreed;

    /** Starts its thread on first use. */
    private static final class Views {
        static final Cleaner CLEANER = Cleaner.create();
    }

    private Allocation(long id, Kind kind) {
        super(id, freed -> CoreNatives.free(Address.ofAllocation(freed)));
        this.kind = kind;
        start = Address.ofAllocation(id);
        long[] extent = RuntimeNatives.addressAndBytes(id);
        address = extent[0];
        bytes = extent[1];
    }

    /** Takes charge of an entry in the core's table. */
    static Allocation adopt(long id, Kind kind) {
        Allocation allocation = new Allocation(id, kind);
        allocation.context.resources.add(allocation);
        LIVE.put(allocation.address, allocation);
        return allocation;
    }

    static Allocation containing(long address) {
        Map.Entry<Long, Allocation> below = LIVE.floorEntry(address);
        return below != null && address - below.getKey() < below.getValue().bytes ? below.getValue() : null;
    }

    public boolean isHostVisible() {
        return kind == Kind.PINNED || kind == Kind.MANAGED;
    }

    public long bytes() {
        return bytes;
    }

    /** A view of host-visible memory. Its addresses stay valid while it is reachable, even after a free. */
    public ByteBuffer view(long offset, int length) {
        if (isFreed) {
            throw new IllegalStateException("this memory has been freed");
        }
        long hold = RuntimeNatives.hold(id);
        try {
            ByteBuffer view = RuntimeNatives.view(hold, offset, length);
            Views.CLEANER.register(view, () -> RuntimeNatives.letGo(hold));
            return view;
        } catch (RuntimeException e) {
            RuntimeNatives.letGo(hold);
            throw e;
        }
    }

    boolean isFreed() {
        return isFreed;
    }

    void fill(Pointer pointer) {
        Fields.fill(pointer, address, this, 0);
    }

    @Override
    void close() {
        isFreed = true;
        LIVE.remove(address, this);
        super.close();
    }
}
