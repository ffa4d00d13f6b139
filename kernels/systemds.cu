// Stand-ins for those of SystemDS's kernels that disagree with its CPU code, which follows Java's Math.
// The names, the parameters and the shapes of the launches are SystemDS's.

#define STAND_IN extern "C" __global__ __launch_bounds__(1024) void

__device__ size_t thread_index() { return (size_t)blockIdx.x * blockDim.x + threadIdx.x; }

__device__ double infinity() { return __longlong_as_double(0x7ff0000000000000); }
__device__ double not_a_number() { return __longlong_as_double(0x7ff8000000000000); }

// A product that is rounded before it is subtracted from anything.
__device__ float rounded_product(float x, float y) { return __fmul_rn(x, y); }
__device__ double rounded_product(double x, double y) { return __dmul_rn(x, y); }

// Both pass a NaN on.
struct Largest {
    __device__ static double start() { return -infinity(); }
    template <class T> __device__ static T of(T x, T y) { return x > y || x != x ? x : y; }
};

struct Smallest {
    __device__ static double start() { return infinity(); }
    template <class T> __device__ static T of(T x, T y) { return x < y || x != x ? x : y; }
};

// SystemDS's first pass of cumprod in single precision is the kernel for doubles.
struct Product {
    __device__ static double start() { return 1; }
    template <class T> __device__ static T of(T x, T y) { return x * y; }
};

// What is left of a whole number after it has been a Java long.
template <class T> __device__ T within_long(T whole) { return fmin(fmax(whole, T(-0x1p63)), T(0x1p63)); }

// Towards zero, but the double just below 1 counts as 1.
template <class T> __device__ T quotient(T x, T y) {
    T exact = x / y;
    return isfinite(exact) ? within_long(copysign(floor(fabs(exact) + T(0x1p-53)), exact)) + T(0) : exact;
}

template <class T> __device__ T power(T base, T exponent) {
    if (exponent == 2) return base * base;
    return fabs(base) == 1 && !isfinite(exponent) ? T(not_a_number()) : pow(base, exponent);
}

template <class T> __device__ T round_half_up(T x) {
    T below = floor(x);
    return x != x ? T(0) : within_long(x - below >= T(0.5) ? below + 1 : below);
}

template <class T> __device__ T sign(T x) { return x > 0 ? T(1) : x < 0 ? T(-1) : x; }

enum Operation {
    PLUS, MINUS, TIMES, OVER, POWER, LESS, AT_MOST, GREATER, AT_LEAST, EQUAL, UNEQUAL, MIN, MAX, AND, OR,
    ONE_MINUS_PRODUCT, MINUS_UNLESS_ZERO, REMAINDER, QUOTIENT
};

template <class T> __device__ T combine(int operation, T x, T y) {
    switch (operation) {
        case PLUS: return x + y;
        case MINUS: return x - y;
        case TIMES: return x * y;
        case OVER: return x / y;
        case POWER: return power(x, y);
        case LESS: return x < y;
        case AT_MOST: return x <= y;
        case GREATER: return x > y;
        case AT_LEAST: return x >= y;
        case EQUAL: return x == y;
        case UNEQUAL: return x != y;
        case MIN: return Smallest::of(x, y);
        case MAX: return Largest::of(x, y);
        case AND: return x != 0 && y != 0;
        case OR: return x != 0 || y != 0;
        case ONE_MINUS_PRODUCT: return 1 - rounded_product(x, y);
        case MINUS_UNLESS_ZERO: return x == 0 ? T(0) : x - y;
        case REMAINDER: return y == 0 ? T(not_a_number()) : x - rounded_product(quotient(x, y), y);
        case QUOTIENT: return quotient(x, y);
        default: return T(not_a_number());
    }
}

enum Shape { MATRIX, COLUMN, ROW };

__device__ unsigned broadcast(int shape, unsigned cell, unsigned columns) {
    return shape == MATRIX ? cell : shape == COLUMN ? cell / columns : cell % columns;
}

template <class Pick, class T> __device__ T pick_among(const T* cells, size_t first, size_t end, size_t step) {
    T picked = Pick::start();
    for (size_t i = first; i < end; i += step) picked = Pick::of(picked, cells[i]);
    return picked;
}

// Writes the block's pick to its place in `picks`. The block's size is a power of two.
template <class Pick, class T> __device__ void pick_in_block(T mine, T* picks) {
    __shared__ T offered[1024];
    offered[threadIdx.x] = mine;
    for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half) offered[threadIdx.x] = mine = Pick::of(mine, offered[threadIdx.x + half]);
    }
    if (threadIdx.x == 0) picks[blockIdx.x] = mine;
}

// A scan gives each thread one column of a band of rows. This is the end of that band's cells.
__device__ size_t band_end(size_t rows, size_t columns, size_t height) {
    return min((unsigned long long)rows, (unsigned long long)(blockIdx.y + 1) * height) * columns;
}

#define DEFINE_CELLWISE(T, suffix) \
    STAND_IN matrix_matrix_cellwise_op_##suffix(const T* left, const T* right, T* out, int rows, int columns, \
                                                int left_shape, int right_shape, int operation) { \
        size_t i = thread_index(); \
        if (i >= (size_t)rows * columns) return; \
        out[i] = combine(operation, left[broadcast(left_shape, i, columns)], \
                         right[broadcast(right_shape, i, columns)]); \
    } \
    STAND_IN matrix_scalar_op_##suffix(const T* in, double scalar, T* out, int cells, int operation, int is_left) { \
        size_t i = thread_index(); \
        if (i < cells) out[i] = combine(operation, is_left ? T(scalar) : in[i], is_left ? in[i] : T(scalar)); \
    } \
    STAND_IN matrix_round_##suffix(const T* in, T* out, unsigned cells) { \
        if (thread_index() < cells) out[thread_index()] = round_half_up(in[thread_index()]); \
    } \
    STAND_IN matrix_sign_##suffix(const T* in, T* out, unsigned cells) { \
        if (thread_index() < cells) out[thread_index()] = sign(in[thread_index()]); \
    }

#define DEFINE_PICKS(T, suffix, name, Pick) \
    STAND_IN reduce_##name##_##suffix(const T* in, T* out, unsigned cells) { \
        pick_in_block<Pick>(pick_among<Pick>(in, thread_index(), cells, (size_t)gridDim.x * blockDim.x), out); \
    } \
    STAND_IN reduce_row_##name##_##suffix(const T* in, T* out, unsigned rows, unsigned columns) { \
        pick_in_block<Pick>( \
            pick_among<Pick>(in + (size_t)blockIdx.x * columns, threadIdx.x, columns, blockDim.x), out); \
    } \
    STAND_IN reduce_col_##name##_##suffix(const T* in, T* out, unsigned rows, unsigned columns) { \
        size_t column = thread_index(); \
        if (column < columns) out[column] = pick_among<Pick>(in, column, (size_t)rows * columns, columns); \
    } \
    DEFINE_SCAN(T, suffix, name, Pick)

#define DEFINE_SCAN(T, suffix, name, Pick) \
    STAND_IN cumulative_##name##_up_sweep_##suffix(const T* in, T* bands, unsigned rows, unsigned columns, \
                                                   unsigned height) { \
        size_t column = thread_index(), band = (size_t)blockIdx.y * columns; \
        if (column >= columns) return; \
        bands[band + column] = pick_among<Pick>(in, band * height + column, band_end(rows, columns, height), columns); \
    } \
    STAND_IN cumulative_##name##_down_sweep_##suffix(const T* in, T* out, const T* bands, unsigned rows, \
                                                     unsigned columns, unsigned height) { \
        size_t column = thread_index(), band = (size_t)blockIdx.y * columns; \
        if (column >= columns) return; \
        T picked = band == 0 ? T(Pick::start()) : bands[band - columns + column]; \
        for (size_t i = band * height + column; i < band_end(rows, columns, height); i += columns) { \
            out[i] = picked = Pick::of(picked, in[i]); \
        } \
    }

DEFINE_CELLWISE(float, f)
DEFINE_CELLWISE(double, d)
DEFINE_PICKS(float, f, max, Largest)
DEFINE_PICKS(double, d, max, Largest)
DEFINE_PICKS(float, f, min, Smallest)
DEFINE_PICKS(double, d, min, Smallest)
DEFINE_SCAN(float, f, prod, Product)
