//! Moves by pitch or by index, with our own kernels. Each `unsafe` block relies on checked views.

use super::CudaEngine;
use super::kernel::{kernel, launch};
use super::module::{Module, module};
use super::symbol::call;
use crate::backend::{Buffer, Moves, Out, Rows, RowsOut, Span};
use crate::error::Result;
use crate::real::Real;

static MOVES: Module = module!("moves");

#[rustfmt::skip] // One argument a line would hide the shape of these calls.
impl Moves for CudaEngine {
    fn copy_rows(&mut self, source: Rows, target: RowsOut, width: usize, height: usize) -> Result<()> {
        let all = source.data.address() | source.pitch | target.data.address() | target.pitch | width;
        let (word, kernel) = match all.trailing_zeros() {
            3.. => (8, kernel!(MOVES, "copy_rows_u64")),
            2 => (4, kernel!(MOVES, "copy_rows_u32")),
            _ => (1, kernel!(MOVES, "copy_rows_u8")),
        };
        // SAFETY: see above. The word divides every address.
        unsafe {
            launch!(self, kernel, self.gpu.blocks_for(width / word * height);
                source.data, source.pitch / word, target.data, target.pitch / word, width / word, height)
        }
    }

    fn fill_u16(&mut self, target: Out<u16>, value: u16) -> Result<()> {
        // SAFETY: see above.
        unsafe { call!(driver::cuMemsetD16Async(target.address() as u64, value, target.len(), self.queue.raw.0 as _)) }
    }

    fn fill_u32(&mut self, target: Out<u32>, value: u32) -> Result<()> {
        // SAFETY: see above.
        unsafe { call!(driver::cuMemsetD32Async(target.address() as u64, value, target.len(), self.queue.raw.0 as _)) }
    }

    fn first_bad_index(&mut self, indices: Span<i32>, least: i32, most: i32, ascend: bool) -> Result<Option<usize>> {
        let cell = Buffer::of::<usize>(&self.queue, 1)?;
        let first = cell.out::<usize>();
        self.queue.fill(first, 0xff)?;
        // SAFETY: see above.
        unsafe {
            launch!(self, kernel!(MOVES, "first_bad_index"), self.gpu.blocks_for(indices.len());
                indices, indices.len(), least, most, i32::from(ascend), first)
        }?;
        Ok(self.queue.read(*first)?.pop().filter(|&at| at != usize::MAX))
    }

    fn gather<T: Real>(&mut self, dense: Span<T>, indices: Span<i32>, base: i32, packed: Out<T>) -> Result<()> {
        // SAFETY: see above.
        unsafe {
            launch!(self, kernel!(MOVES, "gather", T), self.gpu.blocks_for(packed.len());
                dense, dense.len(), indices, base, packed, packed.len())
        }
    }

    fn scatter<T: Real>(&mut self, dense: Out<T>, indices: Span<i32>, base: i32, packed: Span<T>) -> Result<()> {
        // SAFETY: see above.
        unsafe {
            launch!(self, kernel!(MOVES, "scatter", T), self.gpu.blocks_for(packed.len());
                dense, dense.len(), indices, base, packed, packed.len())
        }
    }

    fn count_below(&mut self, sorted: Span<i32>, start: i32, base: i32, target: Out<i32>) -> Result<()> {
        // SAFETY: see above.
        unsafe {
            launch!(self, kernel!(MOVES, "count_below"), self.gpu.blocks_for(target.len());
                sorted, sorted.len(), start, base, target, target.len())
        }
    }

    fn count_up(&mut self, target: Out<i32>) -> Result<()> {
        // SAFETY: see above.
        unsafe { launch!(self, kernel!(MOVES, "count_up"), self.gpu.blocks_for(target.len()); target, target.len()) }
    }
}
