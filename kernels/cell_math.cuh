// Functions of doubles that take one path for all arguments, so that a thread's calls overlap and a warp never divides.
// CUDA's own branch, which leaves these short of the memory's speed. Each is within the error that CUDA states for it.
//
// A product that feeds a sum is written as `fma` or `__dmul_rn`, so that no compiler option changes a result.
#pragma once
#include "tile.cuh"

namespace unbranched {

// Chebyshev fits, highest power first. (exp(r) - 1 - r) / r^2, for |r| <= ln(2) / 64:
__constant__ double EXP_SERIES[] = {
    0x1.6c16ffe57d9c9p-10, 0x1.11114f8a7941cp-7, 0x1.555555555194dp-5, 0x1.555555554dd45p-3, 0x1.0000000000000p-1};
// (log(1 + r) - r + r^2 / 2) / r^3, for |r| <= 0.011:
__constant__ double LOG_SERIES[] = {
    0x1.c730a1d25b6efp-4, -0x1.000b1a6b2c99cp-3, 0x1.249248fc8c6e7p-3, -0x1.555555294eec0p-3, 0x1.9999999999c14p-3,
    -0x1.000000000015dp-2, 0x1.5555555555555p-2};
// (2 atanh(s) / s - 2) / s^2 in s^2, for |s| <= 3 - sqrt(8):
__constant__ double ATANH_SERIES[] = {
    0x1.2b5b5fb2eac92p-3, 0x1.39fe208c33457p-3, 0x1.7462b69705382p-3, 0x1.c71c62debf86bp-3, 0x1.2492492df6947p-2,
    0x1.99999999952b2p-2, 0x1.5555555555558p-1};
// (asin(s) / s - 1) / s^2 in s^2, for |s| <= 1 / 2:
__constant__ double ASIN_SERIES[] = {
    0x1.d72b2bc8155f8p-6, -0x1.e6aaa8a0a04ccp-7, 0x1.1d189408314eep-6, 0x1.65a9c4dfcf8b2p-8, 0x1.52420b04b37bep-7,
    0x1.782651caa6547p-7, 0x1.c9cf07674736ap-7, 0x1.1c4d35cf95421p-6, 0x1.6e8bb1c8209a2p-6, 0x1.f1c71c1db0623p-6,
    0x1.6db6db6e31f13p-5, 0x1.3333333332ecap-4, 0x1.5555555555556p-3};
// (1 + 2 a) exp(a^2) erfc(a) in (a - 4) / (a + 4), for a up to 28:
__constant__ double ERFC_SERIES[] = {
    -0x1.f47207b168acdp-30, -0x1.d5bb4c6d5b92dp-27, -0x1.09198a32cd9a9p-27, 0x1.ef6c0c38d1a2bp-24,
    0x1.0d535fce28f99p-24, -0x1.c05fc977974eap-21, 0x1.4392983419eddp-22, 0x1.7fb88e391a9fep-18,
    -0x1.78a43458cca4bp-17, -0x1.996ad056e530bp-16, 0x1.3be0b393ee921p-13, -0x1.a1de7c6e9ac9cp-13,
    -0x1.8d4a9dc0d22f3p-11, 0x1.49c671893963fp-8, -0x1.0962388367b2fp-6, 0x1.3079edfa1033fp-5, -0x1.0fb06dfe46987p-4,
    0x1.7fee004df6263p-4, -0x1.9ddb23c3e98a6p-4, 0x1.16ecefcfa6077p-4, 0x1.f7f5df66fd951p-7, -0x1.1df1ad154a29cp-3,
    0x1.3ba5916e9fd7fp+0};

// 2^(j / 32), and the share of itself by which each falls short.
__device__ const double ROOTS[32] = {
    0x1.0000000000000p+0, 0x1.059b0d3158574p+0, 0x1.0b5586cf9890fp+0, 0x1.11301d0125b51p+0, 0x1.172b83c7d517bp+0,
    0x1.1d4873168b9aap+0, 0x1.2387a6e756238p+0, 0x1.29e9df51fdee1p+0, 0x1.306fe0a31b715p+0, 0x1.371a7373aa9cbp+0,
    0x1.3dea64c123422p+0, 0x1.44e086061892dp+0, 0x1.4bfdad5362a27p+0, 0x1.5342b569d4f82p+0, 0x1.5ab07dd485429p+0,
    0x1.6247eb03a5585p+0, 0x1.6a09e667f3bcdp+0, 0x1.71f75e8ec5f74p+0, 0x1.7a11473eb0187p+0, 0x1.82589994cce13p+0,
    0x1.8ace5422aa0dbp+0, 0x1.93737b0cdc5e5p+0, 0x1.9c49182a3f090p+0, 0x1.a5503b23e255dp+0, 0x1.ae89f995ad3adp+0,
    0x1.b7f76f2fb5e47p+0, 0x1.c199bdd85529cp+0, 0x1.cb720dcef9069p+0, 0x1.d5818dcfba487p+0, 0x1.dfc97337b9b5fp+0,
    0x1.ea4afa2a490dap+0, 0x1.f50765b6e4540p+0};
__device__ const double ROOT_ERRORS[32] = {
    0, 0x1.cd2523p-55, 0x1.79aa66p-54, -0x1.556523p-54, -0x1.01b15fp-55, 0x1.aecf74p-54, 0x1.68efdep-54,
    0x1.2f7e17p-55, 0x1.34d755p-55, -0x1.24aeddp-54, 0x1.59f48ap-55, 0x1.363ed6p-59, 0x1.690cecp-56, -0x1.8dec6cp-56,
    0x1.063e1ep-54, -0x1.c33c54p-55, -0x1.3b3efcp-54, -0x1.81f648p-56, -0x1.b32dccp-56, -0x1.369b6fp-54,
    0x1.db72fcp-55, -0x1.da9b89p-58, 0x1.1affc3p-56, -0x1.1bbd1dp-54, 0x1.c1a779p-55, -0x1.8d6f44p-57, 0x1.36eae3p-56,
    0x1.76b2c7p-57, 0x1.4a385ap-56, -0x1.2d5210p-55, -0x1.ff7129p-55, 0x1.a64a93p-55};

// ln(2) / 32, whose high part has room for a factor of 16 bits, and pi / 2.
constexpr double STEP_HIGH = 0x1.62e42fefa0000p-6, STEP_LOW = 0x1.cf79abc9e3b3ap-45;
constexpr double QUARTER_HIGH = 0x1.921fb54442d18p0, QUARTER_LOW = 0x1.1a62633145c07p-54;
// The high words of two doubles.
constexpr int LEAST_NORMAL = 0x00100000, INFINITE = 0x7ff00000;

template <int TERMS> __device__ __forceinline__ double series(const double (&terms)[TERMS], double x) {
    double sum = terms[0];
    UNROLLED(term, TERMS - 1) sum = fma(sum, x, terms[term + 1]);
    return sum;
}

__device__ inline double with_high(double x, int high) { return __hiloint2double(high, __double2loint(x)); }
__device__ inline double times_two_to(double x, int power) { return with_high(x, __double2hiint(x) + (power << 20)); }

// These two have about 20 bits.
__device__ inline double rough_reciprocal(double x) {
    asm("rcp.approx.ftz.f64 %0, %0;" : "+d"(x));
    return x;
}

__device__ inline double rough_reciprocal_root(double x) {
    asm("rsqrt.approx.ftz.f64 %0, %0;" : "+d"(x));
    return x;
}

// This has about 40 bits. Like `quotient`, it is for a divisor that is finite and normal.
__device__ inline double near_reciprocal(double x) {
    double rough = rough_reciprocal(x);
    return fma(fma(-x, rough, 1.0), rough, rough);
}

__device__ inline double quotient(double x, double y) {
    double inverse = near_reciprocal(y), first = __dmul_rn(x, inverse);
    return fma(fma(-y, first, x), inverse, first);
}

// The square root, given roughly its reciprocal.
__device__ inline double root(double x, double rough) {
    double half = 0.5 * rough, first = __dmul_rn(x, rough), second = fma(fma(-first, first, x), half, first);
    return fma(fma(-second, second, x), half, second);
}

// exp(x + low) 2^extra, which must be normal. Only if IS_FINE does `low` count, and is the error near half a unit.
template <bool IS_FINE> __device__ __forceinline__ double exponential(double x, double low, int extra) {
    constexpr double ROUNDER = 0x1.8p52;
    double rounded = fma(x, 1 / (STEP_HIGH + STEP_LOW), ROUNDER), steps = rounded - ROUNDER;
    double rest = fma(steps, -STEP_HIGH, x);
    rest = IS_FINE ? rest + fma(steps, -STEP_LOW, low) : fma(steps, -STEP_LOW, rest);
    int step = __double2loint(rounded);
    double base = times_two_to(__ldg(ROOTS + (step & 31)), (step >> 5) + extra);
    double slope = fma(series(EXP_SERIES, rest), rest, 1.0);
    double gain = IS_FINE ? fma(slope, rest, __ldg(ROOT_ERRORS + (step & 31))) : slope * rest;
    return fma(base, gain, base);
}

// exp(x + low) for any x. The power of two is applied in two steps, since it may be beyond a double itself.
__device__ __forceinline__ double wide_exponential(double x, double low) {
    bool is_beyond = fabs(x) > 1000;
    int sign = __double2hiint(x) & 1 << 31, extra = sign ? 512 : -512;
    x = with_high(x, is_beyond ? __double2hiint(1000.0) | sign : __double2hiint(x));
    return __dmul_rn(exponential<true>(x, is_beyond ? 0 : low, extra), times_two_to(1.0, -extra));
}

__device__ inline double exp(double x) { return wide_exponential(x, 0); }

// log((1 + x) 2^extra), as a multiple of ln(2) and 2 atanh(f / (2 + f)) for a small f.
__device__ __forceinline__ double logarithm(double x, int extra) {
    constexpr int ROOT_OF_HALF = 0x3fe6a09e;
    double sum = 1 + x;
    int twos = (__double2hiint(sum) - ROOT_OF_HALF) >> 20;
    double f = twos == 0 ? x : times_two_to(sum, -twos) - 1;
    double lost = x - (sum - 1), share = with_high(0, twos == 0 ? 0 : __double2hiint(rough_reciprocal(sum)));
    double rough = rough_reciprocal(2 + f), miss = fma(-(2 + f), rough, 1.0), first = __dmul_rn(f, rough);
    double s = fma(fma(miss, miss, miss), first, first), half = 0.5 * f, multiple = twos + extra;
    double tail = fma(multiple, 32 * STEP_LOW, __dmul_rn(lost, share));
    tail = fma(s, fma(s * s, series(ATANH_SERIES, s * s), __dmul_rn(half, f)), tail);
    double usual = fma(multiple, 32 * STEP_HIGH, f - fma(half, f, -tail));
    return (unsigned)__double2hiint(sum) - 1 < INFINITE - 1 ? usual : (double)__log2f(sum);
}

__device__ inline double log1p(double x) { return copysign(logarithm(x, 0), x); }

__device__ inline double atanh(double x) {
    double a = fabs(x), ratio = a < 1 ? quotient(a + a, 1 - a) : __hiloint2double(a == 1 ? INFINITE : -1, 0);
    return copysign(__dmul_rn(0.5, logarithm(ratio, 0)), x);
}

__device__ inline double asinh(double x) {
    double a = fabs(x), square = fma(a, a, 1.0);
    double excess = a + quotient(__dmul_rn(a, a), 1 + root(square, rough_reciprocal_root(square)));
    bool is_huge = a > 0x1p60;
    return copysign(logarithm(is_huge ? a : excess, is_huge), x);
}

// So many quarter turns, plus a multiple of the arc sine of `a` or, if it is steep, of sqrt((1 - a) / 2).
__device__ __forceinline__ double arc(double a, bool is_steep, double quarters, double multiple) {
    double square = is_steep ? fma(a, -0.5, 0.5) : __dmul_rn(a, a), rough = rough_reciprocal_root(square + 0x1p-1000);
    double s = is_steep ? root(square, rough) : a, lost = is_steep ? __dmul_rn(fma(-s, s, square), 0.5 * rough) : 0;
    double tail = fma(s, square * series(ASIN_SERIES, square), lost);
    return fma(multiple, s, quarters * QUARTER_HIGH) + fma(multiple, tail, quarters * QUARTER_LOW);
}

__device__ inline double asin(double x) {
    bool is_steep = fabs(x) > 0.5;
    return copysign(arc(fabs(x), is_steep, is_steep ? 1 : 0, is_steep ? -2 : 1), x);
}

__device__ inline double acos(double x) {
    bool is_steep = fabs(x) > 0.5;
    return arc(fabs(x), is_steep, is_steep ? (x < 0 ? 2 : 0) : 1, is_steep ? copysign(2.0, x) : -copysign(1.0, x));
}

// A sum of two doubles, of which the second is below the last bit of the first.
struct Wide {
    double high, low;
};

// Exact if `large` is 0 or the larger.
__device__ inline Wide wide_sum(double large, double small) { return {large + small, large - (large + small) + small}; }
__device__ inline Wide wide_product(double x, double y) { return {__dmul_rn(x, y), fma(x, y, -__dmul_rn(x, y))}; }

// For an x that is positive and finite. A root of two takes it to 1 + r, with r small.
__device__ __forceinline__ Wide wide_logarithm(double x) {
    int lift = __double2hiint(x) < LEAST_NORMAL ? 64 : 0;
    x *= times_two_to(1.0, lift);
    int high = __double2hiint(x);
    float fraction = __int_as_float(0x3f800000 | (high & 0xfffff) << 3);
    int step = ((1023 - (high >> 20)) << 5) - __float2int_rn(32 * __log2f(fraction));
    Wide near_one = wide_product(times_two_to(x, step >> 5), __ldg(ROOTS + (step & 31)));
    double r = near_one.high - 1, steps = -step - 32 * lift;
    Wide bend = wide_product(-0.5 * r, r), first = wide_sum(__dmul_rn(steps, STEP_HIGH), r);
    Wide second = wide_sum(first.high, bend.high);
    double low = fma(steps, STEP_LOW, __ldg(ROOT_ERRORS + (step & 31))) + first.low + second.low + bend.low;
    low = fma(near_one.low, fma(r, r, 1 - r), low);
    return wide_sum(second.high, fma(-2 * r * bend.high, series(LOG_SERIES, r), low));
}

__device__ __noinline__ double special_power(double x, double y) { return ::pow(x, y); }

// Only a base that is not positive, or an argument that is not finite, takes another path.
__device__ inline double pow(double x, double y) {
    Wide logarithm = wide_logarithm(fabs(x)), exponent = wide_product(y, logarithm.high);
    double power = wide_exponential(exponent.high, fma(y, logarithm.low, exponent.low));
    bool is_finite = isfinite(x) && isfinite(y);
    if (is_finite && x > 0) return power;
    if (!is_finite || (x == 0 ? y <= 0 : y != rint(y))) return special_power(x, y);
    bool is_odd = fabs(fma(rint(0.5 * y), -2.0, y)) == 1;
    return copysign(x == 0 ? 0 : power, is_odd ? x : 1);
}

__device__ inline double erfc(double x) {
    double a = with_high(x, fabs(x) > 27.5 ? __double2hiint(27.5) : __double2hiint(fabs(x)));
    Wide square = wide_product(-a, a);
    // Both quotients are corrected against their exact divisors, which a double may not hold.
    double inverse = near_reciprocal(a + 4), ratio = fma(inverse, -8.0, 1.0);
    ratio = fma(fma(-ratio, a, fma(ratio + 1, -4.0, a)), inverse, ratio);
    double scaled = __dmul_rn(series(ERFC_SERIES, ratio), exponential<true>(square.high, square.low, 512));
    inverse = near_reciprocal(fma(a, 2.0, 1.0));
    double first = __dmul_rn(scaled, inverse);
    double tail = __dmul_rn(fma(fma(-first, a + a, scaled - first), inverse, first), 0x1p-512);
    return x < 0 ? 2 - tail : tail;
}

// In single precision, CUDA's are fast enough.
__device__ inline float exp(float x) { return expf(x); }
__device__ inline float log1p(float x) { return log1pf(x); }
__device__ inline float atanh(float x) { return atanhf(x); }
__device__ inline float asinh(float x) { return asinhf(x); }
__device__ inline float asin(float x) { return asinf(x); }
__device__ inline float acos(float x) { return acosf(x); }
__device__ inline float erfc(float x) { return erfcf(x); }
__device__ inline float pow(float x, float y) { return powf(x, y); }

}  // namespace unbranched

// exp(x) for an x that is not positive, which takes fewer steps.
__device__ inline float decay(float x) { return expf(x); }

__device__ inline double decay(double x) {
    x = unbranched::with_high(x, x < -1000 ? __double2hiint(-1000.0) : __double2hiint(x));
    return __dmul_rn(unbranched::exponential<false>(x, 0, 512), 0x1p-512);
}
