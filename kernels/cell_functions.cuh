// Generated from spec/cells.rows by `spec/generate`.
#pragma once
#include "cell_math.cuh"

#define CELL_FUNCTION(NAME) template <class T> __device__ T NAME(T x, T y, T z)

CELL_FUNCTION(Abs) { return fabs(x); }
CELL_FUNCTION(Negate) { return -x; }
CELL_FUNCTION(Signum) { return (x > T(0)) ? T(1) : ((x < T(0)) ? (-T(1)) : x); }
CELL_FUNCTION(Square) { return x * x; }
CELL_FUNCTION(Sqrt) { return sqrt(x); }
CELL_FUNCTION(Cbrt) { return cbrt(x); }
CELL_FUNCTION(Reciprocal) { return T(1) / x; }
CELL_FUNCTION(Exp) { return unbranched::exp(x); }
CELL_FUNCTION(Expm1) { return expm1(x); }
CELL_FUNCTION(Log) { return log(x); }
CELL_FUNCTION(Log1p) { return unbranched::log1p(x); }
CELL_FUNCTION(Log2) { return log2(x); }
CELL_FUNCTION(Log10) { return log10(x); }
CELL_FUNCTION(Sin) { return sin(x); }
CELL_FUNCTION(Cos) { return cos(x); }
CELL_FUNCTION(Tan) { return tan(x); }
CELL_FUNCTION(Asin) { return unbranched::asin(x); }
CELL_FUNCTION(Acos) { return unbranched::acos(x); }
CELL_FUNCTION(Atan) { return atan(x); }
CELL_FUNCTION(Sinh) { return sinh(x); }
CELL_FUNCTION(Cosh) { return cosh(x); }
CELL_FUNCTION(Tanh) { return tanh(x); }
CELL_FUNCTION(Asinh) { return unbranched::asinh(x); }
CELL_FUNCTION(Acosh) { return acosh(x); }
CELL_FUNCTION(Atanh) { return unbranched::atanh(x); }
CELL_FUNCTION(ToDegrees) { return x * T(57.29577951308232); }
CELL_FUNCTION(ToRadians) { return x * T(0.017453292519943295); }
CELL_FUNCTION(Floor) { return floor(x); }
CELL_FUNCTION(Ceil) { return ceil(x); }
CELL_FUNCTION(Rint) { return rint(x); }
CELL_FUNCTION(Round) { T low = floor(x); return ((x - low) >= T(0.5)) ? (low + T(1)) : low; }
CELL_FUNCTION(Truncate) { return trunc(x); }
CELL_FUNCTION(Erf) { return erf(x); }
CELL_FUNCTION(Erfc) { return unbranched::erfc(x); }
CELL_FUNCTION(Sigmoid) { return T(1) / (T(1) + unbranched::exp(-x)); }
CELL_FUNCTION(Softplus) { return ((x > T(0)) ? x : T(0)) + unbranched::log1p(unbranched::exp(-fabs(x))); }
CELL_FUNCTION(IsNaN) { return isnan(x) ? T(1) : T(0); }
CELL_FUNCTION(IsInfinite) { return isinf(x) ? T(1) : T(0); }
CELL_FUNCTION(IsFinite) { return isfinite(x) ? T(1) : T(0); }
CELL_FUNCTION(Not) { return (x == T(0)) ? T(1) : T(0); }
CELL_FUNCTION(Divide) { return x / y; }
CELL_FUNCTION(Minimum) { return ((x <= y) || isnan(x)) ? x : y; }
CELL_FUNCTION(Maximum) { return ((x >= y) || isnan(x)) ? x : y; }
CELL_FUNCTION(Atan2) { return atan2(x, y); }
CELL_FUNCTION(Hypot) { return hypot(x, y); }
CELL_FUNCTION(CopySign) { return copysign(x, y); }
CELL_FUNCTION(Remainder) { return fmod(x, y); }
CELL_FUNCTION(FloorMod) { T rest = fmod(x, y); return (rest == T(0)) ? copysign(T(0), y) : (((rest < T(0)) != (y <
    T(0))) ? (rest + y) : rest); }
CELL_FUNCTION(FloorDiv) { T low = floor(x / y); T rest = (low == T(0)) ? x : fma(-low, y, x); T excess = (y > T(0)) ?
    (-rest) : rest; return (isinf(x) && (y != T(0))) ? (T(0) * x) : ((excess > T(0)) ? (low - T(1)) : low); }
CELL_FUNCTION(LessThan) { return (x < y) ? T(1) : T(0); }
CELL_FUNCTION(LessOrEqual) { return (x <= y) ? T(1) : T(0); }
CELL_FUNCTION(GreaterThan) { return (x > y) ? T(1) : T(0); }
CELL_FUNCTION(GreaterOrEqual) { return (x >= y) ? T(1) : T(0); }
CELL_FUNCTION(EqualTo) { return (x == y) ? T(1) : T(0); }
CELL_FUNCTION(NotEqualTo) { return (x != y) ? T(1) : T(0); }
CELL_FUNCTION(And) { return ((x != T(0)) && (y != T(0))) ? T(1) : T(0); }
CELL_FUNCTION(Or) { return ((x != T(0)) || (y != T(0))) ? T(1) : T(0); }
CELL_FUNCTION(Xor) { return ((x != T(0)) != (y != T(0))) ? T(1) : T(0); }
CELL_FUNCTION(Plus) { return x + y; }
CELL_FUNCTION(Minus) { return x - y; }
CELL_FUNCTION(Times) { return x * y; }
CELL_FUNCTION(Pow) { return unbranched::pow(x, y); }
CELL_FUNCTION(LeakyRelu) { return (x < T(0)) ? (y * x) : x; }
CELL_FUNCTION(SoftThreshold) { return (fabs(x) <= y) ? T(0) : (x - copysign(y, x)); }
CELL_FUNCTION(ReciprocalRoot) { return rsqrt(x + y); }
CELL_FUNCTION(Where) { return (x != T(0)) ? y : z; }
CELL_FUNCTION(Replace) { return ((x == y) || (isnan(x) && isnan(y))) ? z : x; }

#define CELL_FUNCTIONS(USE) \
    USE(0, Abs) \
    USE(1, Negate) \
    USE(2, Signum) \
    USE(3, Square) \
    USE(4, Sqrt) \
    USE(5, Cbrt) \
    USE(6, Reciprocal) \
    USE(7, Exp) \
    USE(8, Expm1) \
    USE(9, Log) \
    USE(10, Log1p) \
    USE(11, Log2) \
    USE(12, Log10) \
    USE(13, Sin) \
    USE(14, Cos) \
    USE(15, Tan) \
    USE(16, Asin) \
    USE(17, Acos) \
    USE(18, Atan) \
    USE(19, Sinh) \
    USE(20, Cosh) \
    USE(21, Tanh) \
    USE(22, Asinh) \
    USE(23, Acosh) \
    USE(24, Atanh) \
    USE(25, ToDegrees) \
    USE(26, ToRadians) \
    USE(27, Floor) \
    USE(28, Ceil) \
    USE(29, Rint) \
    USE(30, Round) \
    USE(31, Truncate) \
    USE(32, Erf) \
    USE(33, Erfc) \
    USE(34, Sigmoid) \
    USE(35, Softplus) \
    USE(36, IsNaN) \
    USE(37, IsInfinite) \
    USE(38, IsFinite) \
    USE(39, Not) \
    USE(40, Divide) \
    USE(41, Minimum) \
    USE(42, Maximum) \
    USE(43, Atan2) \
    USE(44, Hypot) \
    USE(45, CopySign) \
    USE(46, Remainder) \
    USE(47, FloorMod) \
    USE(48, FloorDiv) \
    USE(49, LessThan) \
    USE(50, LessOrEqual) \
    USE(51, GreaterThan) \
    USE(52, GreaterOrEqual) \
    USE(53, EqualTo) \
    USE(54, NotEqualTo) \
    USE(55, And) \
    USE(56, Or) \
    USE(57, Xor) \
    USE(58, Plus) \
    USE(59, Minus) \
    USE(60, Times) \
    USE(61, Pow) \
    USE(62, LeakyRelu) \
    USE(63, SoftThreshold) \
    USE(64, ReciprocalRoot) \
    USE(65, Where) \
    USE(66, Replace)
