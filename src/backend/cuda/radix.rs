//! A stable radix sort of lines of unsigned keys. No library of NVIDIA's has one behind a C interface.

use super::CudaEngine;
use super::kernel::{BLOCK_THREADS, kernel, launch};
use super::module::{Module, module};
use crate::backend::Buffer;
use crate::error::Result;

static RADIX: Module = module!("radix");

/// As in radix.cu.
const DIGIT_BITS: usize = 8;
const TILE_KEYS: usize = 12 * BLOCK_THREADS;

#[rustfmt::skip] // One argument a line would hide the shape of these calls.
impl CudaEngine {
    /// Sorts each line by the low `bits` of its keys, which are as wide as a `K`: 4 or 8 bytes. Returns the keys, and
    /// the place in its line that each came from.
    pub(super) fn radix_sort<K>(&mut self, keys: Buffer, length: usize, bits: usize) -> Result<(Buffer, Buffer)> {
        let (count, tiles) = (keys.bytes() / size_of::<K>(), length.div_ceil(TILE_KEYS));
        let blocks = count / length * tiles;
        let mut sorted = (keys, Buffer::of::<u32>(&self.queue, count)?);
        let mut spare = (Buffer::of::<K>(&self.queue, count)?, Buffer::of::<u32>(&self.queue, count)?);
        let counts = Buffer::of::<i32>(&self.queue, (blocks << DIGIT_BITS) + 1)?;
        let (count_digits, move_digits) = match size_of::<K>() {
            4 => (kernel!(RADIX, "count_digits_4"), kernel!(RADIX, "move_digits_4")),
            _ => (kernel!(RADIX, "count_digits_8"), kernel!(RADIX, "move_digits_8")),
        };
        for shift in (0..bits.max(1)).step_by(DIGIT_BITS) {
            let (keys, places) = (sorted.0.span::<u8>(), if shift == 0 { 0 } else { sorted.1.span::<u8>().address() });
            // SAFETY: arrays of whole lines, and a count for each digit of each tile, which the scan makes a
            // permutation of each line.
            unsafe {
                launch!(self, count_digits, blocks; keys, length, tiles, shift, counts.out::<i32>())?;
                self.queue_scan(counts.out())?;
                launch!(self, move_digits, blocks; keys, places, length, tiles, shift, counts.span::<i32>(),
                    spare.0.out::<u8>(), spare.1.out::<u8>())?;
            }
            std::mem::swap(&mut sorted, &mut spare);
        }
        Ok(sorted)
    }
}
