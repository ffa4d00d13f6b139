// X' (w * (X v - y)) for a row-major X, which is read once: a row stays in registers between its two uses.
#include "tile.cuh"

// What a thread holds of a row, and likewise of v and of the result.
constexpr int THREAD_BYTES = 128;

// A group of 2^lane_bits threads takes a row at a time. Each block leaves one row of `parts`, to be summed.
template <class T, int N>
__device__ void chain(const T* __restrict__ x, size_t rows, unsigned columns, const T* __restrict__ v,
                      const T* __restrict__ w, const T* __restrict__ y, int lane_bits, T* parts) {
    constexpr int HELD = THREAD_BYTES / sizeof(Pack<T, N>);
    __shared__ T warp_sums[2][BLOCK_WARPS];
    __shared__ Pack<T, N> exchange[BLOCK_THREADS];
    unsigned lanes = 1 << lane_bits, lane = threadIdx.x & (lanes - 1), groups = BLOCK_THREADS >> lane_bits;
    unsigned packs = columns / N, warp = threadIdx.x / WARP_THREADS, warps = lanes / WARP_THREADS, turn = 0;
    int held = (packs + lanes - 1 - lane) >> lane_bits;
    Pack<T, N> factors[HELD], sums[HELD] = {};
    UNROLLED(p, HELD) UNROLLED(c, N) factors[p].at[c] = p < held ? v[(p * lanes + lane) * N + c] : 0;

    for (size_t first = (size_t)blockIdx.x * groups; first < rows; first += (size_t)gridDim.x * groups) {
        size_t row = first + (threadIdx.x >> lane_bits);
        bool is_inside = row < rows;
        int wanted = is_inside ? held : 0;
        const Pack<T, N>* own = (const Pack<T, N>*)(x + row * columns) + lane;
        Pack<T, N> cells[HELD] = {};
        UNROLLED(p, HELD) if (p < wanted) cells[p] = own[p * lanes];
        T weight = w && is_inside ? w[row] : 1, target = y && is_inside ? y[row] : 0, halves[2] = {};
        UNROLLED(p, HELD) UNROLLED(c, N) halves[p % 2] += cells[p].at[c] * factors[p].at[c];
        T dot = group_sum(halves[0] + halves[1], min(lanes, (unsigned)WARP_THREADS));
        if (warps > 1) {
            // With two sets of sums, one barrier for each row is enough.
            turn ^= 1;
            if (threadIdx.x % WARP_THREADS == 0) warp_sums[turn][warp] = dot;
            __syncthreads();
            dot = 0;
            for (unsigned other = 0; other < warps; other++) dot += warp_sums[turn][(warp & ~(warps - 1)) + other];
        }
        T factor = is_inside ? weight * (dot - target) : 0;
        UNROLLED(p, HELD) UNROLLED(c, N) sums[p].at[c] += factor * cells[p].at[c];
    }

    UNROLLED(p, HELD) if (p * lanes < packs) {
        __syncthreads();
        exchange[threadIdx.x] = sums[p];
        __syncthreads();
        if (threadIdx.x < lanes && p < held) {
            _Pragma("unroll 1") for (unsigned group = 1; group < groups; group++) {
                UNROLLED(c, N) sums[p].at[c] += exchange[group * lanes + lane].at[c];
            }
            ((Pack<T, N>*)parts)[(size_t)blockIdx.x * packs + p * lanes + lane] = sums[p];
        }
    }
}

#define CHAIN(NAME, T, N)                                                                               \
    ROOMY_KERNEL(2) NAME(const T* x, size_t rows, unsigned columns, const T* v, const T* w, const T* y, \
                         int lane_bits, T* parts) {                                                     \
        chain<T, N>(x, rows, columns, v, w, y, lane_bits, parts);                                       \
    }

#define DEFINE(T, SUFFIX) CHAIN(chain_##SUFFIX, T, 1) CHAIN(packed_chain_##SUFFIX, T, PACKED<T>)
FOR_BOTH_PRECISIONS(DEFINE)
