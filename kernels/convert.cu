// Conversion between the precisions. Rounds to nearest and keeps subnormals, as Java's casts do.
#include "tile.cuh"

template <class From, class To> __device__ void convert(const From* source, To* target, size_t count) {
    constexpr int N = PACKED<double>;
    Tile<N> tile(count);
    Pack<From, N> before[PACKS];
    Pack<To, N> after[PACKS];
    tile.load(source, before);
    UNROLLED(p, PACKS) UNROLLED(c, N) after[p].at[c] = (To)before[p].at[c];
    tile.store(target, after);
}

KERNEL narrow(const double* source, float* target, size_t count) { convert(source, target, count); }

KERNEL widen(const float* source, double* target, size_t count) { convert(source, target, count); }
