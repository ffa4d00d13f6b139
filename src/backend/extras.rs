//! The domains that only `jcuda.*` calls. The rules for arguments are those of the other traits.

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

/// Rows of bytes, whose starts are a pitch apart.
#[derive(Clone, Copy)]
pub struct Rows {
    pub data: Span<u8>,
    pub pitch: usize,
}

pub trait Moves {
    fn copy_rows(&mut self, source: Rows, target: Rows, width: usize, height: usize) -> Result<()>;
    fn fill_u16(&mut self, target: Span<u16>, value: u16) -> Result<()>;
    fn fill_u32(&mut self, target: Span<u32>, value: u32) -> Result<()>;
    /// The first place whose index is outside `least..=most`, or is below the one before while they must ascend.
    fn first_bad_index(&mut self, indices: Span<i32>, least: i32, most: i32, ascend: bool) -> Result<Option<usize>>;
    fn gather<T: Real>(&mut self, dense: Span<T>, indices: Span<i32>, base: i32, packed: Span<T>) -> Result<()>;
    fn scatter<T: Real>(&mut self, dense: Span<T>, indices: Span<i32>, base: i32, packed: Span<T>) -> Result<()>;
    /// `target[i]` becomes `base` plus the number of values in `sorted`, which may be empty, below `i + start`.
    fn count_below(&mut self, sorted: Span<i32>, start: i32, base: i32, target: Span<i32>) -> Result<()>;
    fn count_up(&mut self, target: Span<i32>) -> Result<()>;
}
