//! Large transfers. The crew moves small pieces between the host's memory and a ring of pinned memory, while the
//! calling thread alone talks to the driver, and has the copy engine move whole runs of pieces.

use super::Recoding;
use super::crew::{Pause, is_alone, with_job};
use super::host::{Source, Target};
use super::staging::Staging;
use crate::backend::{Out, Queue, Span};
use crate::error::Result;
use std::ops::Range;

/// In the host's memory. A large transfer has pieces of twice the size.
const PIECE_BYTES: usize = 128 << 10;
/// The most that one copy moves. Each copy leaves a gap on the bus, but the first and the last overlap nothing.
const RUN_BYTES: usize = 16 << 20;
/// From this size on, the data does not stay in the cores' own caches.
const LARGE_BYTES: usize = 64 << 20;
/// The part of the ring that a caller uses when it copies alone. It then stays in the cache.
const LONE_RING_BYTES: usize = 2 << 20;

/// Where each piece of one transfer lies.
#[derive(Clone, Copy)]
struct Plan<'a, A> {
    memory: Span<'a, u8, A>,
    ring: Out<'static, u8>,
    recoding: Recoding,
    /// The size of a piece on the device.
    piece_bytes: usize,
    pieces: usize,
    /// How many pieces the ring holds, and how many one copy takes at most.
    places: usize,
    longest_run: usize,
}

impl<'a, A: Copy> Plan<'a, A> {
    fn new(memory: Span<'a, u8, A>, ring: Out<'static, u8>, recoding: Recoding) -> Self {
        let is_large = recoding.host_bytes(memory.len()) >= LARGE_BYTES;
        let piece_bytes = PIECE_BYTES * (1 + usize::from(is_large)) / recoding.host_bytes(1);
        let (pieces, staged) = (memory.len().div_ceil(piece_bytes), recoding.staged_bytes(piece_bytes));
        let (places, longest_run) = (ring.len() / staged, (RUN_BYTES.min(ring.len() / 4) / staged).max(1));
        Self { memory, ring, recoding, piece_bytes, pieces, places, longest_run }
    }

    /// The plan for a caller whom no worker will help, if that is so.
    fn for_one_thread(self) -> Option<Self> {
        let ring = self.ring.part(0, self.ring.len().min(LONE_RING_BYTES));
        is_alone(self.pieces).then(|| Self::new(self.memory, ring, self.recoding))
    }

    fn on_device(self, pieces: Range<usize>) -> Span<'a, u8, A> {
        let start = pieces.start * self.piece_bytes;
        self.memory.part(start, (pieces.end * self.piece_bytes).min(self.memory.len()) - start)
    }

    fn host_offset(self, piece: usize) -> usize {
        self.recoding.host_bytes(piece * self.piece_bytes)
    }

    fn is_large(self) -> bool {
        self.recoding.host_bytes(self.memory.len()) >= LARGE_BYTES
    }

    fn ring_offset(self, piece: usize) -> usize {
        self.recoding.staged_bytes(piece % self.places * self.piece_bytes)
    }

    /// # Safety
    /// Nothing else uses the piece's place in the ring while the slice does.
    unsafe fn in_ring(self, piece: usize) -> &'a mut [u8] {
        let bytes = self.recoding.staged_bytes(self.on_device(piece..piece + 1).len());
        let place = self.ring.part(self.ring_offset(piece), bytes);
        // SAFETY: the caller's promise; the ring is on loan.
        unsafe { std::slice::from_raw_parts_mut(place.pointer_mut(), place.len()) }
    }

    /// Where a run from `start` ends: after `len` pieces, but within the transfer and one turn of the ring.
    fn run_end(self, start: usize, len: usize) -> usize {
        (start + len.clamp(1, self.longest_run)).min(self.pieces).min((start / self.places + 1) * self.places)
    }
}

/// Whether an upload can be staged in full without waiting for the device.
pub fn fits(ring: &mut Staging, target: Span<u8>, recoding: Recoding) -> bool {
    let plan = Plan::new(target, ring.memory(), recoding);
    plan.pieces <= plan.places
}

pub fn upload(queue: &Queue, ring: &mut Staging, host: Source, target: Out<u8>, recoding: Recoding) -> Result<()> {
    let plan = Plan::new(target, ring.memory(), recoding);
    // A short ring would make an upload that fits the whole one wait for the queue's earlier work.
    let is_idle = || queue.device.hardware.as_cuda().is_none_or(|gpu| gpu.is_idle(queue.raw).unwrap_or(false));
    let lone = plan.for_one_thread().filter(|_| is_idle());
    // The copy engine reads a core's cache at half its speed. For large copies the processor's own are the fastest.
    let is_moderate = recoding.host_bytes(target.len()) <= LARGE_BYTES;
    let (plan, is_streaming) = (lone.unwrap_or(plan), lone.is_none() && (is_moderate || recoding == Recoding::OnHost));
    // SAFETY: a piece is allowed only once the copy of the last one in its place has ended, and is sent when done.
    let stage = |piece| host.stage(plan.host_offset(piece), unsafe { plan.in_ring(piece) }, recoding, is_streaming);
    with_job(plan.pieces, host.0.share()?, &stage, |job| {
        let (mut arrived, mut sent, mut staged, mut pause) = (0, 0, 0, Pause::default());
        job.allow(plan.places);
        while sent < plan.pieces {
            staged = job.first_undone(staged);
            // Runs start short, so that the bus does not wait.
            let end = plan.run_end(sent, sent.max(2));
            if staged >= end {
                pause = Pause::default();
                ring.send(queue, plan.ring_offset(sent), plan.on_device(sent..end), recoding)?;
                ring.mark(queue, end)?;
                sent = end;
            } else if sent - arrived > plan.places / 2 && arrived + plan.places < plan.pieces {
                arrived = ring.wait_for_oldest()?.unwrap_or(sent);
                job.allow(arrived + plan.places);
            } else if !job.help() {
                pause.once();
            }
        }
        Ok(())
    })
}

pub fn download(queue: &Queue, ring: &mut Staging, source: Span<u8>, host: Target, recoding: Recoding) -> Result<()> {
    let plan = Plan::new(source, ring.memory(), recoding);
    let plan = plan.for_one_thread().unwrap_or(plan);
    // SAFETY: each piece has its own part of `host`. It is allowed once it has arrived, and its place in the ring is
    // used again only when it is done.
    let unstage =
        |piece| unsafe { host.unstage(plan.in_ring(piece), plan.host_offset(piece), recoding, plan.is_large()) };
    with_job(plan.pieces, host.0.share()?, &unstage, |job| {
        let (mut asked, mut done, mut pause) = (0, 0, Pause::default());
        while done < plan.pieces {
            // Runs are short at both ends, so that neither the crew nor the bus waits.
            let end = plan.run_end(asked, asked.min((plan.pieces - asked) / 2).max(4));
            if asked < end && end <= done + plan.places {
                ring.fetch(queue, plan.on_device(asked..end), plan.ring_offset(asked), recoding)?;
                ring.mark(queue, end)?;
                asked = end;
            } else if !job.help() {
                match ring.wait_for_oldest()? {
                    Some(arrived) => job.allow(arrived),
                    None => pause.once(),
                }
            } else {
                pause = Pause::default();
            }
            done = job.first_undone(done);
        }
        Ok(())
    })
}
