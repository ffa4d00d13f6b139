// Checks and index arithmetic on CSR patterns, and the product of a small matrix with a vector.
#include "common.cuh"

// findings[0] and [1] receive the first bad row pointer and the first bad entry, counted from the end.
// findings[2] counts the entries whose column does not exceed the one before, less those that start a row. It is zero
// exactly when every row is strictly sorted, and no thread has to walk a row.
KERNEL inspect(const int* starts, const int* indices, size_t rows, size_t columns, size_t nnz, int base,
               u64* findings) {
    u64 descents = 0;
    FOR_EACH(row, rows + 1) {
        long long start = (long long)starts[row] - base;
        bool is_bad = start < 0 || start > (long long)nnz || (row == 0 ? start != 0 : starts[row] < starts[row - 1]) ||
                      (row == rows && start != (long long)nnz);
        if (is_bad) {
            atomicMax(&findings[0], (u64)(rows + 1 - row));
        } else if (row < rows && starts[row + 1] > starts[row] && start > 0 && start < (long long)nnz) {
            descents -= indices[start] <= indices[start - 1];
        }
    }
    FOR_EACH(entry, nnz) {
        long long column = (long long)indices[entry] - base;
        if (column < 0 || column >= (long long)columns) atomicMax(&findings[1], (u64)(nnz - entry));
        descents += entry > 0 && indices[entry] <= indices[entry - 1];
    }
    descents = block_sum(descents);
    if (threadIdx.x == 0 && descents != 0) atomicAdd(&findings[2], descents);
}

KERNEL shift_indices(const int* source, int shift, int* target, size_t count) {
    FOR_EACH(i, count) target[i] = source[i] + shift;
}

// A row of the product has no more entries than it has terms, nor than it has columns.
KERNEL product_bound(const int* a_starts, const int* a_indices, const int* b_starts, size_t rows, size_t columns,
                     u64* bound) {
    u64 entries = 0;
    FOR_EACH(row, rows) {
        u64 terms = 0;
        for (int entry = a_starts[row]; entry < a_starts[row + 1] && terms < columns; entry++) {
            terms += b_starts[a_indices[entry] + 1] - b_starts[a_indices[entry]];
        }
        entries += terms < columns ? terms : columns;
    }
    entries = block_sum(entries);
    if (threadIdx.x == 0) atomicAdd(bound, entries);
}

KERNEL longest_row(const int* starts, size_t rows, u64* longest) {
    u64 most = 0;
    FOR_EACH(row, rows) most = max(most, (u64)(starts[row + 1] - starts[row]));
    if (most > 0) atomicMax(longest, most);
}

// y = alpha A x + beta y, with 2^shift threads of one warp for each row.
template <class T>
__device__ void small_spmv(const int* __restrict__ starts, const int* __restrict__ indices,
                           const T* __restrict__ values, int rows, int base, int shift, T alpha,
                           const T* __restrict__ x, T beta, T* y) {
    int thread = blockIdx.x * BLOCK_THREADS + threadIdx.x, row = thread >> shift, team = 1 << shift;
    int member = thread & (team - 1), entry = 0, end = 0;
    if (row < rows) entry = starts[row] - base + member, end = starts[row + 1] - base;
    T sum = 0;
#pragma unroll 4
    for (; entry < end; entry += team) sum += values[entry] * x[indices[entry] - base];
    sum = group_sum(sum, team);
    if (row < rows && member == 0) y[row] = beta == 0 ? alpha * sum : alpha * sum + beta * y[row];
}

#define DEFINE(T, SUFFIX)                                                                                          \
    KERNEL small_spmv_##SUFFIX(const int* starts, const int* indices, const T* values, int rows, int base,         \
                               int shift, double alpha, const T* x, double beta, T* y) {                           \
        small_spmv<T>(starts, indices, values, rows, base, shift, alpha, x, beta, y);                              \
    }
FOR_BOTH_PRECISIONS(DEFINE)
