package dev.ferrule.jcuda.internal;

import static dev.ferrule.jcuda.internal.Pointers.at;

import dev.ferrule.internal.Handle;
import dev.ferrule.internal.LibraryNatives;
import dev.ferrule.internal.DenseNatives;
import jcuda.Pointer;
import jcuda.cudaDataType;
import jcuda.jcublas.cublasComputeType;

/** {@code cublasGemmEx}. Plain single and double precision go to the core, and so run on both back ends. */
public final class MixedGemm {
    private MixedGemm() {
    }

    /** The compute type is a {@code cublasComputeType}, or the {@code cudaDataType} that older programs give. */
    public static void gemm(Handle queue, int transa, int transb, int m, int n, int k, Pointer alpha, Pointer a,
            int typeA, int lda, Pointer b, int typeB, int ldb, Pointer beta, Pointer c, int typeC, int ldc, int type) {
        int compute = switch (type) {
            case cudaDataType.CUDA_R_16F -> cublasComputeType.CUBLAS_COMPUTE_16F;
            case cudaDataType.CUDA_R_32F -> cublasComputeType.CUBLAS_COMPUTE_32F;
            case cudaDataType.CUDA_R_64F -> cublasComputeType.CUBLAS_COMPUTE_64F;
            case cudaDataType.CUDA_R_32I -> cublasComputeType.CUBLAS_COMPUTE_32I;
            default -> type;
        };
        boolean isSingle = typeC == cudaDataType.CUDA_R_32F && compute == cublasComputeType.CUBLAS_COMPUTE_32F;
        boolean isDouble = typeC == cudaDataType.CUDA_R_64F && compute == cublasComputeType.CUBLAS_COMPUTE_64F;
        if (typeA == typeC && typeB == typeC && (isSingle || isDouble)) {
            int width = isSingle ? Float.BYTES : Double.BYTES;
            DenseNatives.cublasgemm(queue, width, transa, transb, m, n, k, Scalars.read(queue, width, alpha, "alpha"),
                at(a), lda, at(b), ldb, Scalars.read(queue, width, beta, "beta"), at(c), ldc);
        } else {
            LibraryNatives.gemmMixed(queue, transa, transb, m, n, k, bits(queue, alpha, compute), at(a), typeA, lda,
                at(b), typeB, ldb, bits(queue, beta, compute), at(c), typeC, ldc, compute);
        }
    }

    /** A factor's bytes, in the type that the compute type implies. */
    private static long bits(Handle queue, Pointer factor, int compute) {
        int size = switch (compute) {
            case cublasComputeType.CUBLAS_COMPUTE_16F, cublasComputeType.CUBLAS_COMPUTE_16F_PEDANTIC -> Short.BYTES;
            case cublasComputeType.CUBLAS_COMPUTE_64F, cublasComputeType.CUBLAS_COMPUTE_64F_PEDANTIC -> Long.BYTES;
            default -> Integer.BYTES;
        };
        long[] bits = {0};
        Copies.small(queue, Pointer.to(bits), factor, size);
        return bits[0];
    }
}
