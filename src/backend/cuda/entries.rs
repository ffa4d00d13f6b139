//! Work on each stored entry, shared out by entries and not by rows.

use super::CudaEngine;
use super::kernel::{Kernel, Module, TILE_PACKS, kernel, launch, module, tiles_of};
use crate::backend::matrices::Entries;
use crate::backend::{Csr, Pattern, Span};
use crate::error::Result;
use crate::options::Direction;
use crate::real::Real;

static ENTRIES: Module = module!("entries");

#[rustfmt::skip] // One argument a line would hide the shape of these calls.
impl CudaEngine {
    fn visit_cells<T: Real>(&mut self, kernel: &Kernel, a: Csr<T>, dense: Span<T>, factor: T) -> Result<()> {
        let (Pattern { rows, columns, row_pointers, column_indices, .. }, nnz) = (a.pattern, a.pattern.nnz());
        // SAFETY: a valid pattern with its values, and a dense matrix of its shape.
        unsafe {
            launch!(self, kernel, nnz.div_ceil(TILE_PACKS);
                row_pointers, column_indices, rows, columns, nnz, a.values, dense, factor.widen())
        }
    }
}

#[rustfmt::skip] // One argument a line would hide the shape of these calls.
impl Entries for CudaEngine {
    fn scale_entries<T: Real>(&mut self, per: Direction, a: Csr<T>, factors: Span<T>, target: Span<T>) -> Result<()> {
        let (kernel, indices) = match per {
            Direction::Row => (kernel!(ENTRIES, "scale_rows", T), a.pattern.row_pointers),
            Direction::Column => (kernel!(ENTRIES, "scale_columns", T), a.pattern.column_indices),
        };
        // SAFETY: a valid pattern, a factor for each row or column, and a target for each entry.
        unsafe {
            launch!(self, kernel, tiles_of(target); indices, a.pattern.rows, a.values, factors, target, target.len())
        }
    }

    fn scatter<T: Real>(&mut self, factor: Option<T>, a: Csr<T>, dense: Span<T>) -> Result<()> {
        match factor {
            Some(factor) => self.visit_cells(kernel!(ENTRIES, "scatter_add", T), a, dense, factor),
            None => self.visit_cells(kernel!(ENTRIES, "scatter", T), a, dense, T::one()),
        }
    }

    fn gather<T: Real>(&mut self, dense: Span<T>, target: Csr<T>) -> Result<()> {
        self.visit_cells(kernel!(ENTRIES, "gather", T), target, dense, T::one())
    }

    fn expand_rows(&mut self, pattern: Pattern, row_indices: Span<i32>) -> Result<()> {
        // SAFETY: valid row pointers, and a target for each entry.
        unsafe {
            launch!(self, kernel!(ENTRIES, "expand_rows"), pattern.nnz().div_ceil(TILE_PACKS);
                pattern.row_pointers, pattern.rows, pattern.nnz(), row_indices)
        }
    }
}
