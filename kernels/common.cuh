// Shared by all kernels. Indices are 64-bit, and every block has BLOCK_THREADS threads.
#pragma once

typedef unsigned long long u64;

constexpr int BLOCK_THREADS = 256;
constexpr int WARP_THREADS = 32;
constexpr int BLOCK_WARPS = BLOCK_THREADS / WARP_THREADS;
constexpr unsigned WHOLE_WARP = 0xffffffffu;

#define KERNEL extern "C" __global__ __launch_bounds__(BLOCK_THREADS) void

// Expands a macro that defines a kernel, once for each element type.
#define FOR_BOTH_PRECISIONS(DEFINE) DEFINE(float, f32) DEFINE(double, f64)

// A grid-stride loop.
#define FOR_EACH(i, count) \
    for (size_t i = (size_t)blockIdx.x * BLOCK_THREADS + threadIdx.x; i < (count); i += (size_t)gridDim.x * BLOCK_THREADS)

// Sums over each aligned group of `lanes` lanes, a power of two up to a warp. The whole warp must call it.
template <class T> __device__ T group_sum(T value, int lanes) {
    for (int distance = lanes / 2; distance > 0; distance /= 2) value += __shfl_xor_sync(WHOLE_WARP, value, distance);
    return value;
}

// Returns the sum over the threads before this one, and gives every thread the block's total.
template <class T> __device__ T block_scan(T value, T& total) {
    __shared__ T warp_totals[BLOCK_WARPS];
    int lane = threadIdx.x % WARP_THREADS, warp = threadIdx.x / WARP_THREADS;
    T through = value;
    for (int distance = 1; distance < WARP_THREADS; distance *= 2) {
        T earlier = __shfl_up_sync(WHOLE_WARP, through, distance);
        if (lane >= distance) through += earlier;
    }
    __syncthreads();  // An earlier call may still be reading the totals.
    if (lane == WARP_THREADS - 1) warp_totals[warp] = through;
    __syncthreads();
    T before = through - value;
    total = 0;
    for (int other = 0; other < BLOCK_WARPS; other++) {
        if (other < warp) before += warp_totals[other];
        total += warp_totals[other];
    }
    return before;
}

template <class T> __device__ T block_sum(T value) {
    T total;
    block_scan(value, total);
    return total;
}
