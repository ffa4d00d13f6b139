//! Sparse times dense, by cuSPARSE, a panel of the dense columns at a time.

use super::descriptor::{self, data_type, operation};
use super::symbol::call;
use super::{CudaEngine, scalar};
use crate::backend::{Csr, Matrix, MatrixOut};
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

/// All that a product's size query is told, and its answer. A loop of small products then asks once.
pub(super) struct Sizing([[usize; 5]; 4], usize);

fn layout<T: Real>(matrix: Matrix<T>) -> [usize; 5] {
    [matrix.data.address(), matrix.rows, matrix.columns, matrix.ld, matrix.op as usize]
}

#[rustfmt::skip] // One argument a line would hide the shape of these calls.
impl CudaEngine {
    pub(super) fn spmm_in_panels<T: Real>(
        &mut self, op: Op, alpha: T, a: Csr<T>, b: Matrix<T>, beta: T, c: MatrixOut<T>,
    ) -> Result<()> {
        self.with_sound_input(b, |engine, b| {
            engine.with_sound_output(c, !beta.is_zero(), |engine, c| engine.sound_spmm(op, alpha, a, b, beta, c))
        })
    }

    fn sound_spmm<T: Real>(
        &mut self, op: Op, alpha: T, a: Csr<T>, b: Matrix<T>, beta: T, c: MatrixOut<T>,
    ) -> Result<()> {
        // A's column indices pick rows of this one at random. If it is column-major, each cell costs a trip to memory
        // unless the panel stays in the cache.
        let picked = if op == Op::Plain { b } else { *c };
        let column_bytes = a.pattern.columns * size_of::<T>();
        let width = match picked.op == Op::Plain && a.pattern.nnz() > a.pattern.columns {
            true => ((CACHED_BYTES / column_bytes / NARROWEST_PANEL).max(1) * NARROWEST_PANEL).min(WIDEST_PANEL),
            false => WIDEST_PANEL,
        };
        let algorithm = if picked.op == Op::Plain { CUSPARSE_SPMM_CSR_ALG1 } else { CUSPARSE_SPMM_ALG_DEFAULT };
        let (pattern, is_zero) = (a.pattern, usize::from(beta.is_zero()));
        let (starts, indices) = (pattern.row_pointers, pattern.column_indices);
        let question = [
            [op as usize, size_of::<T>(), is_zero, pattern.base as usize, a.values.address()],
            [pattern.rows, pattern.columns, pattern.nnz(), starts.address(), indices.address()],
            layout(b), layout(*c),
        ];
        let known = self.last_spmm.as_ref().filter(|last| last.0 == question).map(|last| last.1);
        let (handle, op, plain, element) = (self.sparse()?, operation(op), operation(Op::Plain), data_type::<T>());
        let (a, columns, alpha, beta) = (descriptor::csr(a)?, c.shape().1, scalar(&alpha), scalar(&beta));
        // No panel is left with a single column, whose stride cuSPARSE would ignore.
        let firsts = (0..(columns - 1).max(1)).step_by(width);
        let panels = |first| -> Result<_> {
            let lines = first..if first + width + 1 >= columns { columns } else { first + width };
            let part = |matrix: Matrix<T>| descriptor::matrix(matrix.block(0..matrix.shape().0, lines.clone()));
            Ok((part(b)?, part(*c)?))
        };
        // One workspace serves all panels, so that a shortage comes before any is written.
        let mut most_bytes = known.unwrap_or(0);
        for first in firsts.clone().filter(|_| known.is_none()) {
            let ((b, c), mut bytes) = (panels(first)?, 0);
            // SAFETY: checked views; writes one size.
            unsafe {
                call!(cusparse::cusparseSpMM_bufferSize(
                    handle, op, plain, alpha, a.raw, b.raw, beta, c.raw, element, algorithm, &mut bytes,
                ))
            }?;
            most_bytes = most_bytes.max(bytes);
        }
        if known.is_none() {
            self.last_spmm = Some(Box::new(Sizing(question, most_bytes)));
        }
        let workspace = self.workspace(most_bytes)?;
        for first in firsts {
            let (b, c) = panels(first)?;
            // SAFETY: checked views, and the workspace that cuSPARSE asks for.
            unsafe {
                call!(cusparse::cusparseSpMM(
                    handle, op, plain, alpha, a.raw, b.raw, beta, c.raw, element, algorithm,
                    workspace.out::<u8>().pointer_mut(),
                ))
            }?;
        }
        Ok(())
    }
}
