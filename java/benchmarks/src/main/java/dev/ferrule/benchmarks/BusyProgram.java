package dev.ferrule.benchmarks;

import static dev.ferrule.benchmarks.Load.report;
import static jcuda.jcudnn.JCudnn.cudnnConvolutionForward;
import static jcuda.jcudnn.cudnnConvolutionFwdAlgo.CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_PRECOMP_GEMM;
import static jcuda.jcudnn.cudnnConvolutionMode.CUDNN_CROSS_CORRELATION;
import static jcuda.jcudnn.cudnnDataType.CUDNN_DATA_FLOAT;
import static jcuda.jcudnn.cudnnTensorFormat.CUDNN_TENSOR_NCHW;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.DoubleStream;
import jcuda.Pointer;
import jcuda.jcudnn.JCudnn;
import jcuda.jcudnn.cudnnConvolutionDescriptor;
import jcuda.jcudnn.cudnnFilterDescriptor;
import jcuda.jcudnn.cudnnHandle;
import jcuda.jcudnn.cudnnTensorDescriptor;
import jcuda.runtime.JCuda;

/** One JCuda program on a busy machine, for either provider. Its arguments name the cases. */
public final class BusyProgram {
    private static final int MIB = 1 << 20;

    private BusyProgram() {
    }

    public static void main(String[] arguments) throws InterruptedException {
        JCuda.setExceptionsEnabled(true);
        for (String name : arguments) {
            switch (name) {
                case "cores" -> coresForSteadyUploads();
                case "crowded" -> roundTripWithEveryCoreBusy();
                case "idle" -> transfersOnAnIdleMachine();
                case "shapes" -> convolutionsInTurn();
                default -> throw new IllegalArgumentException(name + " is none of cores, crowded, idle and shapes");
            }
        }
    }

    private static Pointer allocate(long bytes) {
        Pointer memory = new Pointer();
        JCuda.cudaMalloc(memory, bytes);
        return memory;
    }

    private static double processorSeconds() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos() * 1e-9;
    }

    private static void coresForSteadyUploads() {
        Pointer device = allocate(4 * MIB);
        Pointer host = Pointer.to(new float[MIB]);
        double cores = 0;
        for (int uploads : new int[] {350, 700}) {
            double before = processorSeconds();
            long start = System.nanoTime();
            for (int upload = 1; upload <= uploads; upload++) {
                cudaMemcpy(device, host, 4 * MIB, cudaMemcpyHostToDevice);
                LockSupport.parkNanos(start + upload * 1_000_000_000L / 700 - System.nanoTime());
            }
            cores = (processorSeconds() - before) * 1e9 / (System.nanoTime() - start);
        }
        report("700 uploads of 4 MiB a second: %.2f cores", cores);
    }

    private static void roundTripWithEveryCoreBusy() throws InterruptedException {
        Pointer device = allocate(16 * MIB);
        Pointer host = Pointer.to(new float[4 * MIB]);
        Runnable roundTrip = () -> {
            cudaMemcpy(device, host, 16 * MIB, cudaMemcpyHostToDevice);
            cudaMemcpy(host, device, 16 * MIB, cudaMemcpyDeviceToHost);
        };
        Load.sample(50, roundTrip);
        // How the scheduler deals the threads out to the cores changes the time threefold, so it deals many times.
        DoubleStream.Builder times = DoubleStream.builder();
        for (int deal = 0; deal < 25; deal++) {
            Load others = new Load(Collections.nCopies(2 * Runtime.getRuntime().availableProcessors(), () -> { }));
            DoubleStream.of(Load.sample(200, roundTrip)).forEach(times);
            others.stop();
        }
        report("a 16 MiB round trip with every core busy: %s", Load.summary(times.build().sorted().toArray()));
    }

    private static void transfersOnAnIdleMachine() {
        Pointer device = allocate(1024 * MIB);
        Pointer host = Pointer.to(new double[128 * MIB]);
        for (long bytes : new long[] {MIB, 4 * MIB, 16 * MIB, 1024 * MIB}) {
            long period = bytes > 16 * MIB ? 200 : 50;
            double[] up = Load.sample(period, () -> cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice));
            double[] down = Load.sample(period, () -> cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost));
            report("%d MiB on an idle machine: %.1f GB/s up, %.1f down", bytes / MIB, bytes * 1e-6 / up[up.length / 2],
                bytes * 1e-6 / down[down.length / 2]);
        }
    }

    private static void convolutionsInTurn() {
        JCudnn.setExceptionsEnabled(true);
        cudnnHandle handle = new cudnnHandle();
        JCudnn.cudnnCreate(handle);
        cudnnFilterDescriptor filter = new cudnnFilterDescriptor();
        JCudnn.cudnnCreateFilterDescriptor(filter);
        JCudnn.cudnnSetFilter4dDescriptor(filter, CUDNN_DATA_FLOAT, CUDNN_TENSOR_NCHW, 16, 16, 3, 3);
        cudnnConvolutionDescriptor convolution = new cudnnConvolutionDescriptor();
        JCudnn.cudnnCreateConvolutionDescriptor(convolution);
        JCudnn.cudnnSetConvolution2dDescriptor(convolution, 1, 1, 1, 1, 1, 1, CUDNN_CROSS_CORRELATION,
            CUDNN_DATA_FLOAT);
        Pointer input = allocate(MIB);
        Pointer output = allocate(MIB);
        Pointer workspace = allocate(64 * MIB);
        Pointer one = Pointer.to(new float[] {1});
        Pointer zero = Pointer.to(new float[] {0});
        List<cudnnTensorDescriptor> shapes = new ArrayList<>();
        Runnable pass = () -> {
            shapes.forEach(shape -> cudnnConvolutionForward(handle, one, shape, input, filter, input, convolution,
                CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_PRECOMP_GEMM, workspace, 64 * MIB, zero, shape, output));
            JCuda.cudaDeviceSynchronize();
        };
        for (int count : new int[] {64, 65, 1000}) {
            for (int at = shapes.size(); at < count; at++) {
                shapes.add(new cudnnTensorDescriptor());
                JCudnn.cudnnCreateTensorDescriptor(shapes.get(at));
                JCudnn.cudnnSetTensor4dDescriptor(shapes.get(at), CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, 1, 16,
                    16 + at % 50, 16 + at / 50);
            }
            pass.run();
            double[] times = Load.sample(150, pass);
            report("a convolution with %d shapes in turn: %.1f us", count, times[times.length / 2] * 1e3 / count);
        }
    }
}
