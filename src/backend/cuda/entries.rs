//! Work on each stored entry, shared out by entries and not by rows.

use super::CudaEngine;
use super::kernel::{BLOCK_THREADS, Kernel, PACK_BYTES, TILE_PACKS, kernel, launch, tiles_of};
use super::module::{Module, module};
use crate::backend::matrices::Entries;
use crate::backend::{Buffer, Csr, Dense, Out, Pattern, Span, Vector};
use crate::error::Result;
use crate::options::Direction;
use crate::real::Real;

static ENTRIES: Module = module!("entries");

/// Launches a kernel that finds the rows of its entries, which it takes in packs of `$cells`.
macro_rules! launch_on_entries {
    ($engine:ident, $kernel:expr, $pattern:expr, $cells:expr; $($argument:expr),+) => {{
        let (pattern, tile_cells) = ($pattern, $cells * TILE_PACKS);
        let marks = $engine.mark_tiles(pattern, tile_cells)?;
        launch!($engine, $kernel, pattern.nnz().div_ceil(tile_cells);
            pattern.row_pointers, pattern.rows, marks.span::<u32>(), pattern.nnz(), $($argument),+)
    }};
}

#[rustfmt::skip] // One argument a line would hide the shape of these calls.
impl CudaEngine {
    /// The row in which each tile starts, or nothing if a block can read all the row pointers at once.
    fn mark_tiles(&mut self, pattern: Pattern, tile_cells: usize) -> Result<Buffer> {
        if pattern.rows <= BLOCK_THREADS {
            return Buffer::new(&self.queue, 0);
        }
        let tiles = pattern.nnz().div_ceil(tile_cells);
        let marks = Buffer::of::<u32>(&self.queue, tiles + 1)?;
        // SAFETY: valid row pointers, and a mark for each tile and one more.
        unsafe {
            launch!(self, kernel!(ENTRIES, "mark_tiles"), self.gpu.blocks_for(tiles + 1);
                pattern.row_pointers, pattern.rows, pattern.nnz(), tile_cells, tiles, marks.out::<u32>())
        }?;
        Ok(marks)
    }

    /// cuSPARSE adds each term by itself, which takes 10 million turns for a column of as many entries.
    pub(super) fn transposed_spmv<T: Real>(
        &mut self, alpha: T, a: Csr<T>, x: Span<T>, beta: T, y: Out<T>,
    ) -> Result<()> {
        let (pattern, marks) = (a.pattern, self.mark_tiles(a.pattern, TILE_PACKS)?);
        if !beta.is_one() {
            self.scale(beta, Vector::contiguous(y).cells(), None)?;
        }
        // SAFETY: a valid pattern with its values and marks, and vectors of its two sizes.
        unsafe {
            launch!(self, kernel!(ENTRIES, "add_transposed", T), pattern.nnz().div_ceil(TILE_PACKS);
                pattern.row_pointers, pattern.rows, marks.span::<u32>(), pattern.nnz(), pattern.column_indices,
                a.values, alpha.widen(), x, y)
        }
    }

    fn visit_cells<T: Real>(&mut self, kernel: &Kernel, a: Csr<T>, dense: Span<T>, factor: T) -> Result<()> {
        // SAFETY: a valid pattern with its values, and a dense matrix of its shape.
        unsafe {
            launch_on_entries!(self, kernel, a.pattern, 1;
                a.pattern.column_indices, a.pattern.columns, a.values, dense, factor.widen())
        }
    }
}

#[rustfmt::skip] // One argument a line would hide the shape of these calls.
impl Entries for CudaEngine {
    fn scale_entries<T: Real>(&mut self, per: Direction, a: Csr<T>, factors: Span<T>, target: Out<T>) -> Result<()> {
        // SAFETY: a valid pattern, a factor for each row or column, and a target for each entry.
        unsafe {
            match per {
                Direction::Row => launch_on_entries!(
                    self, kernel!(ENTRIES, "scale_rows", T), a.pattern, PACK_BYTES / size_of::<T>();
                    a.values, factors, target
                ),
                Direction::Column => launch!(
                    self, kernel!(ENTRIES, "scale_columns", T), tiles_of(target);
                    a.pattern.column_indices, target.len(), a.values, factors, target
                ),
            }
        }
    }

    fn scatter<T: Real>(&mut self, factor: Option<T>, a: Csr<T>, dense: Out<T>) -> Result<()> {
        match factor {
            Some(factor) => self.visit_cells(kernel!(ENTRIES, "scatter_add", T), a, *dense, factor),
            None => self.visit_cells(kernel!(ENTRIES, "scatter", T), a, *dense, T::one()),
        }
    }

    fn gather<T: Real>(&mut self, dense: Span<T>, pattern: Pattern, target: Out<T>) -> Result<()> {
        self.visit_cells(kernel!(ENTRIES, "gather", T), Csr { pattern, values: *target }, dense, T::one())
    }

    fn expand_rows(&mut self, pattern: Pattern, row_indices: Out<i32>) -> Result<()> {
        // SAFETY: valid row pointers, and a target for each entry.
        unsafe { launch_on_entries!(self, kernel!(ENTRIES, "expand_rows"), pattern, 1; row_indices) }
    }
}
