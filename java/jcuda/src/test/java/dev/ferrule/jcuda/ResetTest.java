package dev.ferrule.jcuda;

import static jcuda.runtime.JCuda.cudaDeviceReset;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaMalloc;

import jcuda.Pointer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** Comes last, since JCuda's libraries do not all outlive a reset. */
@Order(Integer.MAX_VALUE)
class ResetTest extends Fixture {
    @Test
    void aResetFreesEverythingAndLeavesTheDeviceUsable() {
        Pointer lost = new Pointer();
        cudaMalloc(lost, 1 << 20);
        cudaDeviceReset();
        assertRefused(() -> cudaFree(lost), "cudaErrorInvalidValue");
        assertInts(ints(1, 2), 1, 2);
    }
}
