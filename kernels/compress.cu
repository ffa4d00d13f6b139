// Dense to CSR: count each segment of each row, scan the counts, then fill.
#include "common.cuh"

// The part of `count` items that falls to one of `parts` workers.
struct Share {
    size_t first, end;

    __device__ Share(size_t count, size_t parts, size_t part) {
        size_t length = (count + parts - 1) / parts;
        first = part * length;
        end = first + length < count ? first + length : count;
    }
};

// Neighbouring threads take neighbouring rows, which lie side by side in a column-major matrix.
template <class T>
__device__ void count_segments(const T* dense, size_t rows, size_t columns, size_t row_stride, size_t column_stride,
                               size_t per_row, unsigned* counts) {
    FOR_EACH(i, rows * per_row) {
        size_t segment = i / rows, row = i - segment * rows;
        Share share(columns, per_row, segment);
        unsigned count = 0;
        for (size_t column = share.first; column < share.end; column++) {
            count += dense[row * row_stride + column * column_stride] != 0;
        }
        counts[row * per_row + segment] = count;
    }
}

template <class T>
__device__ void write_segments(const T* dense, size_t rows, size_t columns, size_t row_stride, size_t column_stride,
                               size_t per_row, const int* starts, int* row_pointers, int* indices, T* values) {
    FOR_EACH(i, rows * per_row) {
        size_t segment = i / rows, row = i - segment * rows;
        Share share(columns, per_row, segment);
        int entry = starts[row * per_row + segment], end = starts[row * per_row + segment + 1];
        if (segment == 0) row_pointers[row] = entry;
        if (i == rows * per_row - 1) row_pointers[rows] = end;
        for (size_t column = share.first; column < share.end && entry < end; column++) {
            T value = dense[row * row_stride + column * column_stride];
            if (value != 0) {
                indices[entry] = column;
                values[entry++] = value;
            }
        }
    }
}

#define DEFINE(T, SUFFIX)                                                                                          \
    KERNEL count_segments_##SUFFIX(const T* dense, size_t rows, size_t columns, size_t row_stride,                 \
                                   size_t column_stride, size_t per_row, unsigned* counts) {                       \
        count_segments(dense, rows, columns, row_stride, column_stride, per_row, counts);                          \
    }                                                                                                              \
    KERNEL write_segments_##SUFFIX(const T* dense, size_t rows, size_t columns, size_t row_stride,                 \
                                   size_t column_stride, size_t per_row, const int* starts, int* row_pointers,     \
                                   int* indices, T* values) {                                                      \
        write_segments(dense, rows, columns, row_stride, column_stride, per_row, starts, row_pointers, indices,    \
                       values);                                                                                    \
    }
FOR_BOTH_PRECISIONS(DEFINE)

// Unsigned differences are right even where the starts have wrapped.
KERNEL row_counts(const unsigned* starts, size_t rows, size_t per_row, unsigned* counts) {
    FOR_EACH(row, rows) counts[row] = starts[(row + 1) * per_row] - starts[row * per_row];
}

KERNEL sum_shares(const unsigned* cells, size_t count, u64* sums) {
    Share share(count, gridDim.x, blockIdx.x);
    u64 sum = 0;
    for (size_t i = share.first + threadIdx.x; i < share.end; i += BLOCK_THREADS) sum += cells[i];
    sum = block_sum(sum);
    if (threadIdx.x == 0) sums[blockIdx.x] = sum;
}

// The last block leaves the total after the cells and after the sums.
KERNEL scan_shares(unsigned* cells, size_t count, u64* sums) {
    Share share(count, gridDim.x, blockIdx.x);
    u64 before = 0;
    for (unsigned block = threadIdx.x; block < blockIdx.x; block += BLOCK_THREADS) before += sums[block];
    before = block_sum(before);
    unsigned carry = before;
    for (size_t tile = share.first; tile < share.end; tile += BLOCK_THREADS) {
        size_t i = tile + threadIdx.x;
        unsigned total, start = block_scan(i < share.end ? cells[i] : 0u, total);
        if (i < share.end) cells[i] = carry + start;
        carry += total;
    }
    if (blockIdx.x == gridDim.x - 1 && threadIdx.x == 0) {
        cells[count] = carry;
        sums[gridDim.x] = before + sums[blockIdx.x];
    }
}
