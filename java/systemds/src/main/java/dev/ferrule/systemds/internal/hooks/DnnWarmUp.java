package dev.ferrule.systemds.internal.hooks;

import static jcuda.jcudnn.cudnnTensorFormat.CUDNN_TENSOR_NCHW;

import dev.ferrule.Precision;
import jcuda.Pointer;
import jcuda.jcudnn.JCudnn;
import jcuda.jcudnn.cudnnConvolutionDescriptor;
import jcuda.jcudnn.cudnnConvolutionMode;
import jcuda.jcudnn.cudnnDataType;
import jcuda.jcudnn.cudnnFilterDescriptor;
import jcuda.jcudnn.cudnnHandle;
import jcuda.jcudnn.cudnnTensorDescriptor;
import jcuda.runtime.JCuda;

/** One small convolution, which makes cuDNN load the libraries that hold its engines. */
final class DnnWarmUp {
    private static final int SIDE = 8;
    private static final long BYTES = (long) SIDE * SIDE * SIDE * SIDE * Double.BYTES;

    private DnnWarmUp() {
    }

    @SuppressWarnings("deprecation")
    static void run(int device, Precision precision) {
        boolean isSingle = precision == Precision.SINGLE;
        int type = isSingle ? cudnnDataType.CUDNN_DATA_FLOAT : cudnnDataType.CUDNN_DATA_DOUBLE;
        JCuda.cudaSetDevice(device);
        cudnnHandle handle = new cudnnHandle();
        JCudnn.cudnnCreate(handle);
        cudnnTensorDescriptor images = new cudnnTensorDescriptor();
        JCudnn.cudnnCreateTensorDescriptor(images);
        JCudnn.cudnnSetTensor4dDescriptor(images, CUDNN_TENSOR_NCHW, type, SIDE, SIDE, SIDE, SIDE);
        cudnnFilterDescriptor filter = new cudnnFilterDescriptor();
        JCudnn.cudnnCreateFilterDescriptor(filter);
        JCudnn.cudnnSetFilter4dDescriptor(filter, type, CUDNN_TENSOR_NCHW, SIDE, SIDE, 3, 3);
        cudnnConvolutionDescriptor convolution = new cudnnConvolutionDescriptor();
        JCudnn.cudnnCreateConvolutionDescriptor(convolution);
        JCudnn.cudnnSetConvolution2dDescriptor(convolution, 1, 1, 1, 1, 1, 1,
            cudnnConvolutionMode.CUDNN_CROSS_CORRELATION, type);
        Pointer one = isSingle ? Pointer.to(new float[] {1}) : Pointer.to(new double[] {1});
        Pointer zero = isSingle ? Pointer.to(new float[1]) : Pointer.to(new double[1]);
        Pointer input = new Pointer();
        Pointer output = new Pointer();
        try {
            JCuda.cudaMalloc(input, BYTES);
            JCuda.cudaMalloc(output, BYTES);
            JCuda.cudaMemset(input, 0, BYTES);
            JCudnn.cudnnConvolutionForward(handle, one, images, input, filter, input, convolution, 0, new Pointer(), 0,
                zero, images, output);
        } finally {
            JCuda.cudaFree(input);
            JCuda.cudaFree(output);
            JCudnn.cudnnDestroy(handle);
        }
    }
}
