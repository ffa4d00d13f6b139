// The union of two canonical CSR patterns, with or without values: cut, count, scan (by the caller) and fill.
//
// The merge is one long path, with a step for each entry of either matrix and one for each row's end. Every block and
// every thread takes an equal stretch of it, so the lengths of the rows do not matter. A column that both rows have
// is two steps, and no cut falls between them.
#include "tile.cuh"

// Odd, so that the threads of a warp start in different banks.
constexpr int THREAD_STEPS = 11;
constexpr int TILE_STEPS = BLOCK_THREADS * THREAD_STEPS;

// A point of the path: the rows that have ended, and the entries taken from each matrix.
struct Cut {
    int row, a, b;
};

// Advances `a` and `b`, the starts of two sorted runs, by the first `steps` of their merge.
template <class Count>
__device__ void split(const int* a_columns, int& a, int a_end, const int* b_columns, int& b, int b_end, Count steps) {
    Count low = steps > b_end - b ? steps - (b_end - b) : 0, high = steps < a_end - a ? steps : a_end - a;
    while (low < high) {
        Count middle = (low + high) >> 1;
        if (a_columns[a + middle] <= b_columns[b + steps - 1 - middle]) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    a += low, b += steps - low;
    if (low > 0 && b < b_end && a_columns[a - 1] == b_columns[b]) b++;
}

// Cuts are one step closer than a tile is long, since a cut may move on by one.
KERNEL cut_path(const int* a_starts, const int* a_columns, const int* b_starts, const int* b_columns, size_t rows,
                size_t tiles, Cut* cuts) {
    auto start_of = [&](size_t row) { return (size_t)a_starts[row] + b_starts[row] + row; };
    FOR_EACH(tile, tiles + 1) {
        size_t position = tile * (TILE_STEPS - 1), row = 0;
        for (size_t span = rows + 1; span > 1; span -= span / 2) {
            if (start_of(row + span / 2) <= position) row += span / 2;
        }
        Cut cut = {(int)row, a_starts[row], b_starts[row]};
        if (row < rows) {
            long long steps = position - start_of(row);
            split(a_columns, cut.a, a_starts[row + 1], b_columns, cut.b, b_starts[row + 1], steps);
        }
        cuts[tile] = cut;
    }
}

// Two places in a tile, one for each matrix, in one word.
constexpr int ABSENT = 0xffff;
__device__ inline int pair(int a, int b) { return a | b << 16; }
__device__ inline int a_of(int pair) { return pair & 0xffff; }
__device__ inline int b_of(int pair) { return (unsigned)pair >> 16; }

// One thread's stretch of a block's tile.
struct Stretch {
    // The tile in shared memory: A's columns, B's columns, and for each row the pair of places where it ends.
    const int* cells;
    Cut from;
    int a_count, ended_rows;
    // The row that the stretch starts in. Then a bit for each turn that gave an entry, and for each that ended a row.
    int first_row;
    unsigned entries = 0, row_ends = 0;
    int sources[THREAD_STEPS];

    __device__ Stretch(const int* __restrict__ a_starts, const int* __restrict__ a_columns,
                       const int* __restrict__ b_starts, const int* __restrict__ b_columns, const Cut* cuts) {
        __shared__ int tile[TILE_STEPS + 1];
        Cut to = cuts[blockIdx.x + 1];
        cells = tile, from = cuts[blockIdx.x], a_count = to.a - from.a, ended_rows = to.row - from.row;
        int count = a_count + to.b - from.b, columns[THREAD_STEPS];
        a_columns += from.a, b_columns += (long long)from.b - a_count;
        UNROLLED(i, THREAD_STEPS) {
            int at = i * BLOCK_THREADS + threadIdx.x;
            if (at < count) columns[i] = (at < a_count ? a_columns : b_columns)[at];
        }
        for (int row = threadIdx.x; row < ended_rows; row += BLOCK_THREADS) {
            int next = from.row + row + 1;
            tile[count + row] = pair(a_starts[next] - from.a, b_starts[next] - from.b + a_count);
        }
        if (threadIdx.x == 0) tile[count + ended_rows] = pair(a_count, count);
        UNROLLED(i, THREAD_STEPS) {
            int at = i * BLOCK_THREADS + threadIdx.x;
            if (at < count) tile[at] = columns[i];
        }
        __syncthreads();
        walk(tile + count, count + ended_rows);
    }

    __device__ void walk(const int* ends, int steps) {
        int position = min((int)threadIdx.x * THREAD_STEPS, steps), limit = min(position + THREAD_STEPS, steps);
        int row = 0;
        for (int high = ended_rows; row < high;) {
            int middle = (row + high) >> 1;
            if (a_of(ends[middle]) + b_of(ends[middle]) - a_count + middle < position) {
                row = middle + 1;
            } else {
                high = middle;
            }
        }
        first_row = row;
        int start = row > 0 ? ends[row - 1] : pair(0, a_count), a = a_of(start), b = b_of(start);
        int a_end = a_of(ends[row]), b_end = b_of(ends[row]);
        split(cells, a, a_end, cells, b, b_end, position - (a + b - a_count + row));
        limit += a_count;
        UNROLLED(turn, THREAD_STEPS) {
            bool is_active = a + b + row < limit, has_a = is_active && a < a_end, has_b = is_active && b < b_end;
            unsigned a_column = has_a ? cells[a] : ~0u, b_column = has_b ? cells[b] : ~0u;
            bool takes_a = has_a && a_column <= b_column, takes_b = has_b && b_column <= a_column;
            sources[turn] = pair(takes_a ? a : ABSENT, takes_b ? b : ABSENT);
            a += takes_a, b += takes_b;
            if (has_a || has_b) {
                entries |= 1 << turn;
            } else if (is_active) {
                row_ends |= 1 << turn;
                row++;
                a_end = a_of(ends[row]), b_end = b_of(ends[row]);
            }
        }
    }
};

#define OPERANDS const int *a_starts, const int *a_columns, const int *b_starts, const int *b_columns, const Cut *cuts
#define STRETCH Stretch(a_starts, a_columns, b_starts, b_columns, cuts)

KERNEL count_union(OPERANDS, int* counts) {
    int total = block_sum((int)__popc(STRETCH.entries));
    if (threadIdx.x == 0) counts[blockIdx.x] = total;
}

// Gathers the block's results in shared memory, so that they leave in order. `put_entry` is given the index of an
// entry of the result, its column, and the indices of its sources or -1.
template <class PutEntry>
__device__ void fill(const Stretch& stretch, const int* offsets, int* starts, PutEntry put_entry) {
    __shared__ int results[TILE_STEPS];
    int offset = offsets[blockIdx.x], total, entry = block_scan((int)__popc(stretch.entries), total);
    int row = total + stretch.first_row;
    UNROLLED(turn, THREAD_STEPS) {
        if (stretch.entries >> turn & 1) results[entry++] = stretch.sources[turn];
        if (stretch.row_ends >> turn & 1) results[row++] = entry;
    }
    __syncthreads();
    _Pragma("unroll 4") for (int at = threadIdx.x; at < total; at += BLOCK_THREADS) {
        int a = a_of(results[at]), b = b_of(results[at]);
        put_entry(offset + at, stretch.cells[min(a, b)], a == ABSENT ? -1 : stretch.from.a + a,
                  b == ABSENT ? -1 : stretch.from.b + (b - stretch.a_count));
    }
    for (int at = threadIdx.x; at < stretch.ended_rows; at += BLOCK_THREADS) {
        starts[stretch.from.row + at + 1] = offset + results[total + at];
    }
    if (blockIdx.x == 0 && threadIdx.x == 0) starts[0] = 0;
}

KERNEL fill_starts(OPERANDS, const int* offsets, int* starts) {
    fill(STRETCH, offsets, starts, [](int, int, int, int) {});
}

KERNEL fill_union(OPERANDS, const int* offsets, int* starts, int* columns) {
    fill(STRETCH, offsets, starts, [&](int at, int column, int, int) { columns[at] = column; });
}

// A matrix whose factor is 0 is not read.
#define DEFINE(T, SUFFIX)                                                                                        \
    KERNEL fill_sum_##SUFFIX(OPERANDS, const int* offsets, int* starts, int* columns, double alpha,              \
                             const T* __restrict__ a_values, double beta, const T* __restrict__ b_values,        \
                             T* __restrict__ values) {                                                           \
        fill(STRETCH, offsets, starts, [&, alpha = (T)alpha, beta = (T)beta](int at, int column, int a, int b) { \
            columns[at] = column;                                                                                \
            T left = a >= 0 && alpha != 0 ? a_values[a] : 0, right = b >= 0 && beta != 0 ? b_values[b] : 0;      \
            values[at] = (a >= 0 ? alpha * left : 0) + (b >= 0 ? beta * right : 0);                              \
        });                                                                                                      \
    }
FOR_BOTH_PRECISIONS(DEFINE)
