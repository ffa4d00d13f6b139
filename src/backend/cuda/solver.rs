//! Scaling and norms by our own kernels, and LU by cuSOLVER.

use super::CudaEngine;
use super::kernel::{WARP_THREADS, kernel, launch};
use super::module::{Module, module};
use crate::backend::matrices::Solver;
use crate::backend::{Buffer, Factor, Matrix, MatrixOut, Out, Span};
use crate::error::Result;
use crate::options::Direction;
use crate::real::Real;

pub(super) static SOLVE: Module = module!("solve");

/// As in solve.cu.
const THREAD_RUN: usize = 32;
const WARP_RUN: usize = 2048;

#[rustfmt::skip] // One argument a line would hide the shape of these calls.
impl Solver for CudaEngine {
    fn factor_lu<T: Real>(&mut self, a: MatrixOut<T>, pivots: Out<i32>) -> Result<()> {
        let info = Buffer::of::<i32>(&self.queue, 1)?;
        self.getrf(a, pivots, info.out())
    }

    fn exponents<T: Real>(&mut self, per: Direction, a: Matrix<T>, across: Span<i32>, target: Out<i32>) -> Result<()> {
        // These bytes make an int below any usable exponent.
        self.queue.fill(target, 0x80)?;
        let (kernel, threads) = match per {
            Direction::Row => (kernel!(SOLVE, "row_exponents", T), a.rows * a.columns.div_ceil(THREAD_RUN)),
            Direction::Column => {
                (kernel!(SOLVE, "column_exponents", T), a.columns * a.rows.div_ceil(WARP_RUN) * WARP_THREADS)
            }
        };
        // SAFETY: checked views. `Span::EMPTY` is null.
        unsafe { launch!(self, kernel, self.gpu.blocks_for(threads); a.data, a.rows, a.columns, a.ld, across, target) }
    }

    fn rescale<T: Real>(&mut self, a: MatrixOut<T>, of_rows: Span<i32>, of_columns: Span<i32>) -> Result<()> {
        // SAFETY: checked views. `Span::EMPTY` is null.
        unsafe {
            launch!(self, kernel!(SOLVE, "rescale", T), self.gpu.blocks_for(a.rows * a.columns);
                a.data, a.rows, a.columns, a.ld, of_rows, of_columns)
        }
    }

    fn column_norms<T: Real>(&mut self, a: Matrix<T>, norms: Out<T>) -> Result<()> {
        // SAFETY: checked views.
        unsafe {
            launch!(self, kernel!(SOLVE, "column_norms", T), self.gpu.blocks_for(a.columns * WARP_THREADS);
                a.data, a.rows, a.columns, a.ld, norms)
        }
    }
}
