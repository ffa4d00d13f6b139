//! Statistics of rows and columns, and the fused chain of two products. Here their work is shared out.

use super::CudaEngine;
use super::kernel::{BLOCK_THREADS, PACK_BYTES, TILE_PACKS, WARP_THREADS, kernel, launch};
use super::module::{Module, module};
use crate::backend::matrices::{Chain, Goal, Grid, Reduction};
use crate::backend::{Buffer, Csr, Out};
use crate::error::Result;
use crate::options::{Direction, Statistic};
use crate::real::Real;

static STATISTICS: Module = module!("statistics");
static CHAIN: Module = module!("chain");

/// Lines are cut into segments until each multiprocessor has this many blocks to run. A block of columns leaves a part
/// for each of them, so there are fewer of those.
const ROW_BLOCKS: usize = 64;
const COLUMN_BLOCKS: usize = 16;
/// No segment leaves a thread fewer packs than this, so that a small matrix takes one launch.
const FEWEST_PACKS: usize = 32;
/// A sparse row that may be this long is worth a launch that sums its stretches, which are as in statistics.cu.
const LONG_SPARSE_ROW: usize = 1 << 17;
const STRETCH: usize = 2048;
/// What a thread of the chain holds of a row, and how many of its blocks fit a multiprocessor.
const CHAIN_THREAD_BYTES: usize = 128;
const CHAIN_BLOCKS: usize = 2;

/// The size of a group of threads, as a power of two, that shares `items` at `each` to a thread.
fn lane_bits(items: usize, each: usize, most_lanes: usize) -> usize {
    items.div_ceil(each).next_power_of_two().min(most_lanes).ilog2() as usize
}

/// As `lane_bits`, for a sum: a group is at most a warp, unless there are two rounds of work for a whole block.
fn summing_bits(items: usize, each: usize) -> usize {
    lane_bits(items, each, if items >= 2 * each * BLOCK_THREADS { BLOCK_THREADS } else { WARP_THREADS })
}

/// The cells in one access: a whole pack if every row starts on one.
fn access_cells<T: Copy>(a: Grid<T>) -> usize {
    let is_packed = (a.cells.address() | (a.columns * size_of::<T>())).is_multiple_of(PACK_BYTES);
    if is_packed { PACK_BYTES / size_of::<T>() } else { 1 }
}

impl CudaEngine {
    /// Cuts a line of `length`, which `workers` threads walk side by side, when uncut lines occupy `threads`.
    /// Returns the length of a segment, and their number.
    fn segments(&self, length: usize, workers: usize, threads: usize, blocks: usize) -> (usize, usize) {
        let wanted = (self.gpu.multiprocessors * blocks * BLOCK_THREADS).div_ceil(threads);
        let span = length.div_ceil(wanted).max(workers * FEWEST_PACKS).next_multiple_of(workers * 8);
        (span, length.div_ceil(span))
    }
}

#[rustfmt::skip] // One argument a line would hide the shape of these calls.
impl Reduction for CudaEngine {
    fn dense_statistic<T: Real>(&mut self, goal: Goal, a: Grid<T>, result: Out<T>) -> Result<()> {
        let (cells, statistic, lines) = (access_cells(a), goal.statistic as i32, result.len());
        let packs = a.columns / cells;
        let (kernel, shape, (span, segments), blocks) = if goal.per == Direction::Row {
            let bits = summing_bits(packs, if cells > 1 { 4 } else { 8 });
            let cut = self.segments(packs, 1 << bits, a.rows << bits, ROW_BLOCKS);
            let kernel = if cells > 1 { kernel!(STATISTICS, "packed_rows", T) } else { kernel!(STATISTICS, "rows", T) };
            (kernel, bits, cut, ((a.rows * cut.1) << bits).div_ceil(BLOCK_THREADS))
        } else {
            // A strip is as narrow as a warp where there are rows enough to keep the rest of the block busy.
            let levels = a.rows.div_ceil(FEWEST_PACKS).next_power_of_two().min(BLOCK_THREADS / WARP_THREADS);
            let strips = packs.div_ceil(BLOCK_THREADS / levels);
            let width = packs.min(BLOCK_THREADS / levels);
            let cut = self.segments(a.rows, BLOCK_THREADS / width, strips * BLOCK_THREADS, COLUMN_BLOCKS);
            let kernel =
                if cells > 1 { kernel!(STATISTICS, "packed_columns", T) } else { kernel!(STATISTICS, "columns", T) };
            (kernel, width, cut, strips * cut.1)
        };
        let buffer = Buffer::of::<[f64; 2]>(&self.queue, if segments > 1 { lines * segments } else { 0 })?;
        let parts = buffer.out::<[f64; 2]>();
        // SAFETY: checked views, with one result for each line, and a part for each of its segments.
        unsafe {
            launch!(self, kernel, blocks;
                a.cells, a.rows, a.columns, shape, span, statistic, goal.epsilon, result, parts, segments)?;
            if segments == 1 {
                return Ok(());
            }
            let bits = summing_bits(segments, 2);
            launch!(self, kernel!(STATISTICS, "join_segments", T), (lines << bits).div_ceil(BLOCK_THREADS);
                parts, lines, segments, bits, a.cells.len() / lines, statistic, goal.epsilon, result)
        }
    }

    fn sparse_statistic<T: Real>(&mut self, goal: Goal, a: Csr<T>, result: Out<T>) -> Result<()> {
        let (Csr { pattern, values }, statistic) = (a, goal.statistic as i32);
        let (rows, columns, nnz) = (pattern.rows, pattern.columns, pattern.nnz());
        if goal.per == Direction::Row {
            let bits = lane_bits(nnz / rows, 8, WARP_THREADS);
            let stretches = if nnz.min(columns) >= LONG_SPARSE_ROW { nnz / STRETCH } else { 0 };
            let parts = Buffer::of::<[f64; 2]>(&self.queue, stretches)?;
            // SAFETY: a valid pattern, one result for each row, and a part for each stretch or for none.
            return unsafe {
                if stretches > 0 {
                    let blocks = self.gpu.blocks_for(stretches * WARP_THREADS);
                    launch!(self, kernel!(STATISTICS, "sum_stretches", T), blocks;
                        pattern.row_pointers, values, rows, stretches, statistic, parts.out::<[f64; 2]>())?;
                }
                launch!(self, kernel!(STATISTICS, "sparse_rows", T), (rows << bits).div_ceil(BLOCK_THREADS);
                    pattern.row_pointers, values, rows, columns, bits, statistic, goal.epsilon,
                    parts.span::<[f64; 2]>(), result)
            };
        }
        let (arrays, passes) = if goal.statistic == Statistic::Variance { (4, 2) } else { (1, 1) };
        let buffer = Buffer::of::<f64>(&self.queue, arrays * columns)?;
        let tallies = buffer.out::<f64>();
        self.queue.fill(tallies, 0)?;
        // SAFETY: a valid pattern, the tallies that this statistic uses, and one result for each column.
        unsafe {
            for pass in 0..if nnz > 0 { passes } else { 0_i32 } {
                launch!(self, kernel!(STATISTICS, "tally_columns", T), nnz.div_ceil(TILE_PACKS);
                    pattern.column_indices, values, nnz, tallies, columns, statistic, pass)?;
            }
            launch!(self, kernel!(STATISTICS, "finish_columns", T), self.gpu.blocks_for(columns);
                tallies, rows, columns, statistic, goal.epsilon, result)
        }
    }

    fn chain<T: Real>(&mut self, x: Grid<T>, Chain { v, w, y }: Chain<T>, result: Out<T>) -> Result<()> {
        let bits = lane_bits(x.columns * size_of::<T>(), CHAIN_THREAD_BYTES, BLOCK_THREADS);
        let blocks = (x.rows << bits).div_ceil(BLOCK_THREADS).min(self.gpu.multiprocessors * CHAIN_BLOCKS);
        let kernel = if access_cells(x) > 1 { kernel!(CHAIN, "packed_chain", T) } else { kernel!(CHAIN, "chain", T) };
        let buffer = Buffer::of::<T>(&self.queue, blocks * x.columns)?;
        let parts = Grid { cells: buffer.span::<T>(), rows: blocks, columns: x.columns };
        // SAFETY: checked views, of which `w` and `y` may be null, and a row of parts for each block.
        unsafe { launch!(self, kernel, blocks; x.cells, x.rows, x.columns, v, w, y, bits, buffer.out::<T>()) }?;
        self.dense_statistic(Goal { statistic: Statistic::Sum, per: Direction::Column, epsilon: 0.0 }, parts, result)
    }
}
