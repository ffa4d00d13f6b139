// Functions of each cell. A target may be one of the sources.
#include "cell_functions.cuh"
#include "tile.cuh"

template <class T, class Function> __device__ void map(const T* source, T* target, size_t count, Function function) {
    Tile<PACKED<T>> tile(count);
    Pack<T, PACKED<T>> packs[PACKS];
    tile.load(source, packs);
    UNROLLED(p, PACKS) UNROLLED(c, PACKED<T>) packs[p].at[c] = function(packs[p].at[c]);
    tile.store(target, packs);
}

template <class T, class Function>
__device__ void zip(const T* left, const T* right, T* target, size_t count, Function function) {
    Tile<PACKED<T>> tile(count);
    Pack<T, PACKED<T>> packs[PACKS], others[PACKS];
    tile.load(left, packs);
    tile.load(right, others);
    UNROLLED(p, PACKS) UNROLLED(c, PACKED<T>) packs[p].at[c] = function(packs[p].at[c], others[p].at[c]);
    tile.store(target, packs);
}

template <class T> __device__ void fill(T* target, size_t count, T value) {
    Pack<T, PACKED<T>> packs[PACKS];
    UNROLLED(p, PACKS) UNROLLED(c, PACKED<T>) packs[p].at[c] = value;
    Tile<PACKED<T>>(count).store(target, packs);
}

// Combines each cell with its row's or its column's value. Successive blocks take turns among `bands` parts of the
// matrix, so that rows too long for the cache meet each stretch of the vector together.
template <class T, bool PER_ROW>
__device__ void broadcast(const T* source, const T* __restrict__ vector, T* target, size_t count, unsigned columns,
                          u64 inverse, unsigned bands, bool is_sum) {
    unsigned index = blockIdx.x;
    if (bands > 1) {
        unsigned per_band = gridDim.x / bands;
        if (index < per_band * bands) index = index % bands * per_band + index / bands;
    }
    Tile<PACKED<T>> tile(count, index);
    Pack<T, PACKED<T>> packs[PACKS], others[PACKS];
    tile.load(source, packs);
    UNROLLED(p, PACKS) {
        Place place(tile.first + tile.offset(p), columns, inverse);
        UNROLLED(c, PACKED<T>) {
            others[p].at[c] = tile.has(p, c) ? vector[PER_ROW ? (unsigned)place.row : place.column] : 0;
            place.advance(columns);
        }
    }
    UNROLLED(p, PACKS) UNROLLED(c, PACKED<T>) {
        packs[p].at[c] = is_sum ? packs[p].at[c] + others[p].at[c] : packs[p].at[c] * others[p].at[c];
    }
    tile.store(target, packs);
}

// The expression is in x, the cell, and a, the parameter.
#define MAP(NAME, T, EXPRESSION)                                              \
    KERNEL NAME(const T* source, T* target, size_t count, double parameter) { \
        map(source, target, count, [a = (T)parameter](T x) -> T { return EXPRESSION; }); \
    }

#define ZIP(NAME, T, EXPRESSION)                                                                     \
    KERNEL NAME(const T* left, const T* right, T* target, size_t count, double alpha, double beta) { \
        zip(left, right, target, count, [a = (T)alpha, b = (T)beta](T x, T y) -> T { return EXPRESSION; }); \
    }

#define BROADCAST(NAME, T, PER_ROW)                                                                       \
    KERNEL NAME(const T* source, const T* vector, T* target, size_t count, unsigned columns, u64 inverse, \
                unsigned bands, int is_sum) {                                                             \
        broadcast<T, PER_ROW>(source, vector, target, count, columns, inverse, bands, is_sum);            \
    }

#define DEFINE(T, SUFFIX)                                                                            \
    CELL_FUNCTIONS(T, SUFFIX)                                                                        \
    ZIP(product_##SUFFIX, T, x * y)                                                                  \
    ZIP(sum_##SUFFIX, T, a * x + b * y)                                                              \
    BROADCAST(per_row_##SUFFIX, T, true)                                                             \
    BROADCAST(per_column_##SUFFIX, T, false)                                                         \
    KERNEL fill_##SUFFIX(T* target, size_t count, double value) { fill<T>(target, count, value); }   \
    KERNEL unit_diagonal_##SUFFIX(T* matrix, size_t order) { FOR_EACH(i, order) matrix[i * (order + 1)] = 1; }
FOR_BOTH_PRECISIONS(DEFINE)
