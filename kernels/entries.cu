// Work on each stored entry of a CSR matrix. A block takes a tile of entries, however they are spread over the rows.
#include "tile.cuh"

// The last row that starts at or before an entry. The lanes of a warp probe 32 places at a time.
__device__ inline unsigned row_by_warp(const int* starts, unsigned rows, int entry) {
    unsigned low = 0, lane = threadIdx.x % WARP_THREADS;
    for (unsigned span = rows; span > 1;) {
        unsigned step = (span + WARP_THREADS - 1) / WARP_THREADS, probe = lane * step;
        unsigned passed = (__popc(__ballot_sync(WHOLE_WARP, probe < span && starts[low + probe] <= entry)) - 1) * step;
        low += passed;
        span = min(step, span - passed);
    }
    return low;
}

__device__ inline unsigned row_by_thread(const int* starts, unsigned rows, int entry) {
    unsigned low = 0;
    for (unsigned span = rows; span > 1; span -= span / 2) {
        if (starts[low + span / 2] <= entry) low += span / 2;
    }
    return low;
}

// Finds the row of each of this thread's entries. Places beyond the end get the last entry's row.
template <int N>
__device__ void find_rows(Tile<N> tile, const int* starts, unsigned rows, Pack<int, N> (&found)[PACKS]) {
    constexpr unsigned MOST_STAGED = 2048;
    __shared__ unsigned bounds[2];
    __shared__ int staged[MOST_STAGED];
    int first_entry = tile.first, warp = threadIdx.x / WARP_THREADS;
    if (warp < 2) {
        unsigned row = row_by_warp(starts, rows, first_entry + warp * (tile.length - 1));
        if (threadIdx.x % WARP_THREADS == 0) bounds[warp] = row;
    }
    __syncthreads();
    unsigned first_row = bounds[0];
    rows = bounds[1] - first_row + 1;
    starts += first_row;
    if (rows < MOST_STAGED) {
        for (unsigned row = threadIdx.x; row <= rows; row += BLOCK_THREADS) staged[row] = starts[row];
        __syncthreads();
        starts = staged;
    }
    UNROLLED(p, PACKS) {
        unsigned row = row_by_thread(starts, rows, first_entry + min(tile.offset(p), tile.length - 1));
        int end = starts[row + 1];
        UNROLLED(c, N) {
            int entry = first_entry + min(tile.offset(p) + c, tile.length - 1);
            if (c > 0 && entry >= end) {
                end = starts[++row + 1];
                // Only empty rows lead here, and there may be very many.
                if (entry >= end) row = row_by_thread(starts, rows, entry), end = starts[row + 1];
            }
            found[p].at[c] = first_row + row;
        }
    }
}

// Multiplies each value by the factor of its row, or of its column.
template <class T, bool PER_ROW>
__device__ void scale(const int* indices, size_t rows, const T* source, const T* __restrict__ factors, T* target,
                      size_t nnz) {
    constexpr int N = PACKED<T>;
    Tile<N> tile(nnz);
    Pack<T, N> packs[PACKS];
    Pack<int, N> lines[PACKS];
    tile.load(source, packs);
    if constexpr (PER_ROW) {
        find_rows(tile, indices, rows, lines);
    } else {
        tile.load(indices, lines);
    }
    UNROLLED(p, PACKS) UNROLLED(c, N) packs[p].at[c] *= factors[lines[p].at[c]];
    tile.store(target, packs);
}

// Hands over each entry's index, and that of its cell in a row-major matrix of the same shape.
template <class Use>
__device__ void visit_cells(const int* starts, const int* indices, size_t rows, size_t columns, size_t nnz, Use use) {
    Tile<1> tile(nnz);
    Pack<int, 1> across[PACKS], down[PACKS];
    tile.load(indices, across);
    find_rows(tile, starts, rows, down);
    UNROLLED(p, PACKS) if (tile.has(p, 0)) use(tile.first + tile.offset(p), down[p].at[0] * columns + across[p].at[0]);
}

KERNEL expand_rows(const int* starts, size_t rows, size_t nnz, int* row_indices) {
    Tile<1> tile(nnz);
    Pack<int, 1> found[PACKS];
    find_rows(tile, starts, rows, found);
    tile.store(row_indices, found);
}

#define SCALE(NAME, T, PER_ROW)                                                                               \
    KERNEL NAME(const int* indices, size_t rows, const T* source, const T* factors, T* target, size_t nnz) {  \
        scale<T, PER_ROW>(indices, rows, source, factors, target, nnz);                                       \
    }

#define VISIT(NAME, T, STATEMENT)                                                                             \
    KERNEL NAME(const int* starts, const int* indices, size_t rows, size_t columns, size_t nnz,               \
                T* __restrict__ values, T* __restrict__ dense, double factor) {                               \
        visit_cells(starts, indices, rows, columns, nnz, [&](size_t entry, size_t cell) { STATEMENT; });      \
    }

#define DEFINE(T, SUFFIX)                                                      \
    SCALE(scale_rows_##SUFFIX, T, true)                                        \
    SCALE(scale_columns_##SUFFIX, T, false)                                    \
    VISIT(scatter_##SUFFIX, T, dense[cell] = values[entry])                    \
    VISIT(scatter_add_##SUFFIX, T, dense[cell] += (T)factor * values[entry])   \
    VISIT(gather_##SUFFIX, T, values[entry] = dense[cell])
FOR_BOTH_PRECISIONS(DEFINE)
