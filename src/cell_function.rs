// Generated from spec/cells.rows by `spec/generate`.

use crate::error::{Result, refuse};
use crate::options::{Coded, options};

options! {
    /// Of one value, and in some cases a parameter.
    Function {
        Times = 0, Plus = 1, Maximum = 2, LeakyRelu = 3, Sigmoid = 4, Tanh = 5, SoftThreshold = 6, Reciprocal = 7,
            ReciprocalRoot = 8
    }
}

/// Gives `$arm!` the name of the function's kernel, and a closure of the value and the parameter, both of type `T`.
macro_rules! with_function {
    ($function:expr, $arm:ident) => {
        match $function {
            Function::Times => $arm!("times", |x: T, a: T| x * a),
            Function::Plus => $arm!("plus", |x: T, a: T| x + a),
            Function::Maximum => $arm!("maximum", |x: T, a: T| if (x >= a) || x.is_nan() { x } else { a }),
            Function::LeakyRelu => $arm!("leaky_relu", |x: T, a: T| if x < T::of(0.0) { a * x } else { x }),
            Function::Sigmoid => $arm!("sigmoid", |x: T, a: T| T::of(1.0) / (T::of(1.0) + (-x).exp())),
            Function::Tanh => $arm!("tanh", |x: T, a: T| x.tanh()),
            Function::SoftThreshold => $arm!("soft_threshold", |x: T, a: T| if x.abs() <=
                a { T::of(0.0) } else { x - a.copysign(x) }),
            Function::Reciprocal => $arm!("reciprocal", |x: T, a: T| T::of(1.0) / x),
            Function::ReciprocalRoot => $arm!("reciprocal_root", |x: T, a: T| (x + a).sqrt().recip()),
        }
    };
}
pub(crate) use with_function;
