package dev.ferrule.jcuda.internal;

import dev.ferrule.internal.Address;
import dev.ferrule.internal.Loader;
import dev.ferrule.internal.RuntimeNatives;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jcuda.Pointer;

/** Memory that a function of {@code jcuda.*} handed out. The core's table has the last word on whether it is live. */
public final class Allocation extends Resource {
    /** Where memory comes from. */
    public enum Kind { DEVICE, PINNED, MANAGED, MODULE_GLOBAL, FOREIGN }

    private static final Map<Long, Allocation> BY_ID = new ConcurrentHashMap<>();

    final Address start;
    final long address;
    final Kind kind;
    private final long bytes;
    private volatile boolean isFreed;

    private Allocation(long id, Kind kind) {
        super(id, RuntimeNatives::free);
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
        BY_ID.put(id, allocation);
        return allocation;
    }

    /** For a pointer that has been a plain number. It is null unless the address is ours, or another library's. */
    static Allocation containing(long address) {
        Loader.load();
        long own = RuntimeNatives.ownAllocation(address);
        long foreign = own != 0 ? 0 : RuntimeNatives.foreignAllocation(Devices.stream(), address);
        return foreign == 0 ? BY_ID.get(own) : new Allocation(foreign, Kind.FOREIGN);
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
            Cleanup.after(view, () -> RuntimeNatives.letGo(hold));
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
        BY_ID.remove(id);
        super.close();
    }
}
