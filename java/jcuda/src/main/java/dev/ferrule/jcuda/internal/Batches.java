package dev.ferrule.jcuda.internal;

import dev.ferrule.internal.Handle;
import jcuda.Pointer;

/** Turns an array of device pointers, which is itself in device memory, into places that the core can check. */
public final class Batches {
    private Batches() {
    }

    /** An allocation's id and an offset for each pointer. A null pointer has the id 0. */
    public static long[] places(Handle queue, Pointer array, int count, String name) {
        long bytes = (long) Refusal.inRange(count, 0, Integer.MAX_VALUE / 2, "batchCount") * Long.BYTES;
        if (bytes > Pointers.room(array)) {
            throw Refusal.invalid(name + " needs " + bytes + " bytes, but has " + Pointers.room(array));
        }
        long[] addresses = new long[count];
        Copies.small(queue, Pointer.to(addresses), array, bytes);
        long[] places = new long[2 * count];
        for (int i = 0; i < count; i++) {
            Allocation allocation = Allocation.containing(addresses[i]);
            if (allocation != null) {
                places[2 * i] = allocation.id;
                places[2 * i + 1] = addresses[i] - allocation.address;
            } else if (addresses[i] != 0) {
                throw Refusal.invalid(name + "[" + i + "] is not in any live allocation");
            }
        }
        return places;
    }
}
