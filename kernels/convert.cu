// Conversion between the precisions. Rounds to nearest and keeps subnormals, as Java's casts do.
#include "common.cuh"

KERNEL narrow(const double* source, float* target, size_t count) {
    FOR_EACH(i, count) target[i] = (float)source[i];
}

KERNEL widen(const float* source, double* target, size_t count) {
    FOR_EACH(i, count) target[i] = source[i];
}
