package dev.ferrule.jcuda;

import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import jcuda.Pointer;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;
import jcuda.jcusparse.JCusparse;
import jcuda.jcusparse.cusparseHandle;
import jcuda.jcusparse.cusparseMatDescr;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaEvent_t;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Ferrule adds no order and no wait to CUDA's, and leaves none out. A held stream shows both, with no clock. */
class OrderingTest extends Fixture {
    /** Follows a pointer in a table, and writes an int there. */
    private static final String PTX = """
        .version 7.0
        .target sm_70
        .address_size 64
        .visible .entry poke(.param .u64 table, .param .u32 value) {
            .reg .u64 %a; .reg .u32 %r;
            ld.param.u64 %a, [table]; ld.param.u32 %r, [value]; ld.u64 %a, [%a]; st.u32 [%a], %r;
            ret;
        }
        """;

    private final List<cudaStream_t> streams = new ArrayList<>();
    /** False if a held stream has given up waiting. */
    private final CompletableFuture<Boolean> gate = new CompletableFuture<Boolean>()
        .completeOnTimeout(false, 30, TimeUnit.SECONDS);

    private cudaStream_t stream(int flags) {
        cudaStream_t stream = new cudaStream_t();
        JCuda.cudaStreamCreateWithFlags(stream, flags);
        streams.add(stream);
        return stream;
    }

    private void hold(cudaStream_t stream) {
        JCuda.cudaStreamAddCallback(stream, (on, status, data) -> gate.join(), null, 0);
    }

    private void release() {
        assertTrue(gate.complete(true), "something waited for the held stream");
    }

    @AfterEach
    void destroyStreams() {
        gate.complete(true);
        JCuda.cudaDeviceSynchronize();
        streams.forEach(JCuda::cudaStreamDestroy);
    }

    @Test
    void aCallbackRunsOnAnotherThreadWhileItsCallerGoesOn() {
        cudaStream_t stream = stream(0);
        CompletableFuture<Thread> runner = new CompletableFuture<>();
        hold(stream);
        JCuda.cudaStreamAddCallback(stream, (on, status, data) -> runner.complete(Thread.currentThread()), null, 0);
        assertRefused(() -> JCuda.cudaStreamQuery(stream), "NotReady");
        release();
        JCuda.cudaStreamSynchronize(stream);
        assertNotSame(Thread.currentThread(), runner.getNow(Thread.currentThread()));
    }

    @Test
    @Tag(FERRULE)
    void aCallbackThatUsesTheDeviceIsRefusedAndDoesNotHang() {
        cudaStream_t stream = stream(0);
        Pointer memory = allocate(4);
        List<Runnable> uses = List.of(() -> JCuda.cudaStreamSynchronize(stream), () -> JCuda.cudaMemset(memory, 0, 4));
        CompletableFuture<Void> outcome = new CompletableFuture<>();
        JCuda.cudaLaunchHostFunc(stream, data -> outcome.completeAsync(() -> {
            uses.forEach(use -> assertRefused(use::run, "callback"));
            return null;
        }, Runnable::run), null);
        outcome.join();
    }

    @Test
    void streamsShareAnAllocationWithoutTakingTurns() {
        needGpu();
        Pointer both = ints(1, 2);
        cudaStream_t held = stream(0);
        cudaStream_t other = stream(0);
        JCuda.cudaMemsetAsync(both, 0, 4, other);
        JCuda.cudaDeviceSynchronize();
        hold(held);
        JCuda.cudaMemsetAsync(both, 0xff, 4, held);
        for (cudaStream_t stream : List.of(other, JCuda.cudaStreamPerThread)) {
            JCuda.cudaMemsetAsync(both.withByteOffset(4), 0, 4, stream);
            JCuda.cudaMemsetAsync(allocate(4), 0, 4, stream);
            JCuda.cudaStreamSynchronize(stream);
        }
        release();
        assertInts(both, -1, 0);
    }

    @Test
    void theNullStreamDoesNotWaitForANonBlockingOne() {
        Pointer values = ints(1, 2);
        hold(stream(JCuda.cudaStreamNonBlocking));
        assertInts(values, 1, 2);
        release();
    }

    @Test
    void aThreadThatWaitsHoldsUpNoOther() throws InterruptedException {
        needGpu();
        Pointer values = ints(1, 2);
        cudaStream_t other = stream(JCuda.cudaStreamNonBlocking);
        assertInts(values, 1, 2);
        hold(null);
        Thread waiter = new Thread(() -> JCuda.cudaStreamSynchronize(null));
        waiter.start();
        waiter.join(100);
        cudaEvent_t event = new cudaEvent_t();
        JCuda.cudaEventCreate(event);
        JCuda.cudaMemsetAsync(allocate(4), 0, 4, other);
        JCuda.cudaMemGetInfo(new long[1], new long[1]);
        assertRefused(() -> JCuda.cudaStreamQuery(null), "NotReady");
        release();
        waiter.join();
        JCuda.cudaEventDestroy(event);
    }

    @Test
    void resultsAreThereAfterAFree() {
        Pointer pinned = new Pointer();
        JCuda.cudaMallocHost(pinned, 4);
        ByteBuffer view = pinned.getByteBuffer(0, 4).order(ByteOrder.nativeOrder()).putInt(0, 0);
        Pointer unrelated = new Pointer();
        JCuda.cudaMalloc(unrelated, 4);
        Pointer values = ints(7);
        cudaStream_t stream = stream(JCuda.cudaStreamNonBlocking);
        JCuda.cudaDeviceSynchronize();
        JCuda.cudaStreamAddCallback(stream, (on, status, data) -> LockSupport.parkNanos(50_000_000), null, 0);
        JCuda.cudaMemcpyAsync(Pointer.to(view), values, 4, cudaMemcpyDeviceToHost, stream);
        JCuda.cudaFree(unrelated);
        assertEquals(7, view.getInt(0));
        JCuda.cudaFreeHost(pinned);
    }

    @Test
    void aCopyBetweenPeersKeepsToItsStream() {
        Pointer values = ints(1, 2);
        cudaStream_t stream = stream(JCuda.cudaStreamNonBlocking);
        JCuda.cudaDeviceSynchronize();
        JCuda.cudaMemsetAsync(values, 0, 4, stream);
        JCuda.cudaMemcpyPeerAsync(values.withByteOffset(4), 0, values, 0, 4, stream);
        JCuda.cudaStreamSynchronize(stream);
        assertInts(values, 0, 0);
        assertRefused(() -> JCuda.cudaDeviceDisablePeerAccess(0));
    }

    @Test
    void aLargeAllocationStartsAsZeros() {
        int[] zeros = new int[1 << 20];
        for (int round = 0; round < 3; round++) {
            Pointer memory = new Pointer();
            JCuda.cudaMalloc(memory, 4L * zeros.length);
            assertArrayEquals(zeros, ints(memory, zeros.length));
            JCuda.cudaMemset(memory, 1, 4L * zeros.length);
            JCuda.cudaFree(memory);
        }
    }

    @Test
    @Tag(FERRULE)
    void indicesThatAKernelReachesThroughATableAreCheckedAgain() {
        needGpu();
        Real real = Real.DOUBLE;
        CUmodule module = new CUmodule();
        CUfunction poke = new CUfunction();
        JCudaDriver.cuModuleLoadData(module, PTX);
        JCudaDriver.cuModuleGetFunction(poke, module, "poke");
        cusparseHandle handle = new cusparseHandle();
        cusparseMatDescr general = new cusparseMatDescr();
        JCusparse.setExceptionsEnabled(true);
        JCusparse.cusparseCreate(handle);
        JCusparse.cusparseCreateMatDescr(general);
        Pointer[] csr = {upload(real, 2), ints(0, 1), ints(0)};
        Pointer x = upload(real, 10, 20);
        Pointer y = upload(real, 0);
        Pointer table = allocate(8);
        JCuda.cudaMemcpy(table, Pointer.to(csr[2]), 8, cudaMemcpyHostToDevice);
        Runnable product = () -> JCusparse.cusparseDcsrmv(handle, 0, 1, 2, 1, real.host(1), general, csr[0], csr[1],
            csr[2], x, real.host(0), y);
        for (int column = 0; column < 3; column++) {
            Pointer arguments = Pointer.to(Pointer.to(table), Pointer.to(new int[] {column}));
            JCudaDriver.cuLaunchKernel(poke, 1, 1, 1, 1, 1, 1, 0, null, arguments, null);
            if (column == 2) {
                assertRefused(product::run, "columnIndices[0]");
                continue;
            }
            List.of(product, product, product).forEach(Runnable::run);
            real.assertValues(y, 20 * (column + 1));
        }
        JCusparse.cusparseDestroy(handle);
        JCudaDriver.cuModuleUnload(module);
    }
}
