package dev.ferrule;

/** A snapshot of one device's memory, in bytes. The counters cover every {@link Device} opened on it. */
public final class MemoryUsage {
    private final long live;
    private final long cached;
    private final long peak;
    private final long free;
    private final long total;
    private final long pinned;

    MemoryUsage(long[] counters) {
        live = counters[0];
        cached = counters[1];
        peak = counters[2];
        free = counters[3];
        total = counters[4];
        pinned = counters[5];
    }

    /** {@return what is allocated and not yet freed} */
    public long liveBytes() {
        return live;
    }

    /** {@return what Ferrule keeps for reuse, and gives back before it reports that memory has run out} */
    public long cachedBytes() {
        return cached;
    }

    /** {@return the most that has been live at once, the scratch memory of routines included} */
    public long peakBytes() {
        return peak;
    }

    /** {@return what the device has free, besides the cached bytes} */
    public long freeBytes() {
        return free;
    }

    /** {@return the size of the device's memory} */
    public long totalBytes() {
        return total;
    }

    /** {@return the host memory that this process holds for staging transfers} */
    public long pinnedBytes() {
        return pinned;
    }

    @Override
    public String toString() {
        return "MemoryUsage[live=" + live + ", cached=" + cached + ", peak=" + peak + ", free=" + free
            + ", total=" + total + ", pinned=" + pinned + "]";
    }
}
