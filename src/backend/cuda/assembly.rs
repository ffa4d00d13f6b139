//! New patterns. Each is counted in parts, the counts are scanned, and the parts are filled.

use super::CudaEngine;
use super::kernel::{BLOCK_THREADS, WARP_THREADS, inverse, kernel, launch};
use super::module::{Module, module};
use crate::backend::matrices::{Assembly, Grid, Triples};
use crate::backend::{Buffer, Csr, Out, OwnedCsr, Pattern};
use crate::error::Result;
use crate::real::Real;

static ASSEMBLE: Module = module!("assemble");
static MERGE: Module = module!("merge");

/// Comparing all pairs of this many takes less than the launches of a radix sort.
const FEW_TRIPLES: usize = 1 << 13;
/// As in assemble.cu.
const CHUNK_TRIPLES: usize = 1024;
const RUN_CELLS: usize = 1024;
/// The distance between two cuts in merge.cu.
const CUT_STEPS: usize = 11 * BLOCK_THREADS - 1;

/// The merge of two patterns, cut into tiles.
struct Tiles {
    count: usize,
    nnz: usize,
    memory: Buffer,
}

impl Tiles {
    /// How many of the union's entries come before each tile.
    fn offsets(&self) -> Out<'_, i32> {
        self.memory.out().part(0, self.count + 1)
    }

    fn cuts(&self) -> Out<'_, i32> {
        self.memory.out().part(self.count + 1, 3 * (self.count + 1))
    }
}

/// Launches a kernel of merge.cu, whose first arguments are the two patterns.
macro_rules! walk {
    ($engine:expr, $kernel:expr, $blocks:expr, $a:expr, $b:expr; $($argument:expr),+) => {
        launch!($engine, $kernel, $blocks;
            $a.row_pointers, $a.column_indices, $b.row_pointers, $b.column_indices, $($argument),+)
    };
}

#[rustfmt::skip] // One argument a line would hide the shape of these calls.
impl CudaEngine {
    fn cut_union(&mut self, a: Pattern, b: Pattern) -> Result<Tiles> {
        let count = (a.nnz() + b.nnz() + a.rows).div_ceil(CUT_STEPS);
        let tiles = Tiles { count, nnz: 0, memory: Buffer::of::<i32>(&self.queue, 4 * (count + 1))? };
        let (cuts, offsets) = (tiles.cuts(), tiles.offsets());
        // SAFETY: canonical patterns of one shape, and an offset and a cut for each tile and one more.
        unsafe {
            walk!(self, kernel!(MERGE, "cut_path"), self.gpu.blocks_for(count + 1), a, b; a.rows, count, cuts)?;
            walk!(self, kernel!(MERGE, "count_union"), count, a, b; cuts, offsets)?;
        }
        Ok(Tiles { nnz: self.scan(offsets)?, ..tiles })
    }

    /// Writes the indices stably sorted by row and then by column, and where each triple came from.
    fn sort_triples<T: Real>(&mut self, triples: Triples<T>, [down, across, order]: [Out<i32>; 3]) -> Result<()> {
        let (count, blocks) = (order.len(), self.gpu.blocks_for(order.len()));
        if count <= FEW_TRIPLES {
            // SAFETY: checked spans of one length, and the ranks are a permutation.
            return unsafe {
                launch!(self, kernel!(ASSEMBLE, "sort_by_rank"), count.div_ceil(BLOCK_THREADS / WARP_THREADS);
                    triples.row_indices, triples.column_indices, count, down, across, order)
            };
        }
        let bits = |len: usize| len.next_power_of_two().ilog2() as usize;
        let (row_bits, column_bits) = (bits(triples.rows), bits(triples.columns));
        let keys = Buffer::of::<u64>(&self.queue, count)?;
        // SAFETY: arrays of one length.
        unsafe {
            launch!(self, kernel!(ASSEMBLE, "join_keys"), blocks;
                triples.row_indices, triples.column_indices, count, column_bits, keys.out::<u64>())?;
            let (keys, places) = self.radix_sort::<u64>(keys, count, row_bits + column_bits)?;
            launch!(self, kernel!(ASSEMBLE, "split_keys"), blocks;
                keys.span::<u64>(), count, column_bits, down, across)?;
            self.queue.copy(places.span(), order)
        }
    }
}

#[rustfmt::skip] // One argument a line would hide the shape of these calls.
impl Assembly for CudaEngine {
    fn count_up(&mut self, target: Out<i32>) -> Result<()> {
        // SAFETY: a checked span.
        unsafe { launch!(self, kernel!(ASSEMBLE, "count_up"), self.gpu.blocks_for(target.len()); target, target.len()) }
    }

    fn find_outside<T: Real>(&mut self, triples: Triples<T>) -> Result<Option<usize>> {
        let count = triples.values.len();
        // SAFETY: checked spans of one length, whose contents are only compared.
        let [from_end] = self.tally(|finding| unsafe {
            launch!(self, kernel!(ASSEMBLE, "find_outside"), self.gpu.blocks_for(count);
                triples.row_indices, triples.column_indices, count, triples.rows, triples.columns, finding)
        })?;
        Ok((from_end > 0).then(|| count - from_end))
    }

    fn assemble<T: Real>(&mut self, triples: Triples<T>) -> Result<OwnedCsr> {
        let (Triples { rows, columns, values, .. }, count) = (triples, triples.values.len());
        let buffer = Buffer::of::<i32>(&self.queue, 4 * count + 1)?;
        let [down, across, order] = [0, 1, 2].map(|array| buffer.out::<i32>().part(array * count, count));
        let marks = buffer.out::<i32>().part(3 * count, count + 1);
        self.sort_triples(triples, [down, across, order])?;
        // SAFETY: sorted triples, a mark for each, and a result with room for those that were marked.
        unsafe {
            launch!(self, kernel!(ASSEMBLE, "mark_places"), self.gpu.blocks_for(count); down, across, count, marks)?;
            let nnz = self.scan(marks)?;
            let result = OwnedCsr::new::<T>(&self.queue, rows, columns, nnz)?;
            let Csr { pattern, values: sums } = result.out::<T>();
            let chunks = if count - nnz >= CHUNK_TRIPLES { count / CHUNK_TRIPLES } else { 0 };
            let chunk_sums = Buffer::of::<T>(&self.queue, chunks)?;
            if chunks > 0 {
                launch!(self, kernel!(ASSEMBLE, "sum_chunks", T), self.gpu.blocks_for(chunks * WARP_THREADS);
                    order, values, chunks, marks, chunk_sums.out::<T>())?;
            }
            launch!(self, kernel!(ASSEMBLE, "join_triples", T), self.gpu.blocks_for(count.max(rows + 1));
                down, across, order, values, count, marks, chunk_sums.span::<T>(), rows,
                pattern.row_pointers, pattern.column_indices, sums)?;
            Ok(result)
        }
    }

    fn compress_grid<T: Real>(&mut self, a: Grid<T>) -> Result<OwnedCsr> {
        let runs = a.cells.len().div_ceil(RUN_CELLS);
        let (buffer, blocks) = (Buffer::of::<i32>(&self.queue, runs + 1)?, runs.div_ceil(BLOCK_THREADS / WARP_THREADS));
        let counts = buffer.out::<i32>();
        // SAFETY: a checked view, a count for each run, and a result with room for what was counted.
        unsafe {
            launch!(self, kernel!(ASSEMBLE, "count_runs", T), blocks; a.cells, a.cells.len(), counts)?;
            let nnz = self.scan(counts)?;
            let result = OwnedCsr::new::<T>(&self.queue, a.rows, a.columns, nnz)?;
            let Csr { pattern, values } = result.out::<T>();
            launch!(self, kernel!(ASSEMBLE, "write_runs", T), blocks;
                a.cells, a.cells.len(), a.columns, inverse(a.columns), counts,
                pattern.row_pointers, pattern.column_indices, values)?;
            Ok(result)
        }
    }

    fn count_union(&mut self, a: Pattern, b: Pattern) -> Result<(Buffer, usize)> {
        let (tiles, starts) = (self.cut_union(a, b)?, Buffer::of::<i32>(&self.queue, a.rows + 1)?);
        // SAFETY: the tiles of these patterns, and a place for each row pointer. No offset serves as an index.
        unsafe {
            walk!(self, kernel!(MERGE, "fill_starts"), tiles.count, a, b;
                tiles.cuts(), tiles.offsets(), starts.out::<i32>())?;
        }
        Ok((starts, tiles.nnz))
    }

    fn merge<T: Real>(&mut self, a: Csr<T>, b: Csr<T>, factors: Option<(T, T)>) -> Result<OwnedCsr> {
        let (left, right, rows, columns) = (a.pattern, b.pattern, a.pattern.rows, a.pattern.columns);
        let tiles = self.cut_union(left, right)?;
        // SAFETY: the tiles of these patterns, and a result with room for what was counted.
        unsafe {
            let Some((alpha, beta)) = factors else {
                let result = OwnedCsr::new::<()>(&self.queue, rows, columns, tiles.nnz)?;
                let (starts, indices) = (result.row_pointers.out::<i32>(), result.column_indices.out::<i32>());
                walk!(self, kernel!(MERGE, "fill_union"), tiles.count, left, right;
                    tiles.cuts(), tiles.offsets(), starts, indices)?;
                return Ok(result);
            };
            let result = OwnedCsr::new::<T>(&self.queue, rows, columns, tiles.nnz)?;
            let Csr { pattern, values } = result.out::<T>();
            walk!(self, kernel!(MERGE, "fill_sum", T), tiles.count, left, right;
                tiles.cuts(), tiles.offsets(), pattern.row_pointers, pattern.column_indices,
                alpha.widen(), a.values, beta.widen(), b.values, values)?;
            Ok(result)
        }
    }
}
