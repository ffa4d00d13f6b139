// Generated from spec/cells.rows by `spec/generate`.
#define CELL_FUNCTIONS(T, SUFFIX) \
    MAP(times_##SUFFIX, T, x * a) \
    MAP(plus_##SUFFIX, T, x + a) \
    MAP(maximum_##SUFFIX, T, ((x >= a) || isnan(x)) ? x : a) \
    MAP(leaky_relu_##SUFFIX, T, (x < T(0)) ? (a * x) : x) \
    MAP(sigmoid_##SUFFIX, T, T(1) / (T(1) + exp(-x))) \
    MAP(tanh_##SUFFIX, T, tanh(x)) \
    MAP(soft_threshold_##SUFFIX, T, (fabs(x) <= a) ? T(0) : (x - copysign(a, x))) \
    MAP(reciprocal_##SUFFIX, T, T(1) / x) \
    MAP(reciprocal_root_##SUFFIX, T, rsqrt(x + a))
