//! New patterns. Each is counted in parts, the counts are scanned, and the parts are filled.

use super::kernel::{BLOCK_THREADS, Module, WARP_THREADS, inverse, kernel, launch, module};
use super::symbol::call;
use super::{CudaEngine, int};
use crate::backend::matrices::{Assembly, Grid, Triples};
use crate::backend::{Buffer, Csr, OwnedCsr, Span};
use crate::error::Result;
use crate::real::Real;

static ASSEMBLE: Module = module!("assemble");
static MERGE: Module = module!("merge");

/// Comparing all pairs of this many takes less than cuSPARSE's sort, which costs a millisecond or two at any size.
const FEW_TRIPLES: usize = 1 << 15;
/// As in assemble.cu.
const RUN_CELLS: usize = 1024;
/// The distance between two cuts in merge.cu.
const CUT_STEPS: usize = 11 * BLOCK_THREADS - 1;

#[rustfmt::skip] // One argument a line would hide the shape of these calls.
impl CudaEngine {
    /// Writes the indices stably sorted by row and then by column, and where each triple came from.
    fn sort_triples<T: Real>(&mut self, triples: Triples<T>, [down, across, order]: [Span<i32>; 3]) -> Result<()> {
        let (m, n, count, mut bytes) = (int(triples.rows)?, int(triples.columns)?, int(order.len())?, 0);
        if order.len() <= FEW_TRIPLES {
            // SAFETY: checked spans of one length, and the ranks are a permutation.
            return unsafe {
                launch!(self, kernel!(ASSEMBLE, "sort_by_rank"), order.len().div_ceil(BLOCK_THREADS / WARP_THREADS);
                    triples.row_indices, triples.column_indices, count, down, across, order)
            };
        }
        self.queue.copy(triples.row_indices, down)?;
        self.queue.copy(triples.column_indices, across)?;
        self.count_up(order)?;
        let (handle, down, across) = (self.sparse()?, down.pointer(), across.pointer());
        // SAFETY: indices that were found to be in range, and the workspace that cuSPARSE asks for.
        unsafe {
            call!(cusparse::cusparseXcoosort_bufferSizeExt(handle, m, n, count, down, across, &mut bytes))?;
            let workspace = self.workspace(bytes)?;
            call!(cusparse::cusparseXcoosortByRow(
                handle, m, n, count, down, across, order.pointer(), workspace.span::<u8>().pointer(),
            ))
        }
    }
}

#[rustfmt::skip] // One argument a line would hide the shape of these calls.
impl Assembly for CudaEngine {
    fn count_up(&mut self, target: Span<i32>) -> Result<()> {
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
        // Each array is aligned as an allocation is, for cuSPARSE.
        let stride = (count + 1).next_multiple_of(64);
        let buffer = Buffer::of::<i32>(&self.queue, 4 * stride)?;
        let [down, across, order] = [0, 1, 2].map(|array| buffer.span::<i32>().part(array * stride, count));
        let marks = buffer.span::<i32>().part(3 * stride, count + 1);
        self.sort_triples(triples, [down, across, order])?;
        // SAFETY: sorted triples, a mark for each, and a result with room for those that were marked.
        unsafe {
            launch!(self, kernel!(ASSEMBLE, "mark_places"), self.gpu.blocks_for(count); down, across, count, marks)?;
            let nnz = self.scan(marks)?;
            let result = OwnedCsr::new::<T>(&self.queue, rows, columns, nnz)?;
            let Csr { pattern, values: sums } = result.view::<T>();
            launch!(self, kernel!(ASSEMBLE, "join_triples", T), self.gpu.blocks_for(count.max(rows + 1));
                down, across, order, values, count, marks, rows,
                pattern.row_pointers, pattern.column_indices, sums)?;
            Ok(result)
        }
    }

    fn compress_grid<T: Real>(&mut self, a: Grid<T>) -> Result<OwnedCsr> {
        let runs = a.cells.len().div_ceil(RUN_CELLS);
        let (buffer, blocks) = (Buffer::of::<i32>(&self.queue, runs + 1)?, runs.div_ceil(BLOCK_THREADS / WARP_THREADS));
        let counts = buffer.span::<i32>();
        // SAFETY: a checked view, a count for each run, and a result with room for what was counted.
        unsafe {
            launch!(self, kernel!(ASSEMBLE, "count_runs", T), blocks; a.cells, a.cells.len(), counts)?;
            let nnz = self.scan(counts)?;
            let result = OwnedCsr::new::<T>(&self.queue, a.rows, a.columns, nnz)?;
            let Csr { pattern, values } = result.view::<T>();
            launch!(self, kernel!(ASSEMBLE, "write_runs", T), blocks;
                a.cells, a.cells.len(), a.columns, inverse(a.columns), counts,
                pattern.row_pointers, pattern.column_indices, values)?;
            Ok(result)
        }
    }

    fn merge<T: Real>(&mut self, a: Csr<T>, b: Csr<T>, factors: Option<(T, T)>) -> Result<OwnedCsr> {
        let (left, right, rows, columns) = (a.pattern, b.pattern, a.pattern.rows, a.pattern.columns);
        let tiles = (left.nnz() + right.nnz() + rows).div_ceil(CUT_STEPS);
        let buffer = Buffer::of::<i32>(&self.queue, 4 * (tiles + 1))?;
        let counts = buffer.span::<i32>().part(0, tiles + 1);
        let cuts = buffer.span::<i32>().part(tiles + 1, 3 * (tiles + 1));
        macro_rules! walk {
            ($kernel:expr, $blocks:expr; $($argument:expr),+) => {
                launch!(self, $kernel, $blocks;
                    left.row_pointers, left.column_indices, right.row_pointers, right.column_indices, $($argument),+)
            };
        }
        // SAFETY: canonical patterns of one shape, a count and a cut for each tile and one more, and a result with
        // room for what was counted.
        unsafe {
            walk!(kernel!(MERGE, "cut_path"), self.gpu.blocks_for(tiles + 1); rows, tiles, cuts)?;
            walk!(kernel!(MERGE, "count_union"), tiles; cuts, counts)?;
            let nnz = self.scan(counts)?;
            let Some((alpha, beta)) = factors else {
                let result = OwnedCsr::new::<()>(&self.queue, rows, columns, nnz)?;
                let (starts, indices) = (result.row_pointers.span::<i32>(), result.column_indices.span::<i32>());
                return walk!(kernel!(MERGE, "fill_union"), tiles; cuts, counts, starts, indices).map(|()| result);
            };
            let result = OwnedCsr::new::<T>(&self.queue, rows, columns, nnz)?;
            let Csr { pattern, values } = result.view::<T>();
            walk!(kernel!(MERGE, "fill_sum", T), tiles;
                cuts, counts, pattern.row_pointers, pattern.column_indices,
                alpha.widen(), a.values, beta.widen(), b.values, values)?;
            Ok(result)
        }
    }
}
