package dev.ferrule.benchmarks;

import static jcuda.cudaDataType.CUDA_R_64F;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_N;
import static jcuda.jcusparse.cusparseIndexBase.CUSPARSE_INDEX_BASE_ZERO;
import static jcuda.jcusparse.cusparseIndexType.CUSPARSE_INDEX_32I;
import static jcuda.jcusparse.cusparseOperation.CUSPARSE_OPERATION_NON_TRANSPOSE;
import static jcuda.jcusparse.cusparseSpMVAlg.CUSPARSE_SPMV_ALG_DEFAULT;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;

import jcuda.Pointer;
import jcuda.jcublas.JCublas2;
import jcuda.jcublas.cublasHandle;
import jcuda.jcusparse.JCusparse;
import jcuda.jcusparse.cusparseDnVecDescr;
import jcuda.jcusparse.cusparseHandle;
import jcuda.jcusparse.cusparseSpMatDescr;
import jcuda.runtime.JCuda;

/** The core benchmark through whatever provides {@code jcuda.*} on the class path. */
final class JCudaBridge implements Bridge<Pointer> {
    private final Pointer one = Pointer.to(new double[] {1});
    private final Pointer zero = Pointer.to(new double[] {0});
    private final cublasHandle blas = new cublasHandle();
    private final cusparseHandle sparse = new cusparseHandle();

    private JCudaBridge() {
        JCuda.setExceptionsEnabled(true);
        JCublas2.setExceptionsEnabled(true);
        JCusparse.setExceptionsEnabled(true);
        JCublas2.cublasCreate(blas);
        JCusparse.cusparseCreate(sparse);
    }

    public static void main(String[] groups) {
        new CoreBenchmark<>(new JCudaBridge()).run(groups);
    }

    @Override
    public Pointer allocate(long bytes) {
        Pointer pointer = new Pointer();
        JCuda.cudaMalloc(pointer, bytes);
        return pointer;
    }

    @Override
    public void free(Pointer pointer) {
        JCuda.cudaFree(pointer);
    }

    @Override
    public void synchronize() {
        JCuda.cudaDeviceSynchronize();
    }

    @Override
    public void upload(double[] source, Pointer destination) {
        JCuda.cudaMemcpy(destination, Pointer.to(source), (long) source.length * Double.BYTES, cudaMemcpyHostToDevice);
    }

    @Override
    public void upload(float[] source, Pointer destination) {
        JCuda.cudaMemcpy(destination, Pointer.to(source), (long) source.length * Float.BYTES, cudaMemcpyHostToDevice);
    }

    @Override
    public void upload(int[] source, Pointer destination) {
        JCuda.cudaMemcpy(destination, Pointer.to(source), (long) source.length * Integer.BYTES, cudaMemcpyHostToDevice);
    }

    @Override
    public void download(Pointer source, double[] destination) {
        long bytes = (long) destination.length * Double.BYTES;
        JCuda.cudaMemcpy(Pointer.to(destination), source, bytes, cudaMemcpyDeviceToHost);
    }

    @Override
    public Runnable daxpy(int n, Pointer x, Pointer y) {
        return () -> JCublas2.cublasDaxpy(blas, n, one, x, 1, y, 1);
    }

    @Override
    public Runnable dgemm(int n, Pointer a, Pointer b, Pointer c) {
        return () -> JCublas2.cublasDgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, one, a, n, b, n, zero, c, n);
    }

    @Override
    public Runnable sgemm(int n, Pointer a, Pointer b, Pointer c) {
        Pointer alpha = Pointer.to(new float[] {1});
        Pointer beta = Pointer.to(new float[] {0});
        return () -> JCublas2.cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, alpha, a, n, b, n, beta, c, n);
    }

    /** Makes the descriptors and the workspace at each call, as SystemDS does: that is the same work as Ferrule's. */
    @Override
    public Runnable csrmv(int n, int nnz, Pointer values, Pointer rowPointers, Pointer columnIndices, Pointer x,
            Pointer y) {
        return () -> {
            cusparseSpMatDescr matrix = new cusparseSpMatDescr();
            cusparseDnVecDescr input = new cusparseDnVecDescr();
            cusparseDnVecDescr output = new cusparseDnVecDescr();
            JCusparse.cusparseCreateCsr(matrix, n, n, nnz, rowPointers, columnIndices, values, CUSPARSE_INDEX_32I,
                CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_64F);
            JCusparse.cusparseCreateDnVec(input, n, x, CUDA_R_64F);
            JCusparse.cusparseCreateDnVec(output, n, y, CUDA_R_64F);
            long[] bytes = {0};
            JCusparse.cusparseSpMV_bufferSize(sparse, CUSPARSE_OPERATION_NON_TRANSPOSE, one, matrix.asConst(),
                input.asConst(), zero, output, CUDA_R_64F, CUSPARSE_SPMV_ALG_DEFAULT, bytes);
            Pointer work = allocate(Math.max(bytes[0], 1));
            JCusparse.cusparseSpMV(sparse, CUSPARSE_OPERATION_NON_TRANSPOSE, one, matrix.asConst(), input.asConst(),
                zero, output, CUDA_R_64F, CUSPARSE_SPMV_ALG_DEFAULT, work);
            free(work);
            JCusparse.cusparseDestroyDnVec(input.asConst());
            JCusparse.cusparseDestroyDnVec(output.asConst());
            JCusparse.cusparseDestroySpMat(matrix.asConst());
        };
    }
}
