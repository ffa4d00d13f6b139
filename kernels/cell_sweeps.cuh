// The ways through the cells of an expression: tile by tile, or for a reduction along rows or down columns.
//
// A long line is cut into segments. One launch then leaves a part for each, and a second joins the parts.
#pragma once
#include "cell_folds.cuh"
#include "cell_source.cuh"

#define EACH_CELL(c, spot) UNROLLED(c, PACKED<T>) if (has_cell<Source>(spot, c))

template <class T>
__device__ void put_result(const Layout& layout, int kind, size_t line, State<T> state, size_t length) {
    if (kind == LOG_SUM_EXP && layout.outcome == SHIFTS_AND_SCALES) {
        ((T*)layout.result)[line] = state.best, ((T*)layout.scales)[line] = softmax_scale(state);
        return;
    }
    double value = finished(kind, state, length);
    if (layout.outcome == VALUES) ((T*)layout.result)[line] = value;
    else if (layout.outcome == DOUBLES) ((double*)layout.result)[line] = value;
    else if (layout.outcome == INDICES) ((int*)layout.result)[line] = value;
    else {
        Place place(value, layout.columns, layout.inverse);
        ((int*)layout.result)[0] = place.row, ((int*)layout.result)[1] = place.column;
    }
}

// A block takes `span` cells. Successive blocks take turns among `segments` bands of the matrix, so that rows too long
// for the cache meet each stretch of a broadcast row together.
template <class Source> __device__ void sweep_tiles(const typename Source::Job& job) {
    using T = typename Source::T;
    unsigned index = blockIdx.x, bands = job.segments;
    if (bands > 1 && index < gridDim.x / bands * bands) index = index % bands * (gridDim.x / bands) + index / bands;
    size_t first = index * job.span;
    unsigned span = min(job.span, job.rows * job.columns - first);
    auto where = [&](int p) {
        unsigned own = (p * BLOCK_THREADS + threadIdx.x) * PACKED<T>;
        return flat_spot(job, first + own, cells_before<Source>(own, span));
    };
    visit<Source>(job, where, [](int, Spot, Cells<T>) {});
}

// A group of 2^group threads takes `span` cells of a row, or of the whole matrix if that is taken flat.
template <class Source> __device__ void sweep_rows(const typename Source::Job& job) {
    using T = typename Source::T;
    const Fold<T> fold = {Source::fold(job)};
    const int kind = fold.kind;
    const bool is_flat = Source::per(job) == PER_MATRIX;
    unsigned lanes = 1 << job.group, lane = threadIdx.x & (lanes - 1), step = lanes * PACKED<T>;
    unsigned line = ((size_t)blockIdx.x * BLOCK_THREADS + threadIdx.x) >> job.group;
    unsigned segment = 0, segments = job.segments;
    if (segments > 1) segment = line % segments, line /= segments;
    size_t length = is_flat ? job.rows * job.columns : job.columns, first = segment * job.span;
    bool is_inside = line < (is_flat ? 1 : job.rows);
    unsigned span = is_inside ? min(job.span, length - first) : 0;

    State<T> state = fold.none();
    T batch[PACKS * PACKED<T>];
    auto where = [&](unsigned at, int p, bool is_whole) {
        unsigned own = at + p * step + lane * PACKED<T>;
        int count = is_whole ? PACKED<T> : cells_before<Source>(own, span);
        return is_flat ? flat_spot(job, first + own, count) : spot_at(job, line, first + own, count);
    };
    auto use = [&](int p, Spot spot, Cells<T> values) {
        UNROLLED(c, PACKED<T>) batch[p * PACKED<T> + c] = has_cell<Source>(spot, c) ? values.at[c] : lowest<T>();
        u64 place = is_flat ? spot.cell : spot.column;
        if (kind != LOG_SUM_EXP) EACH_CELL(c, spot) state = added(kind, state, values.at[c], place + c);
    };
    visit_rounds<Source>(job, 0, span, PACKS * step, where, use, [&] {
        if (kind == LOG_SUM_EXP) state = with_batch(state, batch);
    });
    state = fold.over_group(state, lanes);
    if (lane > 0 || !is_inside) return;
    if (segments > 1) fold.write(((State<T>*)job.parts)[(size_t)line * segments + segment], state);
    else put_result(job, kind, line, state, length);
}

// A block takes `span` rows of a strip that is `group` packs wide, and each thread keeps to one pack of columns.
template <class Source> __device__ void sweep_columns(const typename Source::Job& job) {
    using T = typename Source::T;
    constexpr int N = PACKED<T>;
    const Fold<T> fold = {Source::fold(job)};
    const int kind = fold.kind;
    unsigned width = job.group, height = BLOCK_THREADS / width, level = threadIdx.x / width, segments = job.segments;
    unsigned strips = gridDim.x / segments, segment = blockIdx.x / strips;
    unsigned column = (blockIdx.x % strips * width + threadIdx.x % width) * N;
    unsigned first = segment * job.span, end = min(first + job.span, job.rows);
    const Spot lines = {0, 0, column, level < height ? cells_before<Source>(column, job.columns) : 0};

    State<T> states[N];
    UNROLLED(c, N) states[c] = fold.none();
    T batches[N][PACKS];
    auto where = [&](unsigned top, int p, bool is_whole) {
        unsigned row = top + p * height + level;
        return spot_at(job, row, column, is_whole ? N : row < end ? lines.count : 0);
    };
    auto use = [&](int p, Spot spot, Cells<T> values) {
        UNROLLED(c, N) batches[c][p] = has_cell<Source>(spot, c) ? values.at[c] : lowest<T>();
        if (kind != LOG_SUM_EXP) EACH_CELL(c, spot) states[c] = added(kind, states[c], values.at[c], spot.row);
    };
    visit_rounds<Source>(job, first, lines.count > 0 ? end : 0, PACKS * height, where, use, [&] {
        if (kind == LOG_SUM_EXP) UNROLLED(c, N) states[c] = with_batch(states[c], batches[c]);
    });
    fold.over_columns(states, width);
    if (level == 0) EACH_CELL(c, lines) {
        if (segments > 1) fold.write(((State<T>*)job.parts)[(size_t)(column + c) * segments + segment], states[c]);
        else put_result(job, kind, column + c, states[c], job.rows);
    }
}

// A group of 2^group threads joins the parts of a line. There are `span` lines.
template <class T> __device__ void join_parts(const Layout& layout, int kind) {
    const Fold<T> fold = {kind};
    unsigned lanes = 1 << layout.group, lane = threadIdx.x & (lanes - 1);
    size_t line = ((size_t)blockIdx.x * BLOCK_THREADS + threadIdx.x) >> layout.group;
    const State<T>* parts = (const State<T>*)layout.parts + line * layout.segments;
    bool is_inside = line < layout.span;
    State<T> state = fold.over_group(fold.gathered(parts, lane, is_inside ? layout.segments : 0, lanes), lanes);
    if (lane == 0 && is_inside) put_result(layout, kind, line, state, layout.rows * layout.columns / layout.span);
}
