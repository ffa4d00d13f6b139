// How the blocks that share a line learn, within one launch, the fold of the segments before their own.
//
// Each segment posts its state. The last of every `radix` segments also posts theirs together, the last of every
// `radix` such groups likewise, and so on. What precedes a segment is then a few posts of each level, merged in an
// order that no timing changes. A block waits only for blocks of lower index, which the GPU has started before it.
#pragma once
#include "cell_folds.cuh"

// What the launch finds in every word. It is a NaN, and another is posted in its place.
constexpr u64 NOT_POSTED = ~0ull;

// The posts of one line, which lie `stride` words apart.
struct Posts {
    volatile u64* words;
    unsigned stride;

    __device__ void post(unsigned at, double value) const {
        u64 bits = __double_as_longlong(value);
        words[(size_t)at * stride] = bits == NOT_POSTED ? bits >> 1 : bits;
    }

    __device__ u64 peeked(unsigned at) const { return words[(size_t)at * stride]; }

    __device__ double awaited(unsigned at, u64 bits = NOT_POSTED) const {
        while (bits == NOT_POSTED) bits = peeked(at);
        return __longlong_as_double(bits);
    }
};

// A segment, or a group of them, among the `count` of its level. Their posts start at `first`.
struct Level {
    unsigned first, index, count, radix;

    __device__ unsigned digit() const { return index & (radix - 1); }
    __device__ unsigned lane() const { return threadIdx.x & (radix - 1); }
    __device__ bool lane_has_post() const { return lane() < digit(); }
    __device__ unsigned post_of_lane() const { return first + index - digit() + lane(); }

    __device__ void rise() {
        unsigned bits = __ffs(radix) - 1;
        first += count, index >>= bits, count >>= bits;
    }
};

// For a running fold, whose state is one number. Whole warps call it, with `radix` lanes for each line.
template <class T> __device__ State<T> look_back(Fold<T> fold, Posts posts, Level level, State<T> own) {
    // The posts of the next few levels are on their way while those of one are awaited.
    constexpr int PEEKED_LEVELS = 3;
    u64 peeked[PEEKED_LEVELS];
    Level later = level;
    auto peek = [&] {
        u64 bits = later.lane_has_post() ? posts.peeked(later.post_of_lane()) : 0;
        return later.rise(), bits;
    };
    State<T> earlier = fold.none();
    auto post = [&] {
        State<T> through = merged(fold.kind, earlier, own);
        if (level.lane() == 0) posts.post(level.first + level.index, fold.kind < MIN ? through.total : through.best);
    };
    post();
    UNROLLED(i, PEEKED_LEVELS) peeked[i] = peek();
    _Pragma("unroll 1") for (bool is_last = true; level.index > 0;) {
        State<T> theirs = fold.none();
        if (level.lane_has_post()) {
            double value = posts.awaited(level.post_of_lane(), peeked[0]);
            fold.write(theirs, {value, NOWHERE, (T)value});
        }
        UNROLLED(i, PEEKED_LEVELS) peeked[i] = i + 1 < PEEKED_LEVELS ? peeked[i + 1] : peek();
        earlier = merged(fold.kind, fold.moved(fold.through_lane(theirs, level.radix), FromLast{level.radix}), earlier);
        is_last &= level.digit() == level.radix - 1;
        level.rise();
        if (is_last) post();
    }
    return earlier;
}
