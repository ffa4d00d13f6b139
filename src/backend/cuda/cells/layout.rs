//! How the cells of an expression are shared out. It depends on the shape alone, so that a sum has the same bits
//! whichever kernel takes it, and wherever its operands lie.

use crate::backend::cells::{Folding, Per, Sweep};
use crate::backend::cuda::kernel::{BLOCK_THREADS, TILE_PACKS, WARP_THREADS, inverse};

/// The packs that a thread takes in one round.
const PACKS: usize = TILE_PACKS / BLOCK_THREADS;
/// A longer row would leave the cache between one use and the next.
const CACHED_ROW_PACKS: usize = 1 << 16;
/// As in kernels/cell_spreads.cuh: the packs of a thread and of a tile, and the fewest cells that a row has in one.
const RUN_PACKS: usize = 2 * PACKS;
const SPREAD_PACKS: usize = RUN_PACKS * BLOCK_THREADS;
const SHORTEST_SPAN: usize = 4;
/// The width of a tile of long columns. A wider one would have more posts to read, with fewer lanes for each.
const STRIP_PACKS: usize = 8;
/// The segments of a softmax wait for each other. So many multiprocessors for each leave room for that while dozens of
/// streams do the same.
const MULTIPROCESSORS_FOR_A_WAIT: usize = 40;

/// As in kernels/cell_source.cuh.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Layout {
    pub rows: usize,
    pub columns: usize,
    inverse: u64,
    /// The cells of a tile, or the length of a segment.
    span: usize,
    /// Along rows, the logarithm of the threads that share one. Down columns, the packs across a block's strip. For a
    /// result in each cell, the logarithm of `span`.
    group: usize,
    /// Of each line.
    pub segments: usize,
    /// How many strips of lines go side by side.
    band: usize,
    /// The distance to the tile that a block has the cache read, or 0.
    ahead: usize,
    /// The words that the segments of a line leave for each other.
    posts: usize,
    per: usize,
    fold: usize,
    pub outcome: usize,
    pub result: usize,
    pub scales: usize,
    pub parts: usize,
}

// SAFETY: all its fields are words, so it has no padding.
unsafe impl bytemuck::NoUninit for Layout {}

pub struct Work {
    pub rows: usize,
    pub columns: usize,
    /// The cells in a pack.
    pub packed: usize,
    pub multiprocessors: usize,
}

/// Each method gives a layout and its number of blocks.
impl Work {
    fn layout(&self) -> Layout {
        Layout { rows: self.rows, columns: self.columns, inverse: inverse(self.columns), ..Layout::default() }
    }

    /// Such work waits for latency and not for bandwidth, so it is spread over as many threads as it can be.
    fn is_small(&self) -> bool {
        self.rows * self.columns <= self.multiprocessors * TILE_PACKS * self.packed
    }

    pub fn tiles(&self, repeats_a_row: bool) -> (Layout, usize) {
        let span = self.packed * if self.is_small() { BLOCK_THREADS } else { TILE_PACKS };
        let segments = if repeats_a_row && self.columns > CACHED_ROW_PACKS * self.packed { self.rows } else { 1 };
        (Layout { span, segments, ..self.layout() }, (self.rows * self.columns).div_ceil(span))
    }

    pub fn folded(&self, Folding { fold, sweep, per }: Folding) -> (Layout, usize) {
        let (lines, length) = per.lines(self.rows, self.columns);
        let (layout, blocks) = match (sweep, per) {
            (Sweep::Reduce, Per::Column) => self.down(),
            (Sweep::Reduce, _) => self.along(lines, length),
            _ => self.spread(lines, length, per == Per::Column, sweep == Sweep::Softmax),
        };
        (Layout { per: per as usize, fold: fold as usize, ..layout }, blocks)
    }

    fn spread(&self, lines: usize, length: usize, is_down: bool, is_softmax: bool) -> (Layout, usize) {
        let cells = SPREAD_PACKS * self.packed;
        let fewest_lines =
            if is_down { lines.next_power_of_two().clamp(self.packed, STRIP_PACKS * self.packed) } else { 1 };
        let span =
            length.next_power_of_two().clamp(if is_down { RUN_PACKS } else { SHORTEST_SPAN }, cells / fewest_lines);
        let (strips, segments) = (lines.div_ceil(cells / span), length.div_ceil(span));
        let layout = Layout { span, group: span.ilog2() as usize, segments, band: 1, ..self.layout() };
        if segments == 1 {
            return (layout, strips);
        }
        let radix = WARP_THREADS.min(BLOCK_THREADS / fewest_lines);
        let posts = if is_softmax { 2 * segments } else { segments + segments / (radix - 1) };
        let (band, ahead) = (if is_down { strips } else { 1 }, self.multiprocessors);
        (Layout { band, ahead, posts, ..layout }, strips * segments)
    }

    /// The words of all posts of a launch with a result for each cell.
    pub fn post_words(&self, layout: &Layout, blocks: usize) -> usize {
        blocks / layout.segments * layout.posts * (SPREAD_PACKS * self.packed / layout.span)
    }

    /// Whether the blocks of a softmax can hold its lines until they have their totals.
    pub fn holds(&self, layout: &Layout, per: Per) -> bool {
        let others = if per == Per::Column { 0 } else { self.multiprocessors / MULTIPROCESSORS_FOR_A_WAIT };
        layout.segments <= (1 + others).min(WARP_THREADS / 2)
    }

    fn along(&self, lines: usize, length: usize) -> (Layout, usize) {
        let (packs, each) = (length.div_ceil(self.packed), if self.is_small() { 1 } else { PACKS });
        let are_few = lines < self.multiprocessors * WARP_THREADS;
        if packs < each * BLOCK_THREADS * if are_few { 1 } else { 4 } / 2 {
            let group = packs.div_ceil(each).next_power_of_two().min(WARP_THREADS).ilog2() as usize;
            return (
                Layout { span: length, group, segments: 1, ..self.layout() },
                (lines << group).div_ceil(BLOCK_THREADS),
            );
        }
        let span = self.segment(packs, TILE_PACKS, lines) * self.packed;
        let (group, segments) = (BLOCK_THREADS.ilog2() as usize, length.div_ceil(span));
        (Layout { span, group, segments, ..self.layout() }, lines * segments)
    }

    fn down(&self) -> (Layout, usize) {
        let packs = self.columns.div_ceil(self.packed);
        // Narrow strips give more blocks without segments, which would cost a launch.
        let (each, most) = if self.is_small() { (PACKS, 32) } else { (32, 8) };
        let group = packs.min(BLOCK_THREADS / self.rows.div_ceil(each).next_power_of_two().min(most));
        let strips = packs.div_ceil(group);
        let span = self.segment(self.rows, BLOCK_THREADS / group * PACKS, strips);
        let segments = self.rows.div_ceil(span);
        (Layout { span, group, segments, ..self.layout() }, strips * segments)
    }

    /// The length of a segment, where uncut lines make `blocks` that each take `round` of a line at a time.
    fn segment(&self, length: usize, round: usize, blocks: usize) -> usize {
        let wanted = if length <= 3 * round { 1 } else { (self.multiprocessors * 24).div_ceil(blocks) };
        length.div_ceil(wanted).next_multiple_of(round).max(if self.is_small() { 0 } else { 4 * round })
    }
}

impl Layout {
    /// For the kernel that joins the parts of so many lines.
    pub fn joining(self, lines: usize) -> (Self, usize) {
        let lanes = if self.segments > 4 * WARP_THREADS { BLOCK_THREADS } else { WARP_THREADS.min(self.segments) };
        let group = lanes.ilog2() as usize;
        (Self { span: lines, group, ..self }, (lines << group).div_ceil(BLOCK_THREADS))
    }
}
