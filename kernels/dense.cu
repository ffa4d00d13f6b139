// What cuBLAS lacks for dense matrices, and what is too small to be worth a call of it.
#include "common.cuh"

// side is 1 for the lower triangle, -1 for the upper one and 0 for all. A factor of 0 does not read the matrix.
template <class T> __device__ void scale(T* matrix, size_t rows, size_t columns, size_t ld, T factor, int side) {
    FOR_EACH(i, rows * columns) {
        size_t column = i / rows, row = i - column * rows;
        if ((side > 0 && row < column) || (side < 0 && row > column)) continue;
        T& cell = matrix[column * ld + row];
        cell = factor == 0 ? 0 : factor * cell;
    }
}

// A thread for each cell of C, whose rows lie side by side. The strides are those of op(A) and op(B).
template <class T>
__device__ void small_gemm(int m, int n, int k, T alpha, const T* __restrict__ a, size_t a_down, size_t a_across,
                           const T* __restrict__ b, size_t b_down, size_t b_across, T beta, T* c, size_t ldc) {
    int cell = blockIdx.x * BLOCK_THREADS + threadIdx.x, column = cell / m, row = cell - column * m;
    if (column >= n) return;
    a += row * a_down;
    b += column * b_across;
    T sum = 0;
#pragma unroll 16
    for (int inner = 0; inner < k; inner++) sum += a[inner * a_across] * b[inner * b_down];
    T& result = c[column * ldc + row];
    result = beta == 0 ? alpha * sum : alpha * sum + beta * result;
}

#define DEFINE_AXPY(T, SUFFIX)                                                   \
    KERNEL small_axpy_##SUFFIX(int n, double alpha, const T* x, T* y) {          \
        int at = blockIdx.x * BLOCK_THREADS + threadIdx.x;                       \
        if (at < n) y[at] += (T)alpha * x[at];                                   \
    }
FOR_BOTH_PRECISIONS(DEFINE_AXPY)

#define DEFINE_GEMM(T, SUFFIX)                                                                                    \
    KERNEL small_gemm_##SUFFIX(int m, int n, int k, double alpha, const T* a, size_t a_down, size_t a_across,     \
                               const T* b, size_t b_down, size_t b_across, double beta, T* c, size_t ldc) {       \
        small_gemm<T>(m, n, k, alpha, a, a_down, a_across, b, b_down, b_across, beta, c, ldc);                    \
    }
FOR_BOTH_PRECISIONS(DEFINE_GEMM)

#define DEFINE(T, SUFFIX)                                                                               \
    KERNEL scale_##SUFFIX(T* matrix, size_t rows, size_t columns, size_t ld, double factor, int side) { \
        scale<T>(matrix, rows, columns, ld, factor, side);                                              \
    }
FOR_BOTH_PRECISIONS(DEFINE)
