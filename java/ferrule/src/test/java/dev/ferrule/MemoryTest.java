package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class MemoryTest extends DeviceFixture {
    @Test
    void countersFollowAllocations() {
        MemoryUsage before = device.memory();
        DevicePointer pointer = device.allocate(100L * MIB);
        MemoryUsage during = device.memory();
        pointer.close();
        device.synchronize();
        MemoryUsage after = device.memory();
        device.trim();

        assertEquals(100L * MIB, pointer.bytes());
        assertEquals(before.liveBytes() + 100L * MIB, during.liveBytes());
        assertEquals(Math.max(before.peakBytes(), during.liveBytes()), during.peakBytes());
        assertTrue(during.freeBytes() > 0 && during.freeBytes() <= during.totalBytes(), during.toString());
        assertEquals(before.liveBytes(), after.liveBytes());
        assertEquals(during.peakBytes(), after.peakBytes());
        assertTrue(after.cachedBytes() >= 100L * MIB, after.toString());
        assertTrue(device.memory().cachedBytes() < after.cachedBytes(), device.memory().toString());
    }

    @Test
    void countersAndMemoryAreSharedWithStreamsThatHaveClosed() {
        long before = device.memory().liveBytes();
        DevicePointer pointer;
        try (Device other = Device.open()) {
            pointer = other.allocate(1024);
            other.upload(new int[] {1, 2}, pointer);
        }
        assertEquals(before + 1024, device.memory().liveBytes());
        assertArrayEquals(new int[] {1, 2}, downloadInts(pointer, 2));
        pointer.close();
    }

    @Test
    void temporariesReuseTheirMemory() {
        device.trim();
        device.allocate(MIB).close();
        device.synchronize();
        long cached = device.memory().cachedBytes();
        for (int i = 0; i < 10_000; i++) {
            try (DevicePointer temporary = device.allocate(MIB)) {
                device.clear(temporary, 64);
            }
        }
        device.synchronize();
        assertTrue(cached >= MIB, "cached " + cached);
        assertEquals(cached, device.memory().cachedBytes());
    }

    @Test
    void exhaustionGivesBackTheCacheAndLeavesTheDeviceUsable() {
        DevicePointer kept = uploadInts(1, 2, 3);
        device.allocate(200L * MIB).close();
        for (long bytes : new long[] {device.memory().totalBytes() + 1, Long.MAX_VALUE}) {
            assertMentions(assertThrows(OutOfDeviceMemoryException.class, () -> device.allocate(bytes)).getMessage(),
                bytes);
        }
        assertTrue(device.memory().cachedBytes() < 200L * MIB, device.memory().toString());
        assertArrayEquals(new int[] {1, 2, 3}, downloadInts(kept, 3));
        assertArrayEquals(new int[] {4}, downloadInts(uploadInts(4), 1));
    }

    @Test
    void aFreedPointerStaysRefusedWhenItsMemoryIsReused() {
        DevicePointer freed = device.allocate(8);
        DevicePointer inside = freed.withByteOffset(4);
        freed.close();
        DevicePointer successor = uploadInts(1, 2);
        assertThrows(ClosedException.class, () -> device.upload(new int[2], freed));
        assertThrows(ClosedException.class, () -> device.download(inside, new int[1]));
        assertThrows(ClosedException.class, () -> device.copy(freed, successor, 8));
        assertThrows(ClosedException.class, () -> device.clear(freed, 8));
        assertThrows(ClosedException.class, freed::close);
        assertArrayEquals(new int[] {1, 2}, downloadInts(successor, 2));
    }

    @Test
    void anEmptyAllocationIsFreedOnceLikeAnyOther() {
        DevicePointer empty = device.allocate(0);
        assertRefused("upload", () -> device.upload(new int[1], empty), 4, 0);
        empty.close();
        assertThrows(ClosedException.class, empty::close);
    }

    @Test
    void onlyTheStartOfAnAllocationFreesIt() {
        DevicePointer pointer = uploadInts(1, 2);
        DevicePointer second = pointer.withByteOffset(4);
        assertThrows(InvalidArgumentException.class, second::close);
        assertRefused("withByteOffset", () -> second.withByteOffset(5), 5, 8);
        assertRefused("withByteOffset", () -> second.withByteOffset(-5), -5, 8);
        assertEquals(4, second.bytes());
        assertArrayEquals(new int[] {1, 2}, downloadInts(second.withByteOffset(-4), 2));
    }

    @Test
    void copiesBeyondAnAllocationGiveBothSizes() {
        int[] values = random.ints(1024).toArray();
        DevicePointer small = uploadInts(values);
        DevicePointer large = allocate(8192);
        int[] array = new int[2048];
        assertRefused("upload", () -> device.upload(array, small), "destination", 8192, 4096);
        assertRefused("download", () -> device.download(small, array), "source", 8192, 4096);
        assertRefused("copy", () -> device.copy(large, small, 8192), "destination", 8192, 4096);
        assertRefused("copy", () -> device.copy(small, large, 8192), "source", 8192, 4096);
        assertRefused("copy", () -> device.copy(small, large, -1), -1);
        assertRefused("copy", () -> device.copy(large, small.withByteOffset(8), Long.MAX_VALUE));
        assertRefused("clear", () -> device.clear(small, 8192), 8192, 4096);
        assertRefused("upload", () -> device.upload(new int[1024], small.withByteOffset(4)), 4096);
        assertRefused("upload", () -> device.upload(array, null), "destination");
        assertRefused("allocate", () -> device.allocate(-1), -1);
        assertArrayEquals(new int[2048], array);
        assertArrayEquals(values, downloadInts(small, 1024));
    }

    @Test
    void aClosedDeviceRefusesWork() {
        Device closed = Device.open();
        closed.close();
        closed.close();
        try (Device successor = Device.open()) {
            assertThrows(ClosedException.class, () -> closed.allocate(8));
            assertThrows(ClosedException.class, () -> closed.upload(new int[1], allocate(4)));
            assertThrows(ClosedException.class, closed::synchronize);
            successor.synchronize();
        }
    }
}
