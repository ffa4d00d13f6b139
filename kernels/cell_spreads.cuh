// The folds that give a result for each cell: running ones, and the softmax.
//
// A block holds a tile in shared memory, line after line, whether those are rows or columns. Each line has 2^group
// cells there, and each thread works on one run of neighbouring cells. A longer line is cut into segments.
#pragma once
#include "cell_look_back.cuh"
#include "cell_source.cuh"

// As in src/backend/cuda/cells/layout.rs.
constexpr int RUN_PACKS = 2 * PACKS, SHORTEST_SPAN = 4, STRIP_PACKS = 8;
template <class T> constexpr unsigned RUN = RUN_PACKS * PACKED<T>;
template <class T> constexpr unsigned TILE_CELLS = RUN<T> * BLOCK_THREADS;

// Moves a tile between the matrix and shared memory. A thread's packs are evenly spaced in both.
template <class Source> struct LineTile {
    using T = typename Source::T;
    static constexpr int N = PACKED<T>;
    const typename Source::Job& job;
    const bool is_down, is_flat;
    // Of the thread's first pack, and from one pack to the next. A flat matrix is one row, that starts with the tile.
    size_t cell, cell_step;
    unsigned row, row_step = 0, rows, column, column_step = 0, columns;
    T* place;
    unsigned place_step, warp_gap = 0;

    // The gaps keep threads out of each other's banks.
    __device__ unsigned padded(unsigned at) const { return at + at / RUN<T> + at / (RUN<T> * WARP_THREADS) * warp_gap; }

    __device__ LineTile(const typename Source::Job& job, T* cells, unsigned strip, unsigned segment)
        : job(job), is_down(Source::per(job) == PER_COLUMN), is_flat(Source::per(job) == PER_MATRIX), rows(job.rows),
          columns(job.columns) {
        unsigned bits = job.group, span = 1 << bits, lines = TILE_CELLS<T> >> bits;
        if (is_down) {
            // Threads take turns at the rows of a narrow strip, so that a warp still moves whole lines of the cache.
            bool is_narrow = lines < STRIP_PACKS * N;
            unsigned line = threadIdx.x * N & (lines - 1), level = threadIdx.x * N >> (__ffs(lines) - 1);
            unsigned along = is_narrow ? level : level * RUN_PACKS;
            place_step = row_step = is_narrow ? span / RUN_PACKS : 1, warp_gap = is_narrow ? N : 1;
            row = (segment << bits) + along, column = strip * lines + line;
            place = cells + padded((line << bits) + along);
        } else {
            // All threads move neighbouring packs, or those of one line if it has a warp or more.
            unsigned movers = span >= WARP_THREADS * RUN<T> ? span / RUN<T> : BLOCK_THREADS, step = movers * N;
            unsigned at = (threadIdx.x & -movers) * RUN<T> + (threadIdx.x & (movers - 1)) * N;
            row = strip * lines + (at >> bits), column = (is_flat ? 0 : segment << bits) + (at & (span - 1));
            row_step = step >> bits, column_step = step & (span - 1);
            place = cells + padded(at), place_step = padded(step);
        }
        cell = (size_t)row * columns + column, cell_step = (size_t)row_step * columns + column_step;
        if (is_flat) {
            size_t first = (size_t)segment << bits;
            rows = 1, columns = min(job.rows * job.columns - first, (size_t)span);
            cell = first + column, cell_step = column_step;
        }
    }

    __device__ T& at(int pack, int c) const {
        return place[is_down ? padded(pack * place_step) + padded(c << job.group) : pack * place_step + c];
    }

    __device__ Spot spot(int pack) const {
        Spot spot = {cell + pack * cell_step, row + pack * row_step, column + pack * column_step};
        spot.count = spot.row < rows ? cells_before<Source>(spot.column, columns) : 0;
        return is_flat ? flat_spot(job, spot.cell, spot.count) : spot.count > 0 ? spot : Spot{};
    }

    __device__ void prefetch() const { UNROLLED(p, RUN_PACKS) Source::prefetch(job, spot(p)); }

    __device__ void fill(T beyond) const {
        constexpr int LOADS = Source::IS_ALIGNED && sizeof(Source) == sizeof(Cells<T>) ? RUN_PACKS : Source::LOADS;
        UNROLLED(batch, RUN_PACKS / LOADS) {
            Source sources[LOADS];
            UNROLLED(i, LOADS) sources[i].fetch(job, spot(batch * LOADS + i));
            // Without this, the compiler saves registers by waiting for one load before it starts the next.
            __syncwarp();
            UNROLLED(i, LOADS) {
                const Spot own = spot(batch * LOADS + i);
                Cells<T> values = {};
                if (Source::IS_ALIGNED || own.count > 0) values = sources[i].evaluate(job, own);
                UNROLLED(c, N) at(batch * LOADS + i, c) = has_cell<Source>(own, c) ? values.at[c] : beyond;
            }
        }
        __syncthreads();
    }

    __device__ void drain() const {
        __syncthreads();
        UNROLLED(p, RUN_PACKS) {
            Cells<T> values;
            UNROLLED(c, N) values.at[c] = at(p, c);
            Spot own = {cell + p * cell_step, 0, 0, spot(p).count};
            if (own.count == 0) continue;
            // The result is first to leave the cache, which holds tiles that are still to be read.
            if (Source::IS_ALIGNED) __stcs((uint4*)((T*)job.result + own.cell), (const uint4&)values);
            else store<T, false>((u64)job.result, own, values);
        }
    }
};

// One thread's cells of one line, which it shares among `lanes` threads.
template <class T> struct Piece {
    T* cells;
    unsigned length, lanes;

    template <int COUNT, class Use> __device__ __forceinline__ void by(Use use) const {
        _Pragma("unroll 1") for (T* batch = cells; batch < cells + length; batch += COUNT) use(batch);
    }

    template <int COUNT = SHORTEST_SPAN, class Use> __device__ __forceinline__ void each(Use use) const {
        by<COUNT>([&](T* batch) { UNROLLED(i, COUNT) use(batch[i]); });
    }

    __device__ unsigned lane() const { return threadIdx.x & (lanes - 1); }
};

template <class T>
__device__ void run_through(Fold<T> fold, Piece<T> piece, Posts posts, unsigned segment, unsigned segments) {
    State<T> state = fold.none(), total, earlier = fold.none();
    if (piece.lanes > 1) {
        piece.template each<2 * SHORTEST_SPAN>([&](T x) { state = added(fold.kind, state, x, 0); });
        state = fold.before_in_group(state, piece.lanes, total);
        if (segments > 1) {
            const Level level = {0, segment, segments, min(piece.lanes, WARP_THREADS)};
            if (piece.lane() < WARP_THREADS) earlier = look_back(fold, posts, level, total);
            if (piece.lanes > WARP_THREADS) earlier = fold.read(*fold.of_warps(earlier, piece.lanes));
            state = merged(fold.kind, earlier, state);
        }
    }
    auto step = [&](T& x) { state = added(fold.kind, state, x, 0), x = so_far(fold.kind, state); };
    piece.length == SHORTEST_SPAN ? piece.each(step) : piece.template each<2 * SHORTEST_SPAN>(step);
}

// The segments of a row all wait for each other, so there may be only a few.
template <class T> __device__ void soften(Piece<T> piece, Posts posts, unsigned segment, unsigned segments) {
    T best = lowest<T>();
    piece.each([&](T x) { best = larger(best, x); });
    best = Fold<T>{MAX}.over_group({0, 0, best}, piece.lanes).best;
    T shift = isinf(best) ? 0 : best, share = 1;
    double total = 0;
    piece.template by<SHORTEST_SPAN>([&](T* four) {
        UNROLLED(i, SHORTEST_SPAN) four[i] = decay(four[i] - shift);
        total += (four[0] + four[1]) + (four[2] + four[3]);
    });
    State<T> line = {Fold<T>{SUM}.over_group({total, 0, 0}, piece.lanes).total, NOWHERE, best};
    if (segments > 1) {
        if (threadIdx.x < 2) posts.post(2 * segment + threadIdx.x, threadIdx.x == 0 ? line.total : best);
        unsigned lane = threadIdx.x % WARP_THREADS;
        double word = lane < 2 * segments ? posts.awaited(lane) : 0;
        auto posted = [&](unsigned other) -> State<T> {
            return {__shfl_sync(WHOLE_WARP, word, 2 * other), NOWHERE, (T)__shfl_sync(WHOLE_WARP, word, 2 * other + 1)};
        };
        line = posted(0);
        _Pragma("unroll 1") for (unsigned other = 1; other < segments; other++) {
            line = merged(LOG_SUM_EXP, line, posted(other));
        }
        share = decay(best - line.best);
    }
    T scale = share * softmax_scale(line);
    piece.each([&](T& x) { x *= scale; });
}

struct TilePlace {
    unsigned strip = 0, segment = 0;

    // Tiles come in bands of `band` strips of lines, and within a band segment by segment.
    __device__ TilePlace(const Layout& layout, unsigned index) {
        unsigned band = layout.band, segments = layout.segments;
        if (band > 1) strip = index % band, index /= band;
        if (segments > 1) segment = index % segments, index /= segments;
        strip += index * band;
    }
};

template <class Source> __device__ void sweep_spread(const typename Source::Job& job) {
    using T = typename Source::T;
    __shared__ T cells[TILE_CELLS<T> + BLOCK_THREADS + BLOCK_WARPS * PACKED<T>];
    const Fold<T> fold = {Source::fold(job)};
    // A block that waits for others reads nothing meanwhile, so each has the cache read a later one's tile.
    if (job.ahead > 0 && blockIdx.x + job.ahead < gridDim.x) {
        const TilePlace later(job, blockIdx.x + job.ahead);
        LineTile<Source>(job, cells, later.strip, later.segment).prefetch();
    }
    const TilePlace own(job, blockIdx.x);
    const LineTile<Source> tile(job, cells, own.strip, own.segment);
    tile.fill(fold.kind == LOG_SUM_EXP ? lowest<T>() : 0);

    unsigned span = 1 << job.group, length = min(span, RUN<T>), lines = TILE_CELLS<T> >> job.group;
    size_t first_post = (size_t)own.strip * job.posts * lines + (threadIdx.x * RUN<T> >> job.group);
    const Posts posts = {(u64*)job.parts + first_post, lines};
    _Pragma("unroll 1") for (unsigned first = 0; first < RUN<T>; first += length) {
        const Piece<T> piece = {cells + tile.padded(threadIdx.x * RUN<T>) + first, length, max(span / RUN<T>, 1)};
        if (fold.kind == LOG_SUM_EXP) soften(piece, posts, own.segment, job.segments);
        else run_through(fold, piece, posts, own.segment, job.segments);
    }
    tile.drain();
}
