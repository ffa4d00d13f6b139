//! Sparse times dense, by cuSPARSE, a panel of the dense columns at a time.

use super::descriptor::{self, data_type, operation};
use super::symbol::call;
use super::{CudaEngine, scalar};
use crate::backend::{Csr, Matrix};
use crate::error::Result;
use crate::options::Op;
use crate::real::Real;
use cudarc::cusparse::sys::cusparseSpMMAlg_t::{CUSPARSE_SPMM_ALG_DEFAULT, CUSPARSE_SPMM_CSR_ALG1};

/// Before CUDA 13.2, cuSPARSE's grid overflows at about twice this.
const WIDEST_PANEL: usize = 1 << 19;
/// Panels of this many columns start on 16 bytes if the matrix does.
const NARROWEST_PANEL: usize = 4;
/// What can be expected to stay in the L2 cache.
const CACHED_BYTES: usize = 16 << 20;

/// Some columns of op(matrix).
fn panel<T: Copy>(matrix: Matrix<T>, first: usize, width: usize) -> Matrix<T> {
    let (start, (rows, columns)) = (first * matrix.strides().1, matrix.op.shape(matrix.shape().0, width));
    Matrix { data: matrix.data.part(start, matrix.data.len() - start), rows, columns, ..matrix }
}

#[rustfmt::skip] // One argument a line would hide the shape of these calls.
impl CudaEngine {
    pub(super) fn spmm_in_panels<T: Real>(
        &mut self, op: Op, alpha: T, a: Csr<T>, b: Matrix<T>, beta: T, c: Matrix<T>,
    ) -> Result<()> {
        // A's column indices pick rows of this one at random. If it is column-major, each cell costs a trip to memory
        // unless the panel stays in the cache.
        let picked = if op == Op::Plain { b } else { c };
        let column_bytes = a.pattern.columns * size_of::<T>();
        let width = match picked.op == Op::Plain && a.pattern.nnz() > a.pattern.columns {
            true => ((CACHED_BYTES / column_bytes / NARROWEST_PANEL).max(1) * NARROWEST_PANEL).min(WIDEST_PANEL),
            false => WIDEST_PANEL,
        };
        let algorithm = if picked.op == Op::Plain { CUSPARSE_SPMM_CSR_ALG1 } else { CUSPARSE_SPMM_ALG_DEFAULT };
        let (handle, op, plain, element) = (self.sparse()?, operation(op), operation(Op::Plain), data_type::<T>());
        let (a, columns, alpha, beta) = (descriptor::csr(a)?, c.shape().1, scalar(&alpha), scalar(&beta));
        for first in (0..columns).step_by(width) {
            let part = |matrix| descriptor::matrix(panel(matrix, first, width.min(columns - first)));
            let (b, c, mut bytes) = (part(b)?, part(c)?, 0);
            // SAFETY: checked views, and the workspace that cuSPARSE asks for.
            unsafe {
                call!(cusparse::cusparseSpMM_bufferSize(
                    handle, op, plain, alpha, a.raw, b.raw, beta, c.raw, element, algorithm, &mut bytes,
                ))?;
                let workspace = self.workspace(bytes)?;
                call!(cusparse::cusparseSpMM(
                    handle, op, plain, alpha, a.raw, b.raw, beta, c.raw, element, algorithm,
                    workspace.span::<u8>().pointer(),
                ))?;
            }
        }
        Ok(())
    }
}
