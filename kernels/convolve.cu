// Convolutions whose filters have at most MOST_TAPS values, as in a network's first layer. All tensors are packed NCHW.
#include "common.cuh"

constexpr int MOST_TAPS = WARP_THREADS;
// The filters that one thread applies to its pixel.
constexpr int FORWARD_FILTERS = 16;
// The filters and the pixels of a gradient's tile.
constexpr int TILE_FILTERS = 32;
constexpr int TILE_PIXELS = 64;

#define SHAPE_FIELDS(F)                                                                                   \
    F(images) F(channels) F(height) F(width) F(filters) F(filter_height) F(filter_width) F(rows) F(columns) \
    F(pad_down) F(pad_across) F(step_down) F(step_across) F(dilation_down) F(dilation_across) F(is_flipped)
#define FIELD(name) int name;
#define PARAMETER(name) , int name
#define VALUE(name) name,

// `rows` and `columns` are the output's. A pixel is a place in the output, counted over all images.
struct Shape {
    SHAPE_FIELDS(FIELD)

    __device__ int taps() const { return channels * filter_height * filter_width; }
    __device__ unsigned plane() const { return rows * columns; }
    __device__ unsigned pixels() const { return images * plane(); }
    __device__ size_t output(unsigned pixel, unsigned filter) const {
        return ((size_t)(pixel / plane()) * filters + filter) * plane() + pixel % plane();
    }
};

// Where each value of a filter meets the image, from the window's corner.
struct Taps {
    long long down[MOST_TAPS], across[MOST_TAPS];
    int channel[MOST_TAPS];

    // Called by the whole block.
    __device__ void fill(const Shape& s) {
        int tap = threadIdx.x, area = s.filter_height * s.filter_width;
        if (tap < s.taps()) {
            int cell = s.is_flipped ? area - 1 - tap % area : tap % area;
            down[tap] = (long long)(cell / s.filter_width) * s.dilation_down;
            across[tap] = (long long)(cell % s.filter_width) * s.dilation_across;
            channel[tap] = tap / area * s.height * s.width;
        }
        __syncthreads();
    }
};

template <class T> struct Window {
    const T* image;
    long long top, left;

    __device__ Window(const Shape& s, const T* x, unsigned pixel)
        : image(x + (size_t)(pixel / s.plane()) * s.channels * s.height * s.width),
          top((long long)(pixel % s.plane() / s.columns) * s.step_down - s.pad_down),
          left((long long)(pixel % s.columns) * s.step_across - s.pad_across) {}

    __device__ T at(const Shape& s, const Taps& taps, int tap) const {
        u64 row = top + taps.down[tap], column = left + taps.across[tap];
        return row < s.height && column < s.width ? image[taps.channel[tap] + (int)row * s.width + (int)column] : 0;
    }
};

template <class T> __device__ void blend(T& cell, T alpha, T value, T beta) {
    cell = beta == 0 ? alpha * value : alpha * value + beta * cell;
}

// A block for each BLOCK_THREADS pixels and FORWARD_FILTERS filters.
template <class T>
__device__ void forward(Shape s, T alpha, const T* __restrict__ x, const T* __restrict__ w, T beta, T* y) {
    __shared__ Taps taps;
    __shared__ T weights[MOST_TAPS][FORWARD_FILTERS];
    unsigned groups = (s.filters - 1) / FORWARD_FILTERS + 1, first = blockIdx.x % groups * FORWARD_FILTERS;
    unsigned pixel = blockIdx.x / groups * BLOCK_THREADS + threadIdx.x;
    for (int i = threadIdx.x; i < s.taps() * FORWARD_FILTERS; i += BLOCK_THREADS) {
        unsigned filter = first + i / s.taps();
        weights[i % s.taps()][i / s.taps()] = filter < s.filters ? w[(size_t)first * s.taps() + i] : 0;
    }
    taps.fill(s);
    if (pixel >= s.pixels()) return;
    Window<T> window(s, x, pixel);
    T sums[FORWARD_FILTERS] = {};
#pragma unroll 3
    for (int tap = 0; tap < s.taps(); tap++) {
        T value = window.at(s, taps, tap);
#pragma unroll
        for (int i = 0; i < FORWARD_FILTERS; i++) sums[i] += value * weights[tap][i];
    }
    y += s.output(pixel, first);
#pragma unroll
    for (int i = 0; i < FORWARD_FILTERS; i++) {
        if (first + i < s.filters) blend(y[(size_t)i * s.plane()], alpha, sums[i], beta);
    }
}

// A block for each of `shares` shares of the pixels and each TILE_FILTERS filters. A lane sums for one tap.
template <class T>
__device__ void sum_shares(Shape s, const T* __restrict__ x, const T* __restrict__ dy, unsigned shares, T* parts) {
    constexpr int WARP_FILTERS = TILE_FILTERS / BLOCK_WARPS;
    __shared__ Taps taps;
    __shared__ T inputs[MOST_TAPS][TILE_PIXELS + 1], gradients[TILE_FILTERS][TILE_PIXELS];
    static_assert(MOST_TAPS == TILE_FILTERS, "one loop loads both tiles");
    unsigned share = blockIdx.x % shares, first = blockIdx.x / shares * TILE_FILTERS;
    int tap = threadIdx.x % WARP_THREADS, own = threadIdx.x / WARP_THREADS * WARP_FILTERS;
    int place = threadIdx.x % TILE_PIXELS;
    taps.fill(s);
    T totals[WARP_FILTERS] = {};
    for (unsigned start = share * TILE_PIXELS; start < s.pixels(); start += shares * TILE_PIXELS) {
        bool is_inside = start + place < s.pixels();
        Window<T> window(s, x, start + place);
        const T* column = dy + s.output(start + place, first);
#pragma unroll 4
        for (int line = threadIdx.x / TILE_PIXELS; line < MOST_TAPS; line += BLOCK_THREADS / TILE_PIXELS) {
            inputs[line][place] = is_inside && line < s.taps() ? window.at(s, taps, line) : 0;
            gradients[line][place] = is_inside && first + line < s.filters ? column[(size_t)line * s.plane()] : 0;
        }
        __syncthreads();
        T sums[WARP_FILTERS] = {};
#pragma unroll 8
        for (int at = 0; at < TILE_PIXELS; at++) {
#pragma unroll
            for (int i = 0; i < WARP_FILTERS; i++) sums[i] += inputs[tap][at] * gradients[own + i][at];
        }
#pragma unroll
        for (int i = 0; i < WARP_FILTERS; i++) totals[i] += sums[i];
        __syncthreads();
    }
#pragma unroll
    for (int i = 0; i < WARP_FILTERS; i++) {
        size_t filter = first + own + i;
        if (filter < s.filters && tap < s.taps()) parts[(filter * s.taps() + tap) * shares + share] = totals[i];
    }
}

// A warp for each weight. The order of its sum is fixed, so the result is the same in every run.
template <class T> __device__ void join_shares(const T* parts, unsigned shares, size_t count, T alpha, T beta, T* dw) {
    size_t weight = (size_t)blockIdx.x * BLOCK_WARPS + threadIdx.x / WARP_THREADS;
    if (weight >= count) return;
    unsigned lane = threadIdx.x % WARP_THREADS;
    T sum = 0;
    for (unsigned share = lane; share < shares; share += WARP_THREADS) sum += parts[weight * shares + share];
    sum = group_sum(sum, WARP_THREADS);
    if (lane == 0) blend(dw[weight], alpha, sum, beta);
}

#define DEFINE(T, SUFFIX)                                                                                            \
    KERNEL forward_##SUFFIX(double alpha, const T* x, const T* w, double beta, T* y SHAPE_FIELDS(PARAMETER)) {        \
        forward<T>({SHAPE_FIELDS(VALUE)}, alpha, x, w, beta, y);                                                      \
    }                                                                                                                \
    KERNEL sum_shares_##SUFFIX(const T* x, const T* dy, unsigned shares, T* parts SHAPE_FIELDS(PARAMETER)) {          \
        sum_shares<T>({SHAPE_FIELDS(VALUE)}, x, dy, shares, parts);                                                   \
    }                                                                                                                \
    KERNEL join_shares_##SUFFIX(const T* parts, unsigned shares, size_t count, double alpha, double beta, T* dw) {    \
        join_shares<T>(parts, shares, count, alpha, beta, dw);                                                        \
    }
FOR_BOTH_PRECISIONS(DEFINE)
