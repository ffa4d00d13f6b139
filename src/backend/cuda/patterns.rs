//! Work at the entries of patterns, by our own kernels. Each `unsafe` block relies on canonical patterns, on places
//! within them, and on a value or a mark for each place.

use super::CudaEngine;
use super::kernel::{BLOCK_THREADS, PACK_BYTES, WARP_THREADS, kernel, launch};
use super::module::{Module, module};
use crate::backend::matrices::Grid;
use crate::backend::patterns::{Keep, Patterns, Places, SparseTriangle};
use crate::backend::{Buffer, Csr, Out, OwnedCsr, Span};
use crate::error::Result;
use crate::real::Real;

pub(super) static PATTERNS: Module = module!("patterns");

/// As in patterns.cu.
const BLOCK_ENTRIES: usize = 32;

#[rustfmt::skip] // One argument a line would hide the shape of these calls.
impl Patterns for CudaEngine {
    fn filter<T: Real>(&mut self, a: Csr<T>, down: Span<i32>, keep: Keep) -> Result<OwnedCsr> {
        let (nnz, rows, across) = (a.pattern.nnz(), a.pattern.rows, a.pattern.column_indices);
        let (buffer, blocks) = (Buffer::of::<i32>(&self.queue, nnz + 1)?, self.gpu.blocks_for(nnz));
        let marks = buffer.out::<i32>();
        // SAFETY: see above. The result has room for the entries that were marked.
        unsafe {
            match keep {
                Keep::Columns(low, high) | Keep::Band(low, high) => launch!(
                    self, kernel!(PATTERNS, "mark_band"), blocks;
                    down, across, nnz, i32::from(matches!(keep, Keep::Band(..))), low, high, marks),
                Keep::Nonzero => launch!(self, kernel!(PATTERNS, "mark_nonzero", T), blocks; a.values, nnz, marks),
                Keep::Shared(b, is_wanted) => launch!(self, kernel!(PATTERNS, "mark_shared"), blocks;
                    down, across, nnz, b.row_pointers, b.column_indices, i32::from(is_wanted), marks),
            }?;
            let kept = self.scan(marks)?;
            let result = keep.result(&self.queue, a, kept)?;
            let Csr { pattern, values } = result.out::<T>();
            launch!(self, kernel!(PATTERNS, "keep_marked", T), self.gpu.blocks_for(nnz.max(rows));
                a.pattern.row_pointers, across, a.values, rows, nnz, marks, keep.first_column(),
                pattern.row_pointers, pattern.column_indices, values)?;
            Ok(result)
        }
    }

    fn look_up<T: Real>(&mut self, places: Places, a: Csr<T>, values: Out<T>) -> Result<()> {
        // SAFETY: see above.
        unsafe {
            launch!(self, kernel!(PATTERNS, "look_up", T), self.gpu.blocks_for(values.len());
                places.down, places.across, values.len(),
                a.pattern.row_pointers, a.pattern.column_indices, a.values, values)
        }
    }

    fn sample_dense<T: Real>(&mut self, places: Places, a: Grid<T>, b: Grid<T>, values: Out<T>) -> Result<()> {
        let row_bytes = a.columns * size_of::<T>();
        let (kernel, packs) = match (a.cells.address() | b.cells.address() | row_bytes).is_multiple_of(PACK_BYTES) {
            true => (kernel!(PATTERNS, "sample_packed", T), row_bytes / PACK_BYTES),
            false => (kernel!(PATTERNS, "sample_dense", T), a.columns),
        };
        let bits = packs.div_ceil(2).next_power_of_two().min(WARP_THREADS).ilog2() as usize;
        // SAFETY: see above. The two matrices have a row for each row and each column of the pattern.
        unsafe {
            launch!(self, kernel, (values.len() << bits).div_ceil(BLOCK_THREADS);
                places.down, places.across, values.len(), a.cells, b.cells, packs, bits, values)
        }
    }

    fn sample_sparse<T: Real>(&mut self, places: Places, a: Csr<T>, b: Csr<T>, values: Out<T>) -> Result<()> {
        // SAFETY: as for dense ones.
        unsafe {
            launch!(self, kernel!(PATTERNS, "sample_sparse", T), values.len().div_ceil(BLOCK_ENTRIES);
                places.down, places.across, values.len(), a.pattern.row_pointers, a.pattern.column_indices, a.values,
                b.pattern.row_pointers, b.pattern.column_indices, b.values, values)
        }
    }

    fn extremes<T: Real>(
        &mut self, lines: Span<i32>, values: Span<T>, length: usize, sign: f64, result: Out<T>,
    ) -> Result<()> {
        let buffer = Buffer::of::<[u64; 2]>(&self.queue, result.len())?;
        let found = buffer.out::<[u64; 2]>();
        self.queue.fill(found, 0)?;
        // SAFETY: lines within the result, for each of which there is a finding.
        unsafe {
            launch!(self, kernel!(PATTERNS, "find_extremes", T), self.gpu.blocks_for(values.len());
                lines, values, values.len(), sign, found)?;
            launch!(self, kernel!(PATTERNS, "finish_extremes", T), self.gpu.blocks_for(result.len());
                found, result.len(), length, sign, result)
        }
    }

    fn solve_sparse<T: Real>(&mut self, a: &mut SparseTriangle, b: Grid<T>, x: Out<T>) -> Result<()> {
        self.planned_solve(a, b, x)
    }
}
