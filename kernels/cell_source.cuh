// Where the kernels of expressions get their values, a pack of neighbouring cells at a time.
//
// A source is a type that has what `Interpreter` in cell_interpreter.cuh has. The others are written at run time by
// src/backend/cuda/cells/source.rs, each for one expression. Both kinds go through the same sweeps in the same order.
#pragma once
#include "cell_functions.cuh"
#include "tile.cuh"

// As `Layout` in src/backend/cuda/cells/layout.rs, which says what each field means.
struct Layout {
    size_t rows, columns, inverse, span, group, segments, band, ahead, posts, per, fold, outcome;
    void *result, *scales, *parts;
};

enum Per { PER_ROW, PER_COLUMN, PER_MATRIX };
enum Leaf { EVERY_CELL, ONE_ROW, ONE_COLUMN, ONE_CELL, ROW_INDEX, COLUMN_INDEX };

template <class T> using Cells = Pack<T, PACKED<T>>;

// The first of `count` cells. With none, it stands at the matrix's first cell, so that no load needs a condition.
struct Spot {
    size_t cell;
    unsigned row, column;
    int count;
};

template <class Source> __device__ int cells_before(unsigned at, unsigned end) {
    constexpr int N = PACKED<typename Source::T>;
    return at >= end ? 0 : Source::IS_ALIGNED || end - at >= N ? N : end - at;
}

template <class Source> __device__ bool has_cell(Spot spot, int c) { return spot.count > (Source::IS_ALIGNED ? 0 : c); }

__device__ inline Spot flat_spot(const Layout& layout, size_t cell, int count) {
    Place place(count ? cell : 0, layout.columns, layout.inverse);
    return {count ? cell : 0, (unsigned)place.row, place.column, count};
}

__device__ inline Spot spot_at(const Layout& layout, unsigned row, unsigned column, int count) {
    if (count == 0) row = column = 0;
    return {(size_t)row * (unsigned)layout.columns + column, row, column, count};
}

// Where packs are aligned, each is whole and lies in one row, unless no leaf asks for rows or columns.
template <class T, bool IS_ALIGNED> __device__ Cells<T> load(const Layout& layout, int leaf, u64 address, Spot spot) {
    const T* values = (const T*)address;
    if (IS_ALIGNED && leaf == EVERY_CELL) return *(const Cells<T>*)(values + spot.cell);
    if (IS_ALIGNED && leaf == ONE_ROW) return *(const Cells<T>*)(values + spot.column);
    Cells<T> pack;
    UNROLLED(c, PACKED<T>) {
        size_t at = leaf == EVERY_CELL ? spot.cell : leaf == ONE_ROW ? spot.column : leaf == ONE_COLUMN ? spot.row : 0;
        pack.at[c] = leaf == ROW_INDEX ? T(spot.row) : leaf == COLUMN_INDEX ? T(spot.column) : values[at];
        if (IS_ALIGNED) {
            spot.column++;
        } else if (c + 1 < spot.count) {
            spot.cell++;
            if (++spot.column == (unsigned)layout.columns) spot.row++, spot.column = 0;
        }
    }
    return pack;
}

template <class T> __device__ void prefetch_cell(u64 address, Spot spot) {
    asm volatile("prefetch.global.L2 [%0];" : : "l"((const T*)address + spot.cell));
}

template <class T, bool IS_ALIGNED> __device__ void store(u64 address, Spot spot, Cells<T> pack) {
    T* first = (T*)address + spot.cell;
    if (IS_ALIGNED || (spot.count == PACKED<T> && (size_t)first % sizeof(pack) == 0)) {
        *(Cells<T>*)first = pack;
    } else {
        UNROLLED(c, PACKED<T>) if (c < spot.count) first[c] = pack.at[c];
    }
}

// A slot holds a number in its low bytes.
__device__ inline void read_number(u64 slot, float& number) { number = __uint_as_float(slot); }
__device__ inline void read_number(u64 slot, double& number) { number = __longlong_as_double(slot); }

template <class T> __device__ T number(u64 slot) {
    T value;
    read_number(slot, value);
    return value;
}

// Hands `use` each of the PACKS spots that `where` names, with its values. Loads are in flight together.
template <class Source, class Where, class Use>
__device__ __forceinline__ void visit(const typename Source::Job& job, Where where, Use use) {
    UNROLLED(batch, PACKS / Source::LOADS) {
        Spot spots[Source::LOADS];
        Source sources[Source::LOADS];
        UNROLLED(i, Source::LOADS) {
            spots[i] = where(batch * Source::LOADS + i);
            sources[i].fetch(job, spots[i]);
        }
        UNROLLED(i, Source::LOADS) {
            Cells<typename Source::T> values = {};
            if (spots[i].count > 0) values = sources[i].evaluate(job, spots[i]);
            use(batch * Source::LOADS + i, spots[i], values);
        }
    }
}

// As `visit`, for each `at` from `first` by `step`, with `close` after each round. `where` is told of the rounds in
// which all packs are whole. A source with much to work out gains by a second copy of the code for those.
template <class Source, class Where, class Use, class Close>
__device__ __forceinline__ void visit_rounds(const typename Source::Job& job, unsigned at, unsigned end, unsigned step,
                                             Where where, Use use, Close close) {
    if constexpr (Source::IS_HEAVY && Source::IS_ALIGNED) {
        _Pragma("unroll 1") for (; at + step <= end; at += step) {
            visit<Source>(job, [&](int p) { return where(at, p, true); }, use), close();
        }
    }
    _Pragma("unroll 1") for (; at < end; at += step) {
        visit<Source>(job, [&](int p) { return where(at, p, false); }, use), close();
    }
}
