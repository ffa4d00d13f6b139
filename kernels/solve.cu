// What solving a system needs beside the libraries: scaling by powers of two, norms, and reflectors written out.
// Matrices are column-major.
#include "common.cuh"

// As in src/backend/matrices.rs. An exponent beyond this marks a line of zeros, or one that is not finite.
constexpr int LARGEST_EXPONENT = 1 << 20;
constexpr int NOT_FINITE = 0x7fffffff, NO_VALUE = -NOT_FINITE;
// The cells of a line that one thread or one warp takes.
constexpr size_t THREAD_RUN = 32, WARP_RUN = 2048;

__device__ int usable(const int* exponents, size_t at) {
    int exponent = exponents ? exponents[at] : 0;
    return exponent > LARGEST_EXPONENT || exponent < -LARGEST_EXPONENT ? 0 : exponent;
}

template <class T> __device__ int exponent_of(T value, const int* across, size_t at) {
    return value == 0 ? NO_VALUE : !isfinite(value) ? NOT_FINITE : ilogb(value) - usable(across, at);
}

template <class T>
__device__ void row_exponents(const T* a, size_t rows, size_t columns, size_t ld, const int* across, int* target) {
    FOR_EACH(i, rows * ((columns + THREAD_RUN - 1) / THREAD_RUN)) {
        size_t row = i % rows, first = i / rows * THREAD_RUN;
        int most = NO_VALUE;
        for (size_t column = first; column < min(columns, first + THREAD_RUN); column++) {
            most = max(most, exponent_of(a[column * ld + row], across, column));
        }
        atomicMax(&target[row], most);
    }
}

template <class T>
__device__ void column_exponents(const T* a, size_t rows, size_t columns, size_t ld, const int* across, int* target) {
    size_t runs = (rows + WARP_RUN - 1) / WARP_RUN;
    FOR_EACH(i, columns * runs * WARP_THREADS) {
        size_t column = i / WARP_THREADS / runs, first = i / WARP_THREADS % runs * WARP_RUN, lane = i % WARP_THREADS;
        int most = NO_VALUE;
        for (size_t row = first + lane; row < min(rows, first + WARP_RUN); row += WARP_THREADS) {
            most = max(most, exponent_of(a[column * ld + row], across, row));
        }
        for (int distance = WARP_THREADS / 2; distance > 0; distance /= 2) {
            most = max(most, __shfl_xor_sync(WHOLE_WARP, most, distance));
        }
        if (lane == 0) atomicMax(&target[column], most);
    }
}

template <class T>
__device__ void rescale(T* a, size_t rows, size_t columns, size_t ld, const int* of_rows, const int* of_columns) {
    FOR_EACH(i, rows * columns) {
        size_t row = i % rows, column = i / rows;
        a[column * ld + row] = scalbn(a[column * ld + row], -usable(of_rows, row) - usable(of_columns, column));
    }
}

// A warp takes a column.
template <class T> __device__ void column_norms(const T* a, size_t rows, size_t columns, size_t ld, T* norms) {
    FOR_EACH(i, columns * WARP_THREADS) {
        size_t column = i / WARP_THREADS;
        T sum = 0;
        for (size_t row = i % WARP_THREADS; row < rows; row += WARP_THREADS) sum += fabs(a[column * ld + row]);
        sum = group_sum(sum, WARP_THREADS);
        if (i % WARP_THREADS == 0) norms[column] = sum;
    }
}

// LAPACK's format leaves out each reflector's leading zeros and its 1.
template <class T> __device__ void write_reflectors(const T* a, size_t rows, size_t columns, size_t ld, T* target) {
    FOR_EACH(i, rows * columns) {
        size_t row = i % rows, column = i / rows;
        target[i] = row > column ? a[column * ld + row] : row == column;
    }
}

#define SHAPE size_t rows, size_t columns, size_t ld
#define DEFINE(T, SUFFIX)                                                                  \
    KERNEL row_exponents_##SUFFIX(const T* a, SHAPE, const int* across, int* target) {     \
        row_exponents(a, rows, columns, ld, across, target);                               \
    }                                                                                      \
    KERNEL column_exponents_##SUFFIX(const T* a, SHAPE, const int* across, int* target) {  \
        column_exponents(a, rows, columns, ld, across, target);                            \
    }                                                                                      \
    KERNEL rescale_##SUFFIX(T* a, SHAPE, const int* of_rows, const int* of_columns) {      \
        rescale(a, rows, columns, ld, of_rows, of_columns);                                \
    }                                                                                      \
    KERNEL column_norms_##SUFFIX(const T* a, SHAPE, T* norms) {                            \
        column_norms(a, rows, columns, ld, norms);                                         \
    }                                                                                      \
    KERNEL write_reflectors_##SUFFIX(const T* a, SHAPE, T* target) {                       \
        write_reflectors(a, rows, columns, ld, target);                                    \
    }
FOR_BOTH_PRECISIONS(DEFINE)
