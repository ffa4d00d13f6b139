//! Sparse routines, by cuSPARSE where it has them.

use super::descriptor::{self, data_type, index_base};
use super::kernel::{kernel, launch};
use super::module::{Module, module};
use super::symbol::call;
use super::{CudaEngine, int};
use crate::backend::{Buffer, Csr, CsrOut, Inspection, Matrix, MatrixOut, Out, OwnedCsr, Pattern, Span, Sparse, host};
use crate::csr::INDEX_LIMIT;
use crate::error::{Error, Result};
use crate::options::{IndexBase, Op};
use crate::real::Real;
use cudarc::cusparse::sys;

pub(super) static SPARSE: Module = module!("sparse");

/// A matrix in which no column can be this long leaves its transposed products to cuSPARSE.
const LONG_COLUMN: usize = 1 << 17;

impl CudaEngine {
    /// Runs a kernel that accumulates into `N` zeroed counters, and returns them.
    pub(super) fn tally<const N: usize>(&self, run: impl FnOnce(Out<u64>) -> Result<()>) -> Result<[usize; N]> {
        let counters = Buffer::of::<u64>(&self.queue, N)?;
        self.queue.fill(counters.out::<u64>(), 0)?;
        run(counters.out())?;
        let counters = self.queue.read(counters.span::<u64>())?;
        Ok(std::array::from_fn(|at| counters[at] as usize))
    }

    /// cuSPARSE's count wraps round, so a product that might be too large is counted on the host first.
    fn require_indexable_product(&self, a: Pattern, b: Pattern) -> Result<()> {
        if a.rows * b.columns <= INDEX_LIMIT {
            return Ok(());
        }
        // SAFETY: valid patterns, and A's columns are B's rows.
        let [most_entries] = self.tally(|bound| unsafe {
            launch!(self, kernel!(SPARSE, "product_bound"), self.gpu.blocks_for(a.rows);
                a.row_pointers, a.column_indices, b.row_pointers, a.rows, b.columns, bound)
        })?;
        if most_entries <= INDEX_LIMIT {
            return Ok(());
        }
        let read = |side: Pattern| Ok([self.queue.read(side.row_pointers)?, self.queue.read(side.column_indices)?]);
        let (left, right): (Result<_>, Result<_>) = (read(a), read(b));
        let (left, right) = (left?, right?);
        host::require_indexable_product([&left[0], &left[1]], [&right[0], &right[1]], b.columns)
    }
}

#[rustfmt::skip] // One argument a line would hide the shape of these calls.
impl Sparse for CudaEngine {
    fn inspect(&mut self, pattern: Pattern) -> Result<Inspection> {
        let (Pattern { rows, columns, row_pointers, column_indices, .. }, nnz) = (pattern, pattern.nnz());
        // SAFETY: the kernel follows a row pointer only after it has found it to be within the entries.
        let [bad_row, bad_entry, descents] = self.tally(|findings| unsafe {
            launch!(self, kernel!(SPARSE, "inspect"), self.gpu.blocks_for(nnz.max(rows + 1));
                row_pointers, column_indices, rows, columns, nnz, pattern.base.offset(), findings)
        })?;
        // Places are counted from the end, so that the largest finding is the first fault.
        Ok(match (bad_row, bad_entry) {
            (0, 0) => Inspection::Valid { canonical: descents == 0 },
            (0, _) => Inspection::BadColumn(nnz - bad_entry),
            _ => Inspection::BadRowPointer(rows + 1 - bad_row),
        })
    }

    fn shift_indices(&mut self, source: Span<i32>, shift: i32, target: Out<i32>) -> Result<()> {
        let blocks = self.gpu.blocks_for(target.len());
        // SAFETY: checked spans of one length.
        unsafe { launch!(self, kernel!(SPARSE, "shift_indices"), blocks; source, shift, target, target.len()) }
    }

    fn spmv<T: Real>(&mut self, op: Op, alpha: T, a: Csr<T>, x: Span<T>, beta: T, y: Out<T>) -> Result<()> {
        let longest_column = a.pattern.rows.min(a.pattern.nnz());
        if op == Op::Transpose && a.pattern.base == IndexBase::Zero && longest_column >= LONG_COLUMN {
            return self.transposed_spmv(alpha, a, x, beta, y);
        }
        self.planned_spmv(op, alpha, a, x, beta, y)
    }

    fn spmm<T: Real>(&mut self, op: Op, alpha: T, a: Csr<T>, b: Matrix<T>, beta: T, c: MatrixOut<T>) -> Result<()> {
        self.spmm_in_panels(op, alpha, a, b, beta, c)
    }

    fn transpose<T: Real>(&mut self, a: Csr<T>, c: CsrOut<T>) -> Result<()> {
        let (handle, from, to, mut bytes) = (self.sparse()?, a.pattern, c.pattern, 0);
        macro_rules! csr2csc {
            ($name:ident, $last:expr) => {
                call!(cusparse::$name(
                    handle, int(from.rows)?, int(from.columns)?, int(from.nnz())?,
                    a.values.pointer(), from.row_pointers.pointer(), from.column_indices.pointer(),
                    c.values.pointer_mut(), to.row_pointers.pointer_mut(), to.column_indices.pointer_mut(),
                    data_type::<T>(), sys::cusparseAction_t::CUSPARSE_ACTION_NUMERIC, index_base(from.base),
                    sys::cusparseCsr2CscAlg_t::CUSPARSE_CSR2CSC_ALG_DEFAULT, $last,
                ))
            };
        }
        // SAFETY: checked views, and the workspace that cuSPARSE asks for.
        unsafe {
            csr2csc!(cusparseCsr2cscEx2_bufferSize, &mut bytes)?;
            let workspace = self.workspace(bytes)?;
            csr2csc!(cusparseCsr2cscEx2, workspace.out::<u8>().pointer_mut())
        }
    }

    fn product<T: Real>(&mut self, a: Csr<T>, b: Csr<T>) -> Result<OwnedCsr> {
        let terms = self.count_terms(a.pattern, b.pattern)?;
        if terms.as_ref().is_none_or(|terms| terms.total > INDEX_LIMIT) {
            self.require_indexable_product(a.pattern, b.pattern)?;
        }
        if let Some(terms) = terms && self.has_long_row(a.pattern, &terms)? {
            match self.expanded_product(a, b, terms) {
                Err(error @ Error::OutOfMemory { .. }) => log::info!("trying cuSPARSE after: {error}"),
                outcome => return outcome,
            }
        }
        self.spgemm(a, b)
    }

    fn to_dense<T: Real>(&mut self, a: Csr<T>, dense: MatrixOut<T>) -> Result<()> {
        let (handle, a, mut bytes) = (self.sparse()?, descriptor::csr(a)?, 0);
        let algorithm = sys::cusparseSparseToDenseAlg_t::CUSPARSE_SPARSETODENSE_ALG_DEFAULT;
        // SAFETY: checked views, and the workspace that cuSPARSE asks for.
        self.with_sound_output(dense, false, |engine, dense| unsafe {
            let dense = descriptor::matrix(dense)?;
            call!(cusparse::cusparseSparseToDense_bufferSize(handle, a.raw, dense.raw, algorithm, &mut bytes))?;
            let workspace = engine.workspace(bytes)?;
            let work = workspace.out::<u8>().pointer_mut();
            call!(cusparse::cusparseSparseToDense(handle, a.raw, dense.raw, algorithm, work))
        })
    }

    fn count_nonzeros<T: Real>(&mut self, a: Matrix<T>, counts: Out<i32>) -> Result<usize> {
        let segments = self.count_segments(a)?;
        if !counts.is_empty() {
            self.write_row_counts(&segments, counts)?;
        }
        Ok(segments.total)
    }

    fn compress<T: Real>(&mut self, a: Matrix<T>, c: CsrOut<T>) -> Result<usize> {
        let segments = self.count_segments(a)?;
        if segments.total <= c.pattern.nnz() {
            self.write_segments(a, &segments, c)?;
        }
        Ok(segments.total)
    }
}
