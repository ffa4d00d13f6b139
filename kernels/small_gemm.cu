// A product that is too small to be worth a call of cuBLAS. A block makes SIDE x SIDE cells of C.
#include "tile.cuh"

constexpr int SIDE = 16;
// The terms that a block has at hand. Each of its groups of threads adds up a share of them.
constexpr int TERMS = 64;
constexpr int GROUPS = 4;
constexpr int LOADS = SIDE * TERMS / BLOCK_THREADS;

// The spare pair spreads a line over the banks.
template <class T> using Shared = Pack<T, 2>[TERMS][SIDE / 2 + 1];

// SIDE rows of op(A), or columns of op(B). Neighbouring threads read neighbouring cells, whichever way it lies.
template <class T> struct Strip {
    const T* __restrict__ cells;
    // The place of a thread's first cell, and how far apart its cells are.
    int line, term, lines_apart, terms_apart, lines;
    size_t apart, onward;
    T next[LOADS];

    __device__ Strip(const T* corner, size_t line_step, size_t term_step, int lines) : lines(lines) {
        bool is_by_terms = term_step == 1;
        line = is_by_terms ? threadIdx.x / TERMS : threadIdx.x % SIDE;
        term = is_by_terms ? threadIdx.x % TERMS : threadIdx.x / SIDE;
        lines_apart = is_by_terms ? SIDE / LOADS : 0, terms_apart = is_by_terms ? 0 : TERMS / LOADS;
        cells = corner + line * line_step + term * term_step;
        apart = lines_apart * line_step + terms_apart * term_step, onward = TERMS * term_step;
    }

    __device__ void load(int terms_left) {
        UNROLLED(i, LOADS) {
            next[i] = line + i * lines_apart < lines && term + i * terms_apart < terms_left ? cells[i * apart] : 0;
        }
        cells += onward;
    }

    __device__ void share(Shared<T>& shared) const {
        UNROLLED(i, LOADS) ((T*)shared[term + i * terms_apart])[line + i * lines_apart] = next[i];
    }
};

// The strides are those of op(A) and op(B). A thread has 2 x 2 sums.
template <class T>
__device__ void small_gemm(int m, int n, int k, T alpha, const T* a, size_t a_down, size_t a_across, const T* b,
                           size_t b_down, size_t b_across, T beta, T* c, size_t ldc) {
    __shared__ Shared<T> lefts, rights;
    __shared__ T shares[GROUPS][SIDE][SIDE];
    int tiles_down = (m + SIDE - 1) / SIDE, top = blockIdx.x % tiles_down * SIDE, left = blockIdx.x / tiles_down * SIDE;
    Strip<T> rows(a + top * a_down, a_down, a_across, m - top);
    Strip<T> columns(b + left * b_across, b_across, b_down, n - left);
    int down = threadIdx.x % (SIDE / 2), across = threadIdx.x / (SIDE / 2) % (SIDE / 2);
    int group = threadIdx.x / (BLOCK_THREADS / GROUPS);
    T sums[2][2] = {};
    rows.load(k), columns.load(k);
    for (; k > 0; k -= TERMS) {
        rows.share(lefts), columns.share(rights);
        __syncthreads();
        rows.load(k - TERMS), columns.load(k - TERMS);
        _Pragma("unroll 4") for (int term = group; term < min(TERMS, k); term += GROUPS) {
            Pack<T, 2> x = lefts[term][down], y = rights[term][across];
            UNROLLED(j, 2) UNROLLED(i, 2) sums[j][i] += x.at[i] * y.at[j];
        }
        __syncthreads();
    }
    UNROLLED(j, 2) UNROLLED(i, 2) shares[group][2 * across + j][2 * down + i] = sums[j][i];
    __syncthreads();
    int row = threadIdx.x % SIDE, column = threadIdx.x / SIDE;
    if (top + row >= m || left + column >= n) return;
    T sum = 0;
    UNROLLED(each, GROUPS) sum += shares[each][column][row];
    T& result = c[(left + column) * ldc + top + row];
    result = beta == 0 ? alpha * sum : alpha * sum + beta * result;
}

#define DEFINE(T, SUFFIX)                                                                                     \
    ROOMY_KERNEL(3)                                                                                           \
    small_gemm_##SUFFIX(int m, int n, int k, double alpha, const T* a, size_t a_down, size_t a_across,        \
                        const T* b, size_t b_down, size_t b_across, double beta, T* c, size_t ldc) {          \
        small_gemm<T>(m, n, k, alpha, a, a_down, a_across, b, b_down, b_across, beta, c, ldc);                \
    }
FOR_BOTH_PRECISIONS(DEFINE)
