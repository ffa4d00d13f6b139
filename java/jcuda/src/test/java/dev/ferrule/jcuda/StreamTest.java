package dev.ferrule.jcuda;

import static jcuda.driver.CUevent_flags.CU_EVENT_DEFAULT;
import static jcuda.driver.CUresult.CUDA_SUCCESS;
import static jcuda.driver.CUstream_flags.CU_STREAM_DEFAULT;
import static jcuda.driver.JCudaDriver.CU_STREAM_LEGACY;
import static jcuda.driver.JCudaDriver.cuEventCreate;
import static jcuda.driver.JCudaDriver.cuEventElapsedTime;
import static jcuda.driver.JCudaDriver.cuEventQuery;
import static jcuda.driver.JCudaDriver.cuEventRecord;
import static jcuda.driver.JCudaDriver.cuEventSynchronize;
import static jcuda.driver.JCudaDriver.cuLaunchHostFunc;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemAllocHost;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuMemFreeHost;
import static jcuda.driver.JCudaDriver.cuMemcpyAsync;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoDAsync;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoHAsync;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoDAsync;
import static jcuda.driver.JCudaDriver.cuMemsetD16Async;
import static jcuda.driver.JCudaDriver.cuMemsetD32;
import static jcuda.driver.JCudaDriver.cuMemsetD32Async;
import static jcuda.driver.JCudaDriver.cuMemsetD8Async;
import static jcuda.driver.JCudaDriver.cuStreamAddCallback;
import static jcuda.driver.JCudaDriver.cuStreamCreate;
import static jcuda.driver.JCudaDriver.cuStreamDestroy;
import static jcuda.driver.JCudaDriver.cuStreamQuery;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;
import static jcuda.driver.JCudaDriver.cuStreamWaitEvent;
import static jcuda.runtime.JCuda.cudaEventBlockingSync;
import static jcuda.runtime.JCuda.cudaEventCreate;
import static jcuda.runtime.JCuda.cudaEventCreateWithFlags;
import static jcuda.runtime.JCuda.cudaEventDestroy;
import static jcuda.runtime.JCuda.cudaEventElapsedTime;
import static jcuda.runtime.JCuda.cudaEventQuery;
import static jcuda.runtime.JCuda.cudaEventRecord;
import static jcuda.runtime.JCuda.cudaEventSynchronize;
import static jcuda.runtime.JCuda.cudaFreeHost;
import static jcuda.runtime.JCuda.cudaLaunchHostFunc;
import static jcuda.runtime.JCuda.cudaMallocHost;
import static jcuda.runtime.JCuda.cudaMemcpyAsync;
import static jcuda.runtime.JCuda.cudaMemsetAsync;
import static jcuda.runtime.JCuda.cudaStreamAddCallback;
import static jcuda.runtime.JCuda.cudaStreamCreate;
import static jcuda.runtime.JCuda.cudaStreamCreateWithFlags;
import static jcuda.runtime.JCuda.cudaStreamDestroy;
import static jcuda.runtime.JCuda.cudaStreamNonBlocking;
import static jcuda.runtime.JCuda.cudaStreamQuery;
import static jcuda.runtime.JCuda.cudaStreamSynchronize;
import static jcuda.runtime.JCuda.cudaStreamWaitEvent;
import static jcuda.runtime.JCuda.cudaThreadSynchronize;
import static jcuda.runtime.cudaError.cudaSuccess;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaEvent_t;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class StreamTest extends Fixture {
    @Test
    void runtimeStreamsAndEventsOrderTheirWork() {
        cudaStream_t first = new cudaStream_t();
        cudaStream_t second = new cudaStream_t();
        cudaEvent_t start = new cudaEvent_t();
        cudaEvent_t end = new cudaEvent_t();
        cudaStreamCreate(first);
        cudaStreamCreateWithFlags(second, cudaStreamNonBlocking);
        cudaEventCreate(start);
        cudaEventCreateWithFlags(end, cudaEventBlockingSync);
        Pointer device = allocate(64 << 20);
        Pointer pinned = new Pointer();
        cudaMallocHost(pinned, 4);
        cudaEventRecord(start, first);
        cudaMemsetAsync(device, 1, 64 << 20, first);
        cudaEventRecord(end, first);
        cudaStreamWaitEvent(second, end, 0);
        cudaMemcpyAsync(pinned, device.withByteOffset((64 << 20) - 4), 4, cudaMemcpyDeviceToHost, second);
        cudaStreamSynchronize(second);
        assertEquals(0x01010101, pinned.getByteBuffer().getInt());
        cudaEventSynchronize(end);
        assertEquals(List.of(cudaSuccess, cudaSuccess), List.of(cudaEventQuery(end), cudaStreamQuery(second)));
        float[] milliseconds = {0};
        cudaEventElapsedTime(milliseconds, start, end);
        assertTrue(milliseconds[0] > 0);
        assertEquals(cudaSuccess, cudaThreadSynchronize());
        List.of(start, end).forEach(JCuda::cudaEventDestroy);
        List.of(first, second).forEach(JCuda::cudaStreamDestroy);
        cudaFreeHost(pinned);
    }

    @Test
    void driverStreamsAndEventsOrderTheirWork() {
        CUstream stream = new CUstream();
        CUevent start = new CUevent();
        CUevent end = new CUevent();
        cuStreamCreate(stream, CU_STREAM_DEFAULT);
        cuEventCreate(start, CU_EVENT_DEFAULT);
        cuEventCreate(end, CU_EVENT_DEFAULT);
        CUdeviceptr device = allocate(24);
        Pointer pinned = new Pointer();
        cuMemAllocHost(pinned, 24);
        pinned.getByteBuffer().putInt(7);
        cuEventRecord(start, stream);
        cuMemcpyHtoDAsync(device, pinned, 4, stream);
        cuMemsetD8Async(device.withByteOffset(4), (byte) 1, 4, stream);
        cuMemsetD16Async(device.withByteOffset(8), (short) 2, 2, stream);
        cuMemsetD32Async(device.withByteOffset(12), 3, 1, stream);
        cuMemcpyDtoDAsync(device.withByteOffset(16), device, 4, stream);
        cuMemcpyAsync(device.withByteOffset(20), device.withByteOffset(12), 4, stream);
        cuEventRecord(end, stream);
        cuStreamWaitEvent(null, end, 0);
        cuMemcpyDtoHAsync(pinned, device, 24, stream);
        cudaStreamSynchronize(new cudaStream_t(stream));
        assertEquals(IntBuffer.wrap(new int[] {7, 0x01010101, 0x00020002, 3, 7, 3}),
            pinned.getByteBuffer().asIntBuffer());
        cuStreamSynchronize(null);
        cuEventSynchronize(end);
        assertEquals(List.of(CUDA_SUCCESS, CUDA_SUCCESS), List.of(cuEventQuery(end), cuStreamQuery(stream)));
        float[] milliseconds = {0};
        cuEventElapsedTime(milliseconds, start, end);
        assertTrue(milliseconds[0] > 0);
        List.of(start, end).forEach(JCudaDriver::cuEventDestroy);
        cuStreamDestroy(stream);
        cuMemFreeHost(pinned);
    }

    @Test
    void callbacksComeBetweenEarlierAndLaterWork() {
        CUstream stream = new CUstream();
        cuStreamCreate(stream, 0);
        cudaStream_t same = new cudaStream_t(stream);
        Pointer pinned = new Pointer();
        cudaMallocHost(pinned, 4);
        ByteBuffer view = pinned.getByteBuffer();
        List<String> seen = Collections.synchronizedList(new ArrayList<>());
        Consumer<Object> note = name -> seen.add(name + "" + view.getInt(0));
        List<Runnable> callbacks = List.of(
            () -> cudaStreamAddCallback(same, (on, status, data) -> note.accept(data), "a", 0),
            () -> cudaLaunchHostFunc(same, note::accept, "b"),
            () -> cuStreamAddCallback(stream, (on, status, data) -> note.accept(data), "c", 0),
            () -> cuLaunchHostFunc(stream, note::accept, "d"));
        Pointer device = ints(0, 1, 2, 3);
        for (int i = 0; i < callbacks.size(); i++) {
            cudaMemcpyAsync(pinned, device.withByteOffset(4 * i), 4, cudaMemcpyDeviceToHost, same);
            callbacks.get(i).run();
        }
        cuStreamSynchronize(stream);
        assertEquals(List.of("a0", "b1", "c2", "d3"), seen);
        cuStreamDestroy(stream);
        cudaFreeHost(pinned);
    }

    @Test
    @Tag(FERRULE)
    void anAsynchronousCopyOfAnArrayIsSafeFromWritesAndCollections() throws InterruptedException {
        AtomicBoolean isDone = new AtomicBoolean();
        Thread collector = new Thread(() -> {
            for (int i = 0; i < 20 && !isDone.get(); i++) {
                System.gc();
            }
        });
        cudaStream_t stream = new cudaStream_t();
        cudaStreamCreate(stream);
        Pointer device = allocate(32 << 20);
        collector.start();
        for (int count : new int[] {100, 20_000, 4 << 20}) {
            double[] values = IntStream.range(0, count).asDoubleStream().toArray();
            cudaMemcpyAsync(device, Pointer.to(values), 8L * count, cudaMemcpyHostToDevice, stream);
            Arrays.fill(values, -1);
            cudaMemcpyAsync(Pointer.to(values), device, 8L * count, cudaMemcpyDeviceToHost, stream);
            cudaStreamSynchronize(stream);
            assertArrayEquals(IntStream.range(0, count).asDoubleStream().toArray(), values);
        }
        isDone.set(true);
        collector.join();
        cudaStreamDestroy(stream);
    }

    @Test
    @Tag(FERRULE)
    void destroyedStreamsAndEventsAreRefused() {
        cudaStream_t stream = new cudaStream_t();
        cudaEvent_t event = new cudaEvent_t();
        cudaStreamCreate(stream);
        cudaEventCreate(event);
        CUstream copy = new CUstream(stream);
        assertRefused(() -> cudaEventElapsedTime(new float[1], event, event), "cudaErrorInvalid");
        cudaStreamDestroy(stream);
        cudaEventDestroy(event);
        assertRefused(() -> cudaStreamDestroy(stream), "cudaErrorInvalidResourceHandle");
        assertRefused(() -> cuStreamSynchronize(copy), "destroyed");
        assertRefused(() -> cuEventRecord(new CUevent(event), CU_STREAM_LEGACY), "destroyed");
    }

    @Test
    @Tag(FERRULE)
    void anyThreadMayUseAndFreeMemory() {
        CUdeviceptr device = new CUdeviceptr();
        cuMemAlloc(device, 8);
        onAnotherThread(() -> cuMemsetD32(device, 6, 2));
        assertInts(device, 6, 6);
        onAnotherThread(() -> cuMemFree(device));
        assertRefused(() -> cuMemFree(device), "freed");
    }
}
