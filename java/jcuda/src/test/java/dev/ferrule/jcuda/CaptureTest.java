package dev.ferrule.jcuda;

import static jcuda.driver.CUgraphNodeType.CU_GRAPH_NODE_TYPE_MEMSET;
import static jcuda.driver.CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_GLOBAL;
import static jcuda.driver.CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_RELAXED;
import static jcuda.driver.CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_THREAD_LOCAL;
import static jcuda.driver.CUstreamCaptureStatus.CU_STREAM_CAPTURE_STATUS_ACTIVE;
import static jcuda.driver.CUstreamCaptureStatus.CU_STREAM_CAPTURE_STATUS_INVALIDATED;
import static jcuda.driver.CUstreamCaptureStatus.CU_STREAM_CAPTURE_STATUS_NONE;
import static jcuda.driver.JCudaDriver.CU_STREAM_PER_THREAD;
import static jcuda.driver.JCudaDriver.cuCtxSynchronize;
import static jcuda.driver.JCudaDriver.cuEventCreate;
import static jcuda.driver.JCudaDriver.cuEventDestroy;
import static jcuda.driver.JCudaDriver.cuEventRecord;
import static jcuda.driver.JCudaDriver.cuGraphDestroy;
import static jcuda.driver.JCudaDriver.cuGraphExecDestroy;
import static jcuda.driver.JCudaDriver.cuGraphExecKernelNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphGetNodes;
import static jcuda.driver.JCudaDriver.cuGraphInstantiate;
import static jcuda.driver.JCudaDriver.cuGraphLaunch;
import static jcuda.driver.JCudaDriver.cuLaunchHostFunc;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemAllocAsync;
import static jcuda.driver.JCudaDriver.cuMemAllocHost;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuMemFreeAsync;
import static jcuda.driver.JCudaDriver.cuMemFreeHost;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoDAsync;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoHAsync;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoDAsync;
import static jcuda.driver.JCudaDriver.cuMemsetD16Async;
import static jcuda.driver.JCudaDriver.cuMemsetD32Async;
import static jcuda.driver.JCudaDriver.cuStreamBeginCapture;
import static jcuda.driver.JCudaDriver.cuStreamCreate;
import static jcuda.driver.JCudaDriver.cuStreamDestroy;
import static jcuda.driver.JCudaDriver.cuStreamEndCapture;
import static jcuda.driver.JCudaDriver.cuStreamIsCapturing;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;
import static jcuda.driver.JCudaDriver.cuStreamWaitEvent;
import static jcuda.driver.JCudaDriver.cuThreadExchangeStreamCaptureMode;
import static jcuda.jcublas.JCublas2.cublasCreate;
import static jcuda.jcublas.JCublas2.cublasDaxpy;
import static jcuda.jcublas.JCublas2.cublasDestroy;
import static jcuda.jcublas.JCublas2.cublasDgemm;
import static jcuda.jcublas.JCublas2.cublasSetStream;
import static jcuda.jcusparse.JCusparse.cusparseCreate;
import static jcuda.jcusparse.JCusparse.cusparseCreateConstCsr;
import static jcuda.jcusparse.JCusparse.cusparseCreateConstDnVec;
import static jcuda.jcusparse.JCusparse.cusparseCreateDnVec;
import static jcuda.jcusparse.JCusparse.cusparseDestroy;
import static jcuda.jcusparse.JCusparse.cusparseDestroyDnVec;
import static jcuda.jcusparse.JCusparse.cusparseDestroySpMat;
import static jcuda.jcusparse.JCusparse.cusparseSetStream;
import static jcuda.jcusparse.JCusparse.cusparseSpMV;
import static jcuda.jcusparse.JCusparse.cusparseSpMV_bufferSize;
import static jcuda.jcusparse.cusparseIndexType.CUSPARSE_INDEX_32I;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.concurrent.atomic.AtomicInteger;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent;
import jcuda.driver.CUgraphNode;
import jcuda.driver.CUstream;
import jcuda.jcublas.JCublas2;
import jcuda.jcublas.cublasHandle;
import jcuda.jcusparse.JCusparse;
import jcuda.jcusparse.cusparseConstDnVecDescr;
import jcuda.jcusparse.cusparseConstSpMatDescr;
import jcuda.jcusparse.cusparseDnVecDescr;
import jcuda.jcusparse.cusparseHandle;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Graphs that are made by capturing a stream. */
class CaptureTest extends KernelFixture {
    private void capture(Runnable work) {
        cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL);
        work.run();
        cuStreamEndCapture(stream, graph);
        cuGraphInstantiate(executable, graph, 0);
    }

    private void launchTwiceAndDestroy() {
        cuGraphDestroy(graph);
        cuGraphLaunch(executable, stream);
        cuGraphLaunch(executable, stream);
        cuGraphExecDestroy(executable);
        cuStreamSynchronize(stream);
    }

    private void launch(CUstream on, Pointer out, int factor, float addend) {
        cuLaunchKernel(step, 1, 1, 1, 1, 1, 1, 0, on, arguments(out, factor, addend), null);
    }

    private int status() {
        int[] status = {-1};
        cuStreamIsCapturing(stream, status);
        return status[0];
    }

    @Test
    void launchesCopiesAndFillsRunOnlyWithTheGraph() {
        CUdeviceptr first = ints(1);
        CUdeviceptr second = ints(0, 0);
        capture(() -> {
            launch(stream, first, 2, 1);
            cuMemsetD32Async(second, 9, 2, stream);
            cuMemcpyDtoDAsync(second, first, 4, stream);
            assertEquals(CU_STREAM_CAPTURE_STATUS_ACTIVE, status());
        });
        assertEquals(CU_STREAM_CAPTURE_STATUS_NONE, status());
        assertInts(second, 0, 0);
        launchTwiceAndDestroy();
        assertInts(second, 7, 9);
    }

    @Test
    void pinnedMemoryIsReadAtEachLaunch() {
        Pointer pinned = new Pointer();
        cuMemAllocHost(pinned, 4);
        IntBuffer view = pinned.getByteBuffer(0, 4).order(ByteOrder.nativeOrder()).asIntBuffer();
        CUdeviceptr out = ints(0);
        capture(() -> {
            cuMemcpyHtoDAsync(out, pinned, 4, stream);
            launch(stream, out, 2, 1);
            cuMemcpyDtoHAsync(pinned, out, 4, stream);
        });
        view.put(0, 10);
        launchTwiceAndDestroy();
        assertEquals(43, view.get(0));
        cuMemFreeHost(pinned);
    }

    @Test
    void anEventBringsAnotherStreamIn() {
        CUstream side = new CUstream();
        cuStreamCreate(side, 0);
        CUevent event = new CUevent();
        cuEventCreate(event, 0);
        Pointer out = ints(1);
        capture(() -> {
            launch(stream, out, 1, 1);
            cuEventRecord(event, stream);
            cuStreamWaitEvent(side, event, 0);
            launch(side, out, 10, 0);
            cuEventRecord(event, side);
            cuStreamWaitEvent(stream, event, 0);
        });
        cuEventDestroy(event);
        cuStreamDestroy(side);
        launchTwiceAndDestroy();
        assertInts(out, 210);
    }

    @Test
    void memoryCanLiveWithinTheGraph() {
        CUdeviceptr out = ints(1);
        capture(() -> {
            CUdeviceptr inner = new CUdeviceptr();
            cuMemAllocAsync(inner, 4, stream);
            cuMemcpyDtoDAsync(inner, out, 4, stream);
            launch(stream, inner, 2, 1);
            cuMemcpyDtoDAsync(out, inner, 4, stream);
            cuMemFreeAsync(inner, stream);
        });
        launchTwiceAndDestroy();
        assertInts(out, 7);
    }

    @Test
    void memoryFromAnotherStreamCanBeUsed() {
        CUdeviceptr out = new CUdeviceptr();
        cuMemAllocAsync(out, 4, CU_STREAM_PER_THREAD);
        cuCtxSynchronize();
        capture(() -> cuMemsetD32Async(out, 9, 1, stream));
        launchTwiceAndDestroy();
        assertInts(out, 9);
        cuMemFreeAsync(out, stream);
    }

    @Test
    @Tag(FERRULE)
    void aFillBecomesAMemsetNode() {
        CUdeviceptr out = ints(0, 0);
        capture(() -> cuMemsetD16Async(out, (short) 1, 3, stream));
        CUgraphNode[] only = new CUgraphNode[1];
        cuGraphGetNodes(graph, only, new long[1]);
        assertEquals(CU_GRAPH_NODE_TYPE_MEMSET, typeOf(only[0]));
        launchTwiceAndDestroy();
        assertInts(out, 0x10001, 1);
    }

    @Test
    void cublasIsCaptured() {
        JCublas2.setExceptionsEnabled(true);
        cublasHandle handle = new cublasHandle();
        cublasCreate(handle);
        cublasSetStream(handle, new cudaStream_t(stream));
        Pointer a = upload(Real.DOUBLE, 1, 2, 3, 4);
        Pointer c = upload(Real.DOUBLE, 0, 0, 0, 0);
        Pointer one = Pointer.to(new double[] {1});
        capture(() -> {
            cublasDgemm(handle, 0, 0, 2, 2, 2, one, a, 2, a, 2, one, c, 2);
            cublasDaxpy(handle, 4, one, a, 1, c, 1);
        });
        launchTwiceAndDestroy();
        Real.DOUBLE.assertValues(c, 16, 24, 36, 52);
        cublasDestroy(handle);
    }

    private void assertSparseProductIsCaptured(boolean hasWorkspace, Runnable launches) {
        JCusparse.setExceptionsEnabled(true);
        cusparseHandle handle = new cusparseHandle();
        cusparseCreate(handle);
        cusparseSetStream(handle, new cudaStream_t(stream));
        cusparseConstSpMatDescr a = new cusparseConstSpMatDescr();
        cusparseCreateConstCsr(a, 2, 2, 3, ints(0, 2, 3), ints(0, 1, 1), upload(Real.DOUBLE, 1, 2, 3),
            CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, 0, Real.DOUBLE.type);
        cusparseConstDnVecDescr x = new cusparseConstDnVecDescr();
        cusparseCreateConstDnVec(x, 2, upload(Real.DOUBLE, 1, 10), Real.DOUBLE.type);
        Pointer out = upload(Real.DOUBLE, 0, 0);
        cusparseDnVecDescr y = new cusparseDnVecDescr();
        cusparseCreateDnVec(y, 2, out, Real.DOUBLE.type);
        Pointer one = Pointer.to(new double[] {1});
        long[] bytes = {0};
        cusparseSpMV_bufferSize(handle, 0, one, a, x, one, y, Real.DOUBLE.type, 0, bytes);
        Pointer workspace = hasWorkspace ? allocate(bytes[0]) : new Pointer();
        capture(() -> cusparseSpMV(handle, 0, one, a, x, one, y, Real.DOUBLE.type, 0, workspace));
        launches.run();
        Real.DOUBLE.assertValues(out, 42, 60);
        cusparseDestroySpMat(a);
        cusparseDestroyDnVec(x);
        cusparseDestroyDnVec(y.asConst());
        cusparseDestroy(handle);
    }

    @Test
    void cusparseIsCaptured() {
        assertSparseProductIsCaptured(true, this::launchTwiceAndDestroy);
    }

    @Test
    @Tag(FERRULE)
    void aWorkspaceFromThePoolStaysWithTheGraph() {
        assertSparseProductIsCaptured(false, this::launchTwiceAndDestroy);
    }

    @Test
    @Tag(FERRULE)
    void aGraphRunsAndEndsWhileItsStreamIsCapturedAgain() {
        Pointer out = ints(1);
        CUstream other = new CUstream();
        cuStreamCreate(other, 1);
        assertSparseProductIsCaptured(false, () -> {
            cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_RELAXED);
            cuGraphLaunch(executable, other);
            cuGraphLaunch(executable, other);
            assertEquals(CU_STREAM_CAPTURE_STATUS_ACTIVE, status());
            cuGraphDestroy(graph);
            cuGraphExecDestroy(executable);
            assertEquals(CU_STREAM_CAPTURE_STATUS_ACTIVE, status());
            launch(stream, out, 2, 1);
            cuStreamEndCapture(stream, graph);
            cuGraphInstantiate(executable, graph, 0);
            launchTwiceAndDestroy();
            cuStreamSynchronize(other);
        });
        assertInts(out, 7);
        cuStreamDestroy(other);
    }

    @Test
    @Tag(FERRULE)
    void aHostFunctionRunsAtEachLaunch() {
        AtomicInteger calls = new AtomicInteger();
        capture(() -> cuLaunchHostFunc(stream, data -> calls.incrementAndGet(), null));
        assertEquals(0, calls.get());
        launchTwiceAndDestroy();
        assertEquals(2, calls.get());
    }

    @Test
    @Tag(FERRULE)
    void freedMemoryIsRefusedUntilItIsReplaced() {
        CUdeviceptr doomed = new CUdeviceptr();
        cuMemAlloc(doomed, 4);
        capture(() -> launch(stream, doomed, 1, 2));
        cuMemFree(doomed);
        assertRefused(this::launchAndWait, "freed");
        CUgraphNode[] only = new CUgraphNode[1];
        cuGraphGetNodes(graph, only, new long[1]);
        Pointer out = ints(1);
        cuGraphExecKernelNodeSetParams(executable, only[0], step(out, 1, 2));
        launchTwiceAndDestroy();
        assertInts(out, 5);
    }

    @Test
    void aWaitRuinsACaptureAndTheStreamRecovers() {
        Pointer out = ints(1);
        cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_THREAD_LOCAL);
        assertRefused(() -> cuStreamSynchronize(stream), "CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED");
        assertEquals(CU_STREAM_CAPTURE_STATUS_INVALIDATED, status());
        assertRefused(() -> cuStreamEndCapture(stream, graph), "CUDA_ERROR_STREAM_CAPTURE_INVALIDATED");
        capture(() -> launch(stream, out, 1, 2));
        launchTwiceAndDestroy();
        assertInts(out, 5);
    }

    @Test
    void aCaptureEndsWithItsStream() {
        Pointer out = ints(1);
        cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_RELAXED);
        launch(stream, out, 10, 0);
        cuStreamDestroy(stream);
        cuStreamCreate(stream, 0);
        launch(stream, out, 1, 2);
        assertInts(out, 3);
    }

    @Test
    void aThreadExchangesItsMode() {
        int[] mode = {CU_STREAM_CAPTURE_MODE_RELAXED};
        cuThreadExchangeStreamCaptureMode(mode);
        assertEquals(CU_STREAM_CAPTURE_MODE_GLOBAL, mode[0]);
        cuThreadExchangeStreamCaptureMode(mode);
        assertEquals(CU_STREAM_CAPTURE_MODE_RELAXED, mode[0]);
    }
}
