//! Small products with a vector. For some of their shapes, cuBLAS chooses kernels that take ten times too long.

use super::CudaEngine;
use super::kernel::{BLOCK_THREADS, WARP_THREADS, kernel, launch};
use super::module::{Module, module};
use crate::backend::{Matrix, MatrixOut};
use crate::error::Result;
use crate::real::Real;

static SMALL_GEMV: Module = module!("small_gemv");

const MOST_CELLS: usize = 1 << 20;
/// Up to here, reading whole sectors matters less than having many threads.
const FEW_CELLS: usize = 1 << 18;
/// What a thread loads at once, as in the kernel, and how often it may have to.
const LOADS: usize = 8;
const MOST_ROUNDS: usize = 16;

#[rustfmt::skip] // One argument a line would hide the shape of these calls.
impl CudaEngine {
    /// As `gemm`. `None` if the product is not of this kind, and then nothing has been done.
    pub(super) fn small_gemv<T: Real>(
        &self, alpha: T, a: Matrix<T>, b: Matrix<T>, beta: T, c: MatrixOut<T>,
    ) -> Option<Result<()>> {
        let (a, x, y_stride) = match (c.rows, c.columns) {
            (_, 1) => (a, b, 1),
            (1, _) => (b.transposed(), a.transposed(), c.ld),
            _ => return None,
        };
        let ((rows, length), (down, across)) = (a.shape(), a.strides());
        let most_lanes = if across == 1 || rows * length <= FEW_CELLS { BLOCK_THREADS } else { WARP_THREADS };
        let lanes = length.div_ceil(LOADS).next_power_of_two().min(most_lanes);
        if rows * length > MOST_CELLS || length > lanes * LOADS * MOST_ROUNDS {
            return None;
        }
        // SAFETY: checked views whose shapes agree, and a group of lanes for each row.
        Some(unsafe {
            launch!(self, kernel!(SMALL_GEMV, "small_gemv", T), (rows * lanes).div_ceil(BLOCK_THREADS);
                rows, length, lanes.ilog2() as usize, alpha.widen(), a.data, down, across, x.data, x.strides().0,
                beta.widen(), c.data, y_stride)
        })
    }
}
