// Moves values by pitch or by index, and converts between the two ways to store a sparse matrix's rows.
#include "common.cuh"

#define DEFINE_COPY_ROWS(T, SUFFIX)                                                                              \
    KERNEL copy_rows_##SUFFIX(const T* source, size_t source_pitch, T* target, size_t target_pitch, size_t width, \
                              size_t height) {                                                                   \
        FOR_EACH(i, width * height) {                                                                            \
            size_t row = i / width, at = i - row * width;                                                        \
            target[row * target_pitch + at] = source[row * source_pitch + at];                                   \
        }                                                                                                        \
    }
DEFINE_COPY_ROWS(unsigned char, u8)
DEFINE_COPY_ROWS(unsigned, u32)
DEFINE_COPY_ROWS(u64, u64)

KERNEL first_bad_index(const int* indices, size_t count, int least, int most, int must_ascend, u64* first) {
    FOR_EACH(i, count) {
        int index = indices[i];
        if (index < least || index > most || (must_ascend && i > 0 && index < indices[i - 1])) atomicMin(first, (u64)i);
    }
}

// The indices have been checked, but the host may change those in pinned memory at any time, hence the limit.
#define DEFINE(T, SUFFIX)                                                                                      \
    KERNEL gather_##SUFFIX(const T* dense, size_t limit, const int* indices, int base, T* packed, size_t count) { \
        FOR_EACH(i, count) {                                                                                   \
            size_t at = (size_t)indices[i] - base;                                                             \
            if (at < limit) packed[i] = dense[at];                                                             \
        }                                                                                                      \
    }                                                                                                          \
    KERNEL scatter_##SUFFIX(T* dense, size_t limit, const int* indices, int base, const T* packed, size_t count) { \
        FOR_EACH(i, count) {                                                                                   \
            size_t at = (size_t)indices[i] - base;                                                             \
            if (at < limit) dense[at] = packed[i];                                                             \
        }                                                                                                      \
    }
FOR_BOTH_PRECISIONS(DEFINE)

// target[i] is base plus the number of sorted values below i + start.
KERNEL count_below(const int* sorted, size_t count, int start, int base, int* target, size_t targets) {
    FOR_EACH(i, targets) {
        size_t low = 0, high = count;
        while (low < high) {
            size_t middle = (low + high) / 2;
            if (sorted[middle] < (long long)i + start) low = middle + 1;
            else high = middle;
        }
        target[i] = (int)low + base;
    }
}

KERNEL count_up(int* target, size_t count) {
    FOR_EACH(i, count) target[i] = (int)i;
}
