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

#define DEFINE_AXPY(T, SUFFIX)                                                   \
    KERNEL small_axpy_##SUFFIX(int n, double alpha, const T* x, T* y) {          \
        int at = blockIdx.x * BLOCK_THREADS + threadIdx.x;                       \
        if (at < n) y[at] += (T)alpha * x[at];                                   \
    }
FOR_BOTH_PRECISIONS(DEFINE_AXPY)

#define DEFINE(T, SUFFIX)                                                                               \
    KERNEL scale_##SUFFIX(T* matrix, size_t rows, size_t columns, size_t ld, double factor, int side) { \
        scale<T>(matrix, rows, columns, ld, factor, side);                                              \
    }
FOR_BOTH_PRECISIONS(DEFINE)
