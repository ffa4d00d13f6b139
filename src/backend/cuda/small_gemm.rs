//! Small products of matrices, for which cuBLAS takes longer to choose a kernel than ours takes to run.

use super::CudaEngine;
use super::kernel::{kernel, launch};
use super::module::{Module, module};
use crate::backend::{Matrix, MatrixOut};
use crate::error::Result;
use crate::real::Real;

static SMALL_GEMM: Module = module!("small_gemm");

/// As in the kernel.
const SIDE: usize = 16;
/// Beyond this, cuBLAS gains by sharing a sum among blocks.
const MOST_TERMS: usize = 256;

#[rustfmt::skip] // One argument a line would hide the shape of these calls.
impl CudaEngine {
    /// As `gemm`. `None` if the product is not of this kind, and then nothing has been done.
    pub(super) fn small_gemm<T: Real>(
        &self, alpha: T, a: Matrix<T>, b: Matrix<T>, beta: T, c: MatrixOut<T>,
    ) -> Option<Result<()>> {
        let (tiles, terms) = (c.rows.div_ceil(SIDE) * c.columns.div_ceil(SIDE), a.shape().1);
        if terms > MOST_TERMS || tiles > self.gpu.multiprocessors {
            return None;
        }
        let ((a_down, a_across), (b_down, b_across)) = (a.strides(), b.strides());
        // SAFETY: checked views whose shapes agree, and a block for each tile.
        Some(unsafe {
            launch!(self, kernel!(SMALL_GEMM, "small_gemm", T), tiles;
                c.rows, c.columns, terms, alpha.widen(), a.data, a_down, a_across, b.data, b_down, b_across,
                beta.widen(), c.data, c.ld)
        })
    }
}
