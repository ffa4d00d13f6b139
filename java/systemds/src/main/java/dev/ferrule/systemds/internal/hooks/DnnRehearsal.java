package dev.ferrule.systemds.internal.hooks;

import static jcuda.jcudnn.cudnnTensorFormat.CUDNN_TENSOR_NCHW;

import jcuda.Pointer;
import jcuda.jcudnn.JCudnn;
import jcuda.jcudnn.cudnnConvolutionBwdFilterAlgoPerf;
import jcuda.jcudnn.cudnnConvolutionDescriptor;
import jcuda.jcudnn.cudnnConvolutionMode;
import jcuda.jcudnn.cudnnDataType;
import jcuda.jcudnn.cudnnFilterDescriptor;
import jcuda.jcudnn.cudnnHandle;
import jcuda.jcudnn.cudnnPoolingDescriptor;
import jcuda.jcudnn.cudnnPoolingMode;
import jcuda.jcudnn.cudnnTensorDescriptor;

/** Small convolutions and a pooling, both ways, which make cuDNN load the libraries that hold its engines. */
final class DnnRehearsal {
    private static final int SIDE = 8;

    private final Rehearsal data;
    private final int type;
    private final cudnnHandle handle = new cudnnHandle();

    private DnnRehearsal(Rehearsal data) {
        this.data = data;
        type = data.isSingle ? cudnnDataType.CUDNN_DATA_FLOAT : cudnnDataType.CUDNN_DATA_DOUBLE;
    }

    static void run(Rehearsal data) {
        DnnRehearsal rehearsal = new DnnRehearsal(data);
        JCudnn.cudnnCreate(rehearsal.handle);
        WarmUp.repeat(rehearsal::round);
        JCudnn.cudnnDestroy(rehearsal.handle);
    }

    private void round() {
        cudnnTensorDescriptor images = new cudnnTensorDescriptor();
        JCudnn.cudnnCreateTensorDescriptor(images);
        JCudnn.cudnnSetTensor4dDescriptor(images, CUDNN_TENSOR_NCHW, type, SIDE, SIDE, SIDE, SIDE);
        // Filters of the first size go to our own kernels, and those of the second to cuDNN.
        convolve(images, 1);
        convolve(images, 3);
        pool(images);
        JCudnn.cudnnDestroyTensorDescriptor(images);
    }

    private void convolve(cudnnTensorDescriptor images, int span) {
        cudnnFilterDescriptor filter = new cudnnFilterDescriptor();
        JCudnn.cudnnCreateFilterDescriptor(filter);
        JCudnn.cudnnSetFilter4dDescriptor(filter, type, CUDNN_TENSOR_NCHW, SIDE, SIDE, span, span);
        cudnnConvolutionDescriptor convolution = new cudnnConvolutionDescriptor();
        JCudnn.cudnnCreateConvolutionDescriptor(convolution);
        JCudnn.cudnnSetConvolution2dDescriptor(convolution, span / 2, span / 2, 1, 1, 1, 1,
            cudnnConvolutionMode.CUDNN_CROSS_CORRELATION, type);
        JCudnn.cudnnGetConvolutionForwardWorkspaceSize(handle, images, filter, convolution, images, 0, new long[1]);
        JCudnn.cudnnConvolutionForward(handle, data.one, images, data.a, filter, data.b, convolution, 0, new Pointer(),
            0, data.zero, images, data.c);
        cudnnConvolutionBwdFilterAlgoPerf[] best = {new cudnnConvolutionBwdFilterAlgoPerf()};
        JCudnn.cudnnGetConvolutionBackwardFilterAlgorithm_v7(handle, images, images, convolution, filter, 1, new int[1],
            best);
        JCudnn.cudnnGetConvolutionBackwardFilterWorkspaceSize(handle, images, images, convolution, filter, best[0].algo,
            new long[1]);
        JCudnn.cudnnConvolutionBackwardFilter(handle, data.one, images, data.a, images, data.b, convolution,
            best[0].algo, new Pointer(), 0, data.zero, filter, data.c);
        JCudnn.cudnnDestroyConvolutionDescriptor(convolution);
        JCudnn.cudnnDestroyFilterDescriptor(filter);
    }

    private void pool(cudnnTensorDescriptor images) {
        cudnnPoolingDescriptor pooling = new cudnnPoolingDescriptor();
        JCudnn.cudnnCreatePoolingDescriptor(pooling);
        JCudnn.cudnnSetPooling2dDescriptor(pooling, cudnnPoolingMode.CUDNN_POOLING_MAX, 1, 3, 3, 1, 1, 1, 1);
        JCudnn.cudnnPoolingForward(handle, pooling, data.one, images, data.a, data.zero, images, data.b);
        JCudnn.cudnnPoolingBackward(handle, pooling, data.one, images, data.b, images, data.b, images, data.a,
            data.zero, images, data.c);
        JCudnn.cudnnDestroyPoolingDescriptor(pooling);
    }
}
