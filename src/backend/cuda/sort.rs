//! Sorts of lines: short ones in shared memory, the first few of long ones in one pass, and the rest by radix.

use super::CudaEngine;
use super::kernel::{inverse, kernel, launch};
use super::module::{Module, module};
use crate::backend::arranging::{Ranking, Sorting};
use crate::backend::matrices::Grid;
use crate::backend::{Buffer, Out};
use crate::error::Result;
use crate::options::{Direction, Order};
use crate::real::Real;

static SORT: Module = module!("sort");

/// As in sort.cu.
const ROOM: usize = 2048;
const MOST_SELECTED: usize = ROOM / 4;
/// A segment is long enough for its first sorts to be a small part of its time.
const SHORTEST_SEGMENT: usize = 1 << 15;
const WANTED_BLOCKS: usize = 24;

#[rustfmt::skip] // One argument a line would hide the shape of these calls.
impl Sorting for CudaEngine {
    fn sort_lines<T: Real>(&mut self, a: Grid<T>, ranking: Ranking, values: Out<T>, places: Out<i32>) -> Result<()> {
        let ((lines, length), kept) = (ranking.lines(a), ranking.kept);
        let flags = [ranking.per == Direction::Column, ranking.order == Order::Descending].map(i32::from);
        macro_rules! on_lines {
            ($name:literal, $blocks:expr; $($argument:expr),+) => {
                // SAFETY: checked views, of which a result may be null, and arrays of the sizes given beside each call.
                unsafe {
                    launch!(self, kernel!(SORT, $name, T), $blocks;
                        a.cells, lines, length, kept, flags[0], flags[1], values, places, $($argument),+)
                }
            };
        }
        if length <= ROOM {
            let padded = length.next_power_of_two();
            let (bits, block_lines) = (padded.ilog2() as usize, (ROOM / 4).div_ceil(padded));
            return on_lines!("sort_short", lines.div_ceil(block_lines); bits, block_lines);
        }
        if kept <= MOST_SELECTED {
            let wanted = (WANTED_BLOCKS * self.gpu.multiprocessors).div_ceil(lines);
            let (segments, none) = (wanted.min(length / SHORTEST_SEGMENT).max(1), 0_usize);
            let buffer = Buffer::of::<u32>(&self.queue, if segments > 1 { lines * segments * kept } else { 0 })?;
            let finalists = buffer.out::<u32>();
            on_lines!("select_first", lines * segments; none, length, segments, finalists)?;
            return match segments {
                1 => Ok(()),
                _ => on_lines!("select_first", lines; finalists, segments * kept, 1_usize, none),
            };
        }
        let keys = Buffer::of::<T>(&self.queue, lines * length)?;
        on_lines!("make_keys", self.gpu.blocks_for(lines * length); inverse(length), keys.out::<T>())?;
        let (keys, sources) = self.radix_sort::<T>(keys, length, 8 * size_of::<T>())?;
        let (keys, sources) = (keys.span::<T>(), sources.span::<u32>());
        on_lines!("put_sorted", self.gpu.blocks_for(lines * kept); inverse(kept), keys, sources)
    }
}
