//! BLAS's first two levels, and LAPACK's factors. The rules for arguments are those of the other traits.

use super::{Matrix, Span, Vector};
use crate::error::Result;
use crate::options::{Diagonal, Fill, Measure, Op};
use crate::real::Real;

/// An input vector may have a stride of 0, which repeats one value.
pub trait Blas {
    /// The stride is positive. An index counts from 1, and is the first of its equals.
    fn measure<T: Real>(&mut self, measure: Measure, x: Vector<T>) -> Result<f64>;
    fn scal<T: Real>(&mut self, alpha: T, x: Vector<T>) -> Result<()>;
    fn copy_vector<T: Real>(&mut self, x: Vector<T>, y: Vector<T>) -> Result<()>;
    fn swap<T: Real>(&mut self, x: Vector<T>, y: Vector<T>) -> Result<()>;
    /// Multiplies each pair (x, y) by a 2 x 2 matrix, given by columns.
    fn transform<T: Real>(&mut self, h: [T; 4], x: Vector<T>, y: Vector<T>) -> Result<()>;
    fn ger<T: Real>(&mut self, alpha: T, x: Vector<T>, y: Vector<T>, a: Matrix<T>) -> Result<()>;
    fn trmv<T: Real>(&mut self, fill: Fill, diagonal: Diagonal, a: Matrix<T>, x: Vector<T>) -> Result<()>;
}

/// Factors, pivots and `info` are in LAPACK's format. Empty pivots mean that rows are not exchanged.
pub trait Factor {
    fn getrf<T: Real>(&mut self, a: Matrix<T>, pivots: Span<i32>, info: Span<i32>) -> Result<()>;
    /// The pivots have been checked.
    fn getrs<T: Real>(&mut self, op: Op, a: Matrix<T>, pivots: Span<i32>, b: Matrix<T>) -> Result<()>;
    fn potrf<T: Real>(&mut self, fill: Fill, a: Matrix<T>, info: Span<i32>) -> Result<()>;
}
