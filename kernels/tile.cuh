// How the streaming kernels move data: a block takes one tile, and each thread has all its loads in flight at once.
#pragma once
#include "common.cuh"

#define UNROLLED(i, count) _Pragma("unroll") for (int i = 0; i < (count); i++)

// A kernel that may use the registers of a multiprocessor that holds only so many blocks. Otherwise the compiler
// saves registers by waiting for one load before it starts the next.
#define ROOMY_KERNEL(BLOCKS) extern "C" __global__ __launch_bounds__(BLOCK_THREADS, BLOCKS) void

// Neighbouring cells that one instruction moves.
template <class T, int N> struct alignas(sizeof(T) * N) Pack {
    T at[N];
};

// The cells in the widest access, of 16 bytes.
template <class T> constexpr int PACKED = 16 / sizeof(T);

// The packs of a tile that fall to one thread.
constexpr int PACKS = 4;

template <int N> struct Tile {
    static constexpr int CELLS = BLOCK_THREADS * PACKS * N;
    size_t first;
    int length;

    __device__ Tile(size_t count, size_t index = blockIdx.x) : first(index * CELLS) {
        length = count - first < CELLS ? count - first : CELLS;
    }

    __device__ int offset(int pack) const { return (pack * BLOCK_THREADS + threadIdx.x) * N; }

    __device__ bool has(int pack, int cell) const { return offset(pack) + cell < length; }

    // Cells beyond the end of the array are zero.
    template <class T> __device__ void load(const T* array, Pack<T, N> (&packs)[PACKS]) const {
        array += first;
        if (is_packed(array)) {
            UNROLLED(p, PACKS) packs[p] = *(const Pack<T, N>*)(array + offset(p));
        } else {
            UNROLLED(p, PACKS) UNROLLED(c, N) packs[p].at[c] = has(p, c) ? array[offset(p) + c] : 0;
        }
    }

    template <class T> __device__ void store(T* array, const Pack<T, N> (&packs)[PACKS]) const {
        array += first;
        if (is_packed(array)) {
            UNROLLED(p, PACKS) *(Pack<T, N>*)(array + offset(p)) = packs[p];
        } else {
            UNROLLED(p, PACKS) UNROLLED(c, N) if (has(p, c)) array[offset(p) + c] = packs[p].at[c];
        }
    }

    template <class T> __device__ bool is_packed(const T* array) const {
        return length == CELLS && (size_t)array % sizeof(Pack<T, N>) == 0;
    }
};

// The row and column of a cell of a row-major matrix, without a division. `inverse` is (2^64 - 1) / columns.
struct Place {
    size_t row;
    unsigned column;

    __device__ Place(size_t cell, unsigned columns, u64 inverse) : row(__umul64hi(cell, inverse)) {
        column = (unsigned)cell - (unsigned)row * columns;
        if (column >= columns) row++, column -= columns;
    }

    __device__ void advance(unsigned columns) {
        if (++column == columns) row++, column = 0;
    }
};
