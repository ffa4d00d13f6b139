// Generated from spec/cells.rows by `spec/generate`.

use crate::error::{Result, refuse};
use crate::options::{Coded, options};
use crate::real::Real;

options! {
    /// Of up to three values. `kernels/cell_functions.cuh` has each under the same name and code.
    Function {
        Abs = 0, Negate = 1, Signum = 2, Square = 3, Sqrt = 4, Cbrt = 5, Reciprocal = 6, Exp = 7, Expm1 = 8, Log = 9,
        Log1p = 10, Log2 = 11, Log10 = 12, Sin = 13, Cos = 14, Tan = 15, Asin = 16, Acos = 17, Atan = 18, Sinh = 19,
        Cosh = 20, Tanh = 21, Asinh = 22, Acosh = 23, Atanh = 24, ToDegrees = 25, ToRadians = 26, Floor = 27, Ceil = 28,
        Rint = 29, Round = 30, Truncate = 31, Erf = 32, Erfc = 33, Sigmoid = 34, Softplus = 35, IsNaN = 36,
        IsInfinite = 37, IsFinite = 38, Not = 39, Divide = 40, Minimum = 41, Maximum = 42, Atan2 = 43, Hypot = 44,
        CopySign = 45, Remainder = 46, FloorMod = 47, FloorDiv = 48, LessThan = 49, LessOrEqual = 50, GreaterThan = 51,
        GreaterOrEqual = 52, EqualTo = 53, NotEqualTo = 54, And = 55, Or = 56, Xor = 57, Plus = 58, Minus = 59,
        Times = 60, Pow = 61, LeakyRelu = 62, SoftThreshold = 63, ReciprocalRoot = 64, Where = 65, Replace = 66
    }
}

impl Function {
    pub fn arity(self) -> usize {
        match self {
            Self::Abs | Self::Negate | Self::Signum | Self::Square | Self::Sqrt | Self::Cbrt | Self::Reciprocal |
                Self::Exp | Self::Expm1 | Self::Log | Self::Log1p | Self::Log2 | Self::Log10 | Self::Sin | Self::Cos |
                Self::Tan | Self::Asin | Self::Acos | Self::Atan | Self::Sinh | Self::Cosh | Self::Tanh | Self::Asinh |
                Self::Acosh | Self::Atanh | Self::ToDegrees | Self::ToRadians | Self::Floor | Self::Ceil | Self::Rint |
                Self::Round | Self::Truncate | Self::Erf | Self::Erfc | Self::Sigmoid | Self::Softplus | Self::IsNaN |
                Self::IsInfinite | Self::IsFinite | Self::Not => 1,
            Self::Divide | Self::Minimum | Self::Maximum | Self::Atan2 | Self::Hypot | Self::CopySign | Self::Remainder
                | Self::FloorMod | Self::FloorDiv | Self::LessThan | Self::LessOrEqual | Self::GreaterThan |
                Self::GreaterOrEqual | Self::EqualTo | Self::NotEqualTo | Self::And | Self::Or | Self::Xor | Self::Plus
                | Self::Minus | Self::Times | Self::Pow | Self::LeakyRelu | Self::SoftThreshold | Self::ReciprocalRoot
                => 2,
            Self::Where | Self::Replace => 3,
        }
    }

    /// Gives each cell the function's value for its arguments.
    pub fn apply<'a, T: Real>(self, cells: impl Iterator<Item = (&'a mut T, [T; 3])>) {
        match self {
            Self::Abs => cells.for_each(|(cell, [x, ..])| { *cell = x.abs() }),
            Self::Negate => cells.for_each(|(cell, [x, ..])| { *cell = -x }),
            Self::Signum => cells.for_each(|(cell, [x, ..])| { *cell = if x > T::of(0.0) { T::of(1.0) } else { if x <
                T::of(0.0) { -T::of(1.0) } else { x } } }),
            Self::Square => cells.for_each(|(cell, [x, ..])| { *cell = x * x }),
            Self::Sqrt => cells.for_each(|(cell, [x, ..])| { *cell = x.sqrt() }),
            Self::Cbrt => cells.for_each(|(cell, [x, ..])| { *cell = x.cbrt() }),
            Self::Reciprocal => cells.for_each(|(cell, [x, ..])| { *cell = T::of(1.0) / x }),
            Self::Exp => cells.for_each(|(cell, [x, ..])| { *cell = x.exp() }),
            Self::Expm1 => cells.for_each(|(cell, [x, ..])| { *cell = x.exp_m1() }),
            Self::Log => cells.for_each(|(cell, [x, ..])| { *cell = x.ln() }),
            Self::Log1p => cells.for_each(|(cell, [x, ..])| { *cell = x.ln_1p() }),
            Self::Log2 => cells.for_each(|(cell, [x, ..])| { *cell = x.log2() }),
            Self::Log10 => cells.for_each(|(cell, [x, ..])| { *cell = x.log10() }),
            Self::Sin => cells.for_each(|(cell, [x, ..])| { *cell = x.sin() }),
            Self::Cos => cells.for_each(|(cell, [x, ..])| { *cell = x.cos() }),
            Self::Tan => cells.for_each(|(cell, [x, ..])| { *cell = x.tan() }),
            Self::Asin => cells.for_each(|(cell, [x, ..])| { *cell = x.asin() }),
            Self::Acos => cells.for_each(|(cell, [x, ..])| { *cell = x.acos() }),
            Self::Atan => cells.for_each(|(cell, [x, ..])| { *cell = x.atan() }),
            Self::Sinh => cells.for_each(|(cell, [x, ..])| { *cell = x.sinh() }),
            Self::Cosh => cells.for_each(|(cell, [x, ..])| { *cell = x.cosh() }),
            Self::Tanh => cells.for_each(|(cell, [x, ..])| { *cell = x.tanh() }),
            Self::Asinh => cells.for_each(|(cell, [x, ..])| { *cell = T::of(libm::asinh(x.widen())) }),
            Self::Acosh => cells.for_each(|(cell, [x, ..])| { *cell = T::of(libm::acosh(x.widen())) }),
            Self::Atanh => cells.for_each(|(cell, [x, ..])| { *cell = T::of(libm::atanh(x.widen())) }),
            Self::ToDegrees => cells.for_each(|(cell, [x, ..])| { *cell = x * T::of(57.29577951308232) }),
            Self::ToRadians => cells.for_each(|(cell, [x, ..])| { *cell = x * T::of(0.017453292519943295) }),
            Self::Floor => cells.for_each(|(cell, [x, ..])| { *cell = x.floor() }),
            Self::Ceil => cells.for_each(|(cell, [x, ..])| { *cell = x.ceil() }),
            Self::Rint => cells.for_each(|(cell, [x, ..])| { *cell = T::of(libm::rint(x.widen())) }),
            Self::Round => cells.for_each(|(cell, [x, ..])| { let low = x.floor(); *cell = if (x - low) >= T::of(0.5) {
                low + T::of(1.0) } else { low } }),
            Self::Truncate => cells.for_each(|(cell, [x, ..])| { *cell = x.trunc() }),
            Self::Erf => cells.for_each(|(cell, [x, ..])| { *cell = T::of(libm::erf(x.widen())) }),
            Self::Erfc => cells.for_each(|(cell, [x, ..])| { *cell = T::of(libm::erfc(x.widen())) }),
            Self::Sigmoid => cells.for_each(|(cell, [x, ..])| { *cell = T::of(1.0) / (T::of(1.0) + (-x).exp()) }),
            Self::Softplus => cells.for_each(|(cell, [x, ..])| { *cell = (if x > T::of(0.0) { x } else { T::of(0.0) })
                + (-x.abs()).exp().ln_1p() }),
            Self::IsNaN => cells.for_each(|(cell, [x, ..])| { *cell = if x.is_nan() { T::of(1.0) } else { T::of(0.0) }
                }),
            Self::IsInfinite => cells.for_each(|(cell, [x, ..])| { *cell = if x.is_infinite() { T::of(1.0) } else {
                T::of(0.0) } }),
            Self::IsFinite => cells.for_each(|(cell, [x, ..])| { *cell = if x.is_finite() { T::of(1.0) } else {
                T::of(0.0) } }),
            Self::Not => cells.for_each(|(cell, [x, ..])| { *cell = if x == T::of(0.0) { T::of(1.0) } else { T::of(0.0)
                } }),
            Self::Divide => cells.for_each(|(cell, [x, y, ..])| { *cell = x / y }),
            Self::Minimum => cells.for_each(|(cell, [x, y, ..])| { *cell = if (x <= y) || x.is_nan() { x } else { y }
                }),
            Self::Maximum => cells.for_each(|(cell, [x, y, ..])| { *cell = if (x >= y) || x.is_nan() { x } else { y }
                }),
            Self::Atan2 => cells.for_each(|(cell, [x, y, ..])| { *cell = x.atan2(y) }),
            Self::Hypot => cells.for_each(|(cell, [x, y, ..])| { *cell = x.hypot(y) }),
            Self::CopySign => cells.for_each(|(cell, [x, y, ..])| { *cell = x.copysign(y) }),
            Self::Remainder => cells.for_each(|(cell, [x, y, ..])| { *cell = T::of(libm::fmod(x.widen(), y.widen()))
                }),
            Self::FloorMod => cells.for_each(|(cell, [x, y, ..])| { let rest = T::of(libm::fmod(x.widen(), y.widen()));
                *cell = if rest == T::of(0.0) { T::of(0.0).copysign(y) } else { if (rest < T::of(0.0)) != (y <
                T::of(0.0)) { rest + y } else { rest } } }),
            Self::FloorDiv => cells.for_each(|(cell, [x, y, ..])| { let low = (x / y).floor(); let rest = if low ==
                T::of(0.0) { x } else { (-low).mul_add(y, x) }; let excess = if y > T::of(0.0) { -rest } else { rest };
                *cell = if x.is_infinite() && (y != T::of(0.0)) { T::of(0.0) * x } else { if excess > T::of(0.0) { low -
                T::of(1.0) } else { low } } }),
            Self::LessThan => cells.for_each(|(cell, [x, y, ..])| { *cell = if x < y { T::of(1.0) } else { T::of(0.0) }
                }),
            Self::LessOrEqual => cells.for_each(|(cell, [x, y, ..])| { *cell = if x <= y { T::of(1.0) } else {
                T::of(0.0) } }),
            Self::GreaterThan => cells.for_each(|(cell, [x, y, ..])| { *cell = if x > y { T::of(1.0) } else {
                T::of(0.0) } }),
            Self::GreaterOrEqual => cells.for_each(|(cell, [x, y, ..])| { *cell = if x >= y { T::of(1.0) } else {
                T::of(0.0) } }),
            Self::EqualTo => cells.for_each(|(cell, [x, y, ..])| { *cell = if x == y { T::of(1.0) } else { T::of(0.0) }
                }),
            Self::NotEqualTo => cells.for_each(|(cell, [x, y, ..])| { *cell = if x != y { T::of(1.0) } else {
                T::of(0.0) } }),
            Self::And => cells.for_each(|(cell, [x, y, ..])| { *cell = if (x != T::of(0.0)) && (y != T::of(0.0)) {
                T::of(1.0) } else { T::of(0.0) } }),
            Self::Or => cells.for_each(|(cell, [x, y, ..])| { *cell = if (x != T::of(0.0)) || (y != T::of(0.0)) {
                T::of(1.0) } else { T::of(0.0) } }),
            Self::Xor => cells.for_each(|(cell, [x, y, ..])| { *cell = if (x != T::of(0.0)) != (y != T::of(0.0)) {
                T::of(1.0) } else { T::of(0.0) } }),
            Self::Plus => cells.for_each(|(cell, [x, y, ..])| { *cell = x + y }),
            Self::Minus => cells.for_each(|(cell, [x, y, ..])| { *cell = x - y }),
            Self::Times => cells.for_each(|(cell, [x, y, ..])| { *cell = x * y }),
            Self::Pow => cells.for_each(|(cell, [x, y, ..])| { *cell = x.powf(y) }),
            Self::LeakyRelu => cells.for_each(|(cell, [x, y, ..])| { *cell = if x < T::of(0.0) { y * x } else { x } }),
            Self::SoftThreshold => cells.for_each(|(cell, [x, y, ..])| { *cell = if x.abs() <= y { T::of(0.0) } else {
                x - y.copysign(x) } }),
            Self::ReciprocalRoot => cells.for_each(|(cell, [x, y, ..])| { *cell = (x + y).sqrt().recip() }),
            Self::Where => cells.for_each(|(cell, [x, y, z, ..])| { *cell = if x != T::of(0.0) { y } else { z } }),
            Self::Replace => cells.for_each(|(cell, [x, y, z, ..])| { *cell = if (x == y) || (x.is_nan() && y.is_nan())
                { z } else { x } }),
        }
    }
}
