//! Parts of dense matrices, by our own kernels. Each `unsafe` block relies on checked views and indices in range.

use super::kernel::{BLOCK_THREADS, TILE_PACKS, inverse, kernel, launch, tiles_of};
use super::module::{Module, module};
use super::{CudaEngine, int};
use crate::backend::arranging::{Indexing, Picked, Steps};
use crate::backend::matrices::GridOut;
use crate::backend::{Buffer, Out, Span, Write};
use crate::error::Result;
use crate::real::Real;
use std::ops::RangeInclusive;

static INDEXING: Module = module!("indexing");

/// As in indexing.cu.
const RUN_ROWS: usize = 8;
const SHARED_CELLS: usize = 4096;

#[rustfmt::skip] // One argument a line would hide the shape of these calls.
impl Indexing for CudaEngine {
    fn move_rows<T: Real>(&mut self, source: Picked<T>, target: Picked<T, Write>, shape: (usize, usize)) -> Result<()> {
        let ((rows, width), to) = (shape, target.indices);
        let [from_pitch, to_pitch, width] = [source.pitch, target.pitch, width].map(|cells| cells * size_of::<T>());
        let all = source.cells.address() | from_pitch | target.cells.address() | to_pitch | width;
        let (word, kernel) = match all.trailing_zeros() {
            4.. => (16, kernel!(INDEXING, "move_rows_16")),
            3 => (8, kernel!(INDEXING, "move_rows_8")),
            _ => (4, kernel!(INDEXING, "move_rows_4")),
        };
        let buffer = Buffer::of::<i32>(&self.queue, if to.len() > 1 { target.cells.len() / target.pitch } else { 0 })?;
        let (last, words) = (buffer.out::<i32>(), rows * (width / word));
        // SAFETY: see above. The word divides every address, and `last` has a cell for each row of the target.
        unsafe {
            if !last.is_empty() {
                self.queue.fill(last, 0)?;
                launch!(self, kernel!(INDEXING, "find_last"), self.gpu.blocks_for(rows); to, rows, last)?;
            }
            launch!(self, kernel, words.div_ceil(TILE_PACKS);
                source.cells, from_pitch / word, source.indices, target.cells, to_pitch / word, to, last,
                words, width / word, inverse(width / word))
        }
    }

    fn take_cells<T: Real>(
        &mut self, source: Span<T>, steps: Steps, indices: Span<i32>, target: GridOut<T>,
    ) -> Result<()> {
        let (Steps { down, across, along, index_pitch }, count) = (steps, target.cells.len());
        // SAFETY: see above.
        unsafe {
            launch!(self, kernel!(INDEXING, "take_cells", T), count.div_ceil(TILE_PACKS);
                source, down, across, along, indices, index_pitch,
                target.cells, count, target.columns, inverse(target.columns))
        }
    }

    fn add_rows<T: Real>(&mut self, source: Span<T>, indices: Span<i32>, target: GridOut<T>) -> Result<()> {
        let (rows, width, cells) = (indices.len(), target.columns, target.cells.len());
        let runs = rows.div_ceil(RUN_ROWS) * width;
        let few_blocks = runs.div_ceil(BLOCK_THREADS).min(4 * self.gpu.multiprocessors);
        // SAFETY: see above.
        unsafe {
            // Additions to one cell take turns, so a block that has many for each cell sums them first.
            if cells <= SHARED_CELLS && rows * width >= 4 * cells * few_blocks {
                launch!(self, kernel!(INDEXING, "add_to_few_rows", T), few_blocks;
                    source, indices, rows, width, inverse(width), target.cells, cells)
            } else {
                launch!(self, kernel!(INDEXING, "add_rows", T), self.gpu.blocks_for(runs);
                    source, indices, rows, width, inverse(width), target.cells)
            }
        }
    }

    fn keep_band<T: Real>(&mut self, source: Span<T>, band: RangeInclusive<i32>, target: GridOut<T>) -> Result<()> {
        // SAFETY: see above.
        unsafe {
            launch!(self, kernel!(INDEXING, "keep_band", T), tiles_of(source);
                source, target.cells, source.len(), target.columns, inverse(target.columns), *band.start(), *band.end())
        }
    }

    fn to_indices<T: Real>(&mut self, source: Span<T>, bound: usize, target: Out<i32>) -> Result<Option<usize>> {
        let (count, bound) = (source.len(), int(bound)?);
        // SAFETY: see above.
        let [from_end] = self.tally(|finding| unsafe {
            launch!(self, kernel!(INDEXING, "to_indices", T), self.gpu.blocks_for(count);
                source, count, bound, target, finding)
        })?;
        Ok((from_end > 0).then(|| count - from_end))
    }

    fn widen_indices<T: Real>(&mut self, source: Span<i32>, target: Out<T>) -> Result<()> {
        let blocks = self.gpu.blocks_for(source.len());
        // SAFETY: see above.
        unsafe { launch!(self, kernel!(INDEXING, "from_indices", T), blocks; source, source.len(), target) }
    }
}
