// What a reduction keeps of the values that it has seen. src/backend/host/cells/fold.rs follows the same rules.
#pragma once
#include "cell_math.cuh"
#include "tile.cuh"

#ifndef FOLD_FUNCTION
#define FOLD_FUNCTION __device__ __forceinline__
#endif

// As `Fold` and `Outcome` in src/backend/cells.rs.
enum FoldKind { SUM, MEAN, PRODUCT, COUNT, ANY, ALL, NORM, LOG_SUM_EXP, MIN, MAX, ARG_MIN, ARG_MAX };
enum Outcome { VALUES, DOUBLES, INDICES, PLACES, SHIFTS_AND_SCALES };

// A minimum is kept as the maximum of the negated values. The total of a log-sum-exp is relative to `best`.
template <class T> struct State {
    double total;
    u64 at;
    T best;
};

constexpr u64 NOWHERE = ~0ull;

template <class T> __device__ T lowest() { return -(T)__int_as_float(0x7f800000); }

// Passes over a NaN in `x`, for less than `fmax` costs in double.
__device__ inline float larger(float best, float x) { return fmaxf(best, x); }
__device__ inline double larger(double best, double x) { return x > best ? x : best; }

// A log-sum-exp takes its values a batch at a time, and so rescales its total once for them all.
template <class T, int COUNT> FOLD_FUNCTION State<T> with_batch(State<T> state, const T (&batch)[COUNT]) {
    T best = state.best, sum = 0;
    UNROLLED(i, COUNT) best = larger(best, batch[i]);
    if (isinf(best)) {
        // All that can still change the result is a NaN.
        UNROLLED(i, COUNT) sum += isnan(batch[i]) ? batch[i] : T(1);
    } else {
        UNROLLED(i, COUNT) sum += decay(batch[i] - best);
    }
    double share = best > state.best && state.total != 0 ? decay(state.best - best) : T(1);
    return {fma(state.total, share, (double)sum), state.at, best};
}

// For the other kinds. Each value must come later in its line than those before it.
template <class T> FOLD_FUNCTION State<T> added(int kind, State<T> state, T x, u64 at) {
    if (kind == MIN || kind == ARG_MIN) x = -x;
    if (kind == SUM || kind == MEAN) state.total += x;
    else if (kind == PRODUCT) state.total *= x;
    else if (kind == COUNT || kind == ANY || kind == ALL) state.total += (x == 0) == (kind == ALL) ? 1.0 : 0.0;
    else if (kind == NORM) state.total = fma((double)x, (double)x, state.total);
    else if (!(x <= state.best) && !isnan(state.best)) state.best = x, state.at = at;
    return state;
}

// A NaN beats every number, and the earlier place wins a tie.
template <class T> FOLD_FUNCTION State<T> merged(int kind, State<T> a, State<T> b) {
    if (kind == LOG_SUM_EXP) {
        double share = decay(a.best == b.best ? T(0) : -fabs(a.best - b.best));
        bool is_new = b.best > a.best;
        return {fma(is_new ? a.total : b.total, share, is_new ? b.total : a.total), a.at, is_new ? b.best : a.best};
    }
    if (kind < LOG_SUM_EXP) return {kind == PRODUCT ? a.total * b.total : a.total + b.total, a.at, a.best};
    if (kind < ARG_MIN) return {a.total, a.at, b.best > a.best || isnan(b.best) ? b.best : a.best};
    bool is_tie = a.best == b.best || (isnan(a.best) && isnan(b.best));
    return (is_tie ? b.at < a.at : b.best > a.best || isnan(b.best)) ? b : a;
}

template <class T> FOLD_FUNCTION double finished(int kind, State<T> state, size_t length) {
    switch (kind) {
        case MEAN: return state.total / length;
        case ANY: return state.total > 0;
        case ALL: return state.total == 0;
        case NORM: return sqrt(state.total);
        case LOG_SUM_EXP: return state.best + (double)log((T)state.total);
        case MIN: return -state.best;
        case MAX: return state.best;
        case ARG_MIN:
        case ARG_MAX: return state.at == NOWHERE ? 0 : state.at;
        default: return state.total;
    }
}

// What multiplies exp(x - best) in a softmax. Without a finite maximum there is none.
template <class T> __device__ T softmax_scale(State<T> state) {
    return T(1) / T(state.total) + (state.best - state.best);
}

template <class T> __device__ T so_far(int kind, State<T> state) {
    return kind == MIN ? -state.best : kind == MAX ? state.best : (T)state.total;
}

// Ways for a field to reach another lane.
struct Swap {
    unsigned apart;
    template <class F> __device__ F operator()(F field) const { return __shfl_xor_sync(WHOLE_WARP, field, apart); }
};

struct Up {
    unsigned apart, width;
    template <class F> __device__ F operator()(F field) const {
        return __shfl_up_sync(WHOLE_WARP, field, apart, width);
    }
};

struct FromLast {
    unsigned width;
    template <class F> __device__ F operator()(F field) const {
        return __shfl_sync(WHOLE_WARP, field, width - 1, width);
    }
};

// The ways in which threads share states. Only the fields that the kind uses travel.
template <class T> struct Fold {
    int kind;

    __device__ State<T> none() const { return {kind == PRODUCT ? 1.0 : 0.0, NOWHERE, lowest<T>()}; }

    template <class Move> __device__ State<T> moved(const State<T>& source, Move move) const {
        State<T> state = none();
        if (kind <= LOG_SUM_EXP) state.total = move(source.total);
        if (kind >= LOG_SUM_EXP) state.best = move(source.best);
        if (kind >= ARG_MIN) state.at = move(source.at);
        return state;
    }

    __device__ State<T> read(const State<T>& source) const {
        State<T> state = none();
        write(state, source);
        return state;
    }

    __device__ void write(State<T>& target, const State<T>& state) const {
        if (kind <= LOG_SUM_EXP) target.total = state.total;
        if (kind >= LOG_SUM_EXP) target.best = state.best;
        if (kind >= ARG_MIN) target.at = state.at;
    }

    // Merges the first `count` of some states, of which this thread takes every `step`th from `first`.
    __device__ State<T> gathered(const State<T>* states, unsigned first, unsigned count, unsigned step) const {
        State<T> state = none();
        _Pragma("unroll 2") for (unsigned at = first; at < count; at += step) {
            state = merged(kind, state, read(states[at]));
        }
        return state;
    }

    // Gives every thread the states of the warps of its group, from their last lanes.
    __device__ const State<T>* of_warps(State<T> state, unsigned lanes) const {
        __shared__ State<T> warps[BLOCK_WARPS];
        __syncthreads();
        if (threadIdx.x % WARP_THREADS == WARP_THREADS - 1) write(warps[threadIdx.x / WARP_THREADS], state);
        __syncthreads();
        return warps + (threadIdx.x & -lanes) / WARP_THREADS;
    }

    // A group is a power of two of threads, up to the block. All of them get the result.
    __device__ State<T> over_group(State<T> state, unsigned lanes) const {
        _Pragma("unroll 1") for (unsigned apart = min(lanes, WARP_THREADS) / 2; apart > 0; apart /= 2) {
            state = merged(kind, state, moved(state, Swap{apart}));
        }
        return lanes <= WARP_THREADS ? state : gathered(of_warps(state, lanes), 0, lanes / WARP_THREADS, 1);
    }

    // Merges the states of a group within a warp, up to and including this lane's.
    __device__ State<T> through_lane(State<T> state, unsigned width) const {
        _Pragma("unroll 1") for (unsigned apart = 1; apart < width; apart *= 2) {
            State<T> other = moved(state, Up{apart, width});
            if ((threadIdx.x & (width - 1)) >= apart) state = merged(kind, other, state);
        }
        return state;
    }

    // Merges the states of the group's earlier threads, and gives `total` those of all.
    __device__ State<T> before_in_group(State<T> state, unsigned lanes, State<T>& total) const {
        unsigned width = min(lanes, WARP_THREADS), lane = threadIdx.x & (lanes - 1);
        state = through_lane(state, width);
        State<T> in_warp = moved(state, Up{1, width}), before = total = none();
        if (lanes <= WARP_THREADS) {
            total = moved(state, FromLast{width});
        } else {
            const State<T>* warps = of_warps(state, lanes);
            _Pragma("unroll 2") for (unsigned warp = 0; warp < lanes / WARP_THREADS; warp++) {
                if (warp == lane / WARP_THREADS) before = total;
                total = merged(kind, total, read(warps[warp]));
            }
        }
        return lane % WARP_THREADS == 0 ? before : merged(kind, before, in_warp);
    }

    // For each of a pack of columns, merges the states of threads that are `width` apart into the first one's.
    __device__ void over_columns(State<T> (&states)[PACKED<T>], unsigned width) const {
        __shared__ State<T> shared[PACKED<T>][BLOCK_THREADS];
        unsigned own = threadIdx.x;
        _Pragma("unroll 1") for (unsigned levels = BLOCK_THREADS / width; levels > 1; levels = (levels + 1) / 2) {
            unsigned apart = (levels + 1) / 2 * width, used = levels * width;
            if (own >= apart && own < used) UNROLLED(c, PACKED<T>) write(shared[c][own], states[c]);
            __syncthreads();
            if (own + apart >= used) continue;
            UNROLLED(c, PACKED<T>) states[c] = merged(kind, states[c], read(shared[c][own + apart]));
        }
    }
};
