// Judges a solved system by its column-major factors.
#include "common.cuh"

// findings[0] receives the first lost pivot, counted from the end, and findings[1] whether the solution has a value
// that is not finite. A warp takes a pivot.
template <class T>
__device__ void judge(const T* factors, size_t order, size_t ld, bool is_lu, double tolerance, const T* solution,
                      size_t count, u64* findings) {
    FOR_EACH(i, order * WARP_THREADS) {
        size_t pivot = i / WARP_THREADS;
        double cancelled = 0;
        for (size_t k = i % WARP_THREADS; k < pivot; k += WARP_THREADS) {
            cancelled += fabs((double)factors[pivot * ld + k] * (is_lu ? factors[k * ld + pivot] : 1));
        }
        cancelled = group_sum(cancelled, WARP_THREADS);
        bool is_sound = fabs(factors[pivot * ld + pivot]) > tolerance * cancelled;
        if (!is_sound && i % WARP_THREADS == 0) atomicMax(&findings[0], (u64)(order - pivot));
    }
    FOR_EACH(i, count) if (!isfinite(solution[i])) atomicMax(&findings[1], (u64)1);
}

#define DEFINE(T, SUFFIX)                                                                                    \
    KERNEL judge_##SUFFIX(const T* factors, size_t order, size_t ld, int is_lu, double tolerance,            \
                          const T* solution, size_t count, u64* findings) {                                  \
        judge(factors, order, ld, is_lu, tolerance, solution, count, findings);                              \
    }
FOR_BOTH_PRECISIONS(DEFINE)
