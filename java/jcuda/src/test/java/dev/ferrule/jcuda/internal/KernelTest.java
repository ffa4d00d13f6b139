package dev.ferrule.jcuda.internal;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferrule.jcuda.Fixture;
import java.nio.ByteBuffer;
import java.util.Arrays;
import jcuda.Pointer;
import jcuda.runtime.JCuda;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** How arguments are laid out for a parameter list, which needs no GPU. */
@Tag(Fixture.FERRULE)
class KernelTest extends Fixture {
    private static long[] words(int size, Pointer... arguments) {
        Kernel kernel = new Kernel("k", new Resource(0, null), new int[] {0, 0, size});
        long[] frame = kernel.frame(arguments);
        return Arrays.copyOf(frame, frame.length / 2);
    }

    private static void assertRefusal(int size, Pointer argument, String part) {
        String message = assertThrows(Refusal.class, () -> words(size, argument)).getMessage();
        assertTrue(message.startsWith("parameter 0 of k") && message.contains(part), message);
    }

    @Test
    void aShorterIntegerIsExtendedWithZeros() {
        assertArrayEquals(new long[] {0}, words(8, Pointer.to(new int[] {0})));
        assertArrayEquals(new long[] {0xffff_ffffL}, words(8, Pointer.to(new int[] {-1})));
        assertArrayEquals(new long[] {0xfffe}, words(4, Pointer.to(new short[] {-2})));
    }

    @Test
    void aLongIsCutOnlyIfItFits() {
        assertEquals(-5, (int) words(4, Pointer.to(new long[] {-5}))[0]);
        assertArrayEquals(new long[] {0xffff_ffffL}, words(4, Pointer.to(new long[] {0xffff_ffffL})));
        assertRefusal(4, Pointer.to(new long[] {1L << 32}), "cannot hold");
        assertRefusal(4, Pointer.to(new long[] {Integer.MIN_VALUE - 1L}), "cannot hold");
    }

    @Test
    void aStructIsCopiedByteForByteFromAnyOffset() {
        assertArrayEquals(new long[] {0x3_0000_0002L, 4},
            words(12, Pointer.to(new int[] {1, 2, 3, 4, 5}).withByteOffset(4)));
        assertArrayEquals(new long[] {0x04030201}, words(4, Pointer.to(ByteBuffer.allocateDirect(4).asIntBuffer()
            .put(0, 0x01020304))));
    }

    @Test
    void aPointerGoesWithItsAllocation() {
        Pointer device = allocate(16);
        long[] frame = new Kernel("k", new Resource(0, null), new int[] {0, 0, 8})
            .frame(new Pointer[] {Pointer.to(device.withByteOffset(4))});
        Allocation allocation = Pointers.allocation(device);
        assertArrayEquals(new long[] {allocation.address + 4, allocation.id}, frame);
        assertArrayEquals(new long[] {0}, words(8, Pointer.to(new Pointer())));
    }

    @Test
    void theUsualMistakesAreRefused() {
        assertRefusal(4, Pointer.to(new double[] {1.5}), "cannot hold");
        assertRefusal(8, Pointer.to(new float[] {1.5f}), "a float");
        assertRefusal(4, Pointer.to(allocate(4)), "a pointer");
        assertRefusal(8, allocate(8), "Pointer.to");
        assertRefusal(4, Pointer.to(new int[0]), "no value");
        assertThrows(Refusal.class, () -> words(8, Pointer.to(Pointer.to(new int[1]))));
        assertThrows(Refusal.class, () -> words(4));
    }

    @Test
    void aSurplusArgumentIsNotRead() {
        assertArrayEquals(new long[] {7}, words(4, Pointer.to(new int[] {7}), null));
    }

    @Test
    void anArgumentMayBeInPinnedMemory() {
        Pointer pinned = new Pointer();
        JCuda.cudaMallocHost(pinned, 16);
        pinned.getByteBuffer().putInt(4, 1).putInt(8, 2).putInt(12, 3);
        assertArrayEquals(new long[] {0x2_0000_0001L, 3}, words(12, pinned.withByteOffset(4)));
        assertThrows(Refusal.class, () -> words(12, pinned.withByteOffset(8)));
        JCuda.cudaFreeHost(pinned);
    }
}
