//! Dense to CSR, by our own kernels: cuSPARSE's conversion leaves the columns of a row unsorted.
//!
//! Each row is cut into segments, so that a few long rows fill the device too. The segments are counted, the counts
//! are scanned, and each segment then writes its entries in order.

use super::CudaEngine;
use super::kernel::{BLOCK_THREADS, kernel, launch};
use super::module::{Module, module};
use crate::backend::{Buffer, CsrOut, Matrix, Out};
use crate::error::Result;
use crate::real::Real;

static COMPRESS: Module = module!("compress");

const WANTED_THREADS: usize = 1 << 19;
const SHORTEST_SEGMENT: usize = 8;
const MOST_SCAN_BLOCKS: usize = 1024;

/// Where each segment's entries start, and how many there are in all.
pub struct Segments {
    per_row: usize,
    starts: Buffer,
    pub total: usize,
}

#[rustfmt::skip] // One argument a line would hide the shape of these calls.
impl CudaEngine {
    pub(super) fn count_segments<T: Real>(&mut self, a: Matrix<T>) -> Result<Segments> {
        let ((rows, columns), (row_stride, column_stride)) = (a.shape(), a.strides());
        let per_row = WANTED_THREADS.div_ceil(rows).min(columns.div_ceil(SHORTEST_SEGMENT));
        let starts = Buffer::of::<i32>(&self.queue, rows * per_row + 1)?;
        // SAFETY: a checked view, and one count for each segment.
        unsafe {
            launch!(self, kernel!(COMPRESS, "count_segments", T), self.gpu.blocks_for(rows * per_row);
                a.data, rows, columns, row_stride, column_stride, per_row, starts.out::<i32>())
        }?;
        let total = self.scan(starts.out())?;
        Ok(Segments { per_row, starts, total })
    }

    pub(super) fn write_row_counts(&mut self, segments: &Segments, counts: Out<i32>) -> Result<()> {
        // SAFETY: `counts` has one cell for each row that was counted.
        unsafe {
            launch!(self, kernel!(COMPRESS, "row_counts"), self.gpu.blocks_for(counts.len());
                segments.starts.span::<i32>(), counts.len(), segments.per_row, counts)
        }
    }

    pub(super) fn write_segments<T: Real>(&mut self, a: Matrix<T>, segments: &Segments, c: CsrOut<T>) -> Result<()> {
        let ((rows, columns), (row_stride, column_stride)) = (a.shape(), a.strides());
        assert!(segments.total <= c.pattern.nnz());
        // SAFETY: checked views; the kernel keeps each segment within the room that was counted for it.
        unsafe {
            launch!(self, kernel!(COMPRESS, "write_segments", T), self.gpu.blocks_for(rows * segments.per_row);
                a.data, rows, columns, row_stride, column_stride, segments.per_row, segments.starts.span::<i32>(),
                c.pattern.row_pointers, c.pattern.column_indices, c.values)
        }
    }

    /// Turns counts, with one spare cell at the end, into starts. Returns the total, even if the starts have wrapped.
    pub(super) fn scan(&mut self, cells: Out<i32>) -> Result<usize> {
        let sums = self.queue_scan(cells)?;
        let sums = sums.span::<u64>();
        Ok(self.queue.read(sums.part(sums.len() - 1, 1))?[0] as usize)
    }

    /// As `scan`, with no wait. The total is the last of the `u64`s that it returns.
    pub(super) fn queue_scan(&mut self, cells: Out<i32>) -> Result<Buffer> {
        let counts = cells.len() - 1;
        let blocks = counts.div_ceil(4 * BLOCK_THREADS).clamp(1, MOST_SCAN_BLOCKS);
        let buffer = Buffer::of::<u64>(&self.queue, blocks + 1)?;
        let sums = buffer.out::<u64>();
        // SAFETY: one sum for each block, and one for the total.
        unsafe {
            launch!(self, kernel!(COMPRESS, "sum_shares"), blocks; cells, counts, sums)?;
            launch!(self, kernel!(COMPRESS, "scan_shares"), blocks; cells, counts, sums)?;
        }
        Ok(buffer)
    }
}
