//! One call's claims on memory: the only way from a pointer to a view.
//!
//! A claim checks the pointer, holds its allocation until the call ends, and orders the call's queue after whatever
//! other queues have done to it, unless that is a program's business. A routine claims its outputs first. An input
//! that shares a cell with one is then copied, so that the back ends never meet an overlap.

use super::allocation::{self, Allocation, Ptr, Stamp, Verdict};
use super::footprint::{Footprint, Runs};
use super::hold::Hold;
use super::interlude::Interlude;
use super::kept::Kept;
use crate::backend::{Buffer, Device, Engine, Out, Queue, QueueKind, Span, callback};
use crate::error::{Error, Result, refuse};
use smallvec::SmallVec;
use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

const MOST_VERDICTS: usize = 8;

pub struct Call<'a> {
    queue: &'a Arc<Queue>,
    engine: &'a mut Engine,
    temporaries: Vec<Buffer>,
    /// Set while `copy` claims, since a copy engine reaches any device.
    is_copying: bool,
    holds: SmallVec<[Hold; 4]>,
    claims: SmallVec<[Claim; 4]>,
    /// What `reach` has named, and whether it is written.
    reached: SmallVec<[(u64, bool, Arc<Allocation>); 8]>,
    /// Declared after the holds, since dropping one of these may free an allocation.
    owners: SmallVec<[Arc<dyn Any + Send + Sync>; 8]>,
}

struct Claim {
    name: &'static str,
    cells: Footprint,
    is_output: bool,
}

impl<'a> Call<'a> {
    #[inline]
    pub(super) fn new(queue: &'a Arc<Queue>, engine: &'a mut Engine) -> Self {
        Self {
            queue,
            engine,
            temporaries: Vec::new(),
            is_copying: false,
            holds: SmallVec::new(),
            claims: SmallVec::new(),
            reached: SmallVec::new(),
            owners: SmallVec::new(),
        }
    }

    pub fn queue(&self) -> &'a Arc<Queue> {
        self.queue
    }

    pub fn device(&self) -> &'static Device {
        self.queue.device
    }

    pub fn engine(&mut self) -> &mut Engine {
        self.engine
    }

    /// Claims `len` values that the routine writes, and may read too. A null pointer will do for none.
    pub fn write<T: Copy>(&mut self, name: &'static str, pointer: Ptr, len: usize) -> Result<Out<'a, T>> {
        self.write_runs(name, pointer, Runs::one(len))
    }

    /// Claims `len` values that the routine only reads. A null pointer will do for none.
    pub fn read<T: Copy>(&mut self, name: &'static str, pointer: Ptr, len: usize) -> Result<Span<'a, T>> {
        self.read_runs(name, pointer, Runs::one(len))
    }

    /// As `read`, but the very cells of an output are not copied: for a routine that works cell by cell.
    pub fn read_in_place<T: Copy>(&mut self, name: &'static str, pointer: Ptr, len: usize) -> Result<Span<'a, T>> {
        self.read_unless(name, pointer, Runs::one(len), |input, output| input == output)
    }

    /// As `write`. The view takes in the gaps between the runs, which the routine must leave alone.
    pub fn write_runs<T: Copy>(&mut self, name: &'static str, pointer: Ptr, runs: Runs) -> Result<Out<'a, T>> {
        let span = self.locate::<T>(name, pointer, runs.extent(), true)?;
        let cells = Footprint::of(*span, runs);
        match self.claims.iter().find(|claim| claim.cells.meets(cells)) {
            Some(other) if other.is_output => refuse!("{name} overlaps {}, and both are written", other.name),
            Some(other) => return Err(Error::Internal(format!("{} was claimed before the output {name}", other.name))),
            None => self.claims.push(Claim { name, cells, is_output: true }),
        }
        Ok(span)
    }

    /// As `read`. The view takes in the gaps between the runs, which may be another operand's.
    pub fn read_runs<T: Copy>(&mut self, name: &'static str, pointer: Ptr, runs: Runs) -> Result<Span<'a, T>> {
        self.read_unless(name, pointer, runs, |_, _| false)
    }

    /// Copies bytes between any two allocations, on whichever devices they are. The two ranges may overlap.
    pub fn copy(&mut self, source: Ptr, destination: Ptr, bytes: usize) -> Result<()> {
        self.is_copying = true;
        let claimed =
            self.write("destination", destination, bytes).and_then(|to| Ok((self.read("source", source, bytes)?, to)));
        self.is_copying = false;
        let (from, to) = claimed?;
        self.queue.copy_between((self.home_of(from), from), (self.home_of(*to), to))
    }

    /// Adds to `kept` all that this call has claimed or retained so far. Its temporaries are not among that.
    pub fn keep_claims(&self, kept: &mut Kept) {
        self.holds.iter().for_each(|hold| kept.note(hold.id, hold.is_written));
        self.reached.iter().for_each(|&(id, is_written, _)| kept.note(id, is_written));
        self.owners.iter().for_each(|owner| kept.retain(owner));
    }

    /// Claims what earlier calls have kept, for work that does again what they did. Freed memory is refused.
    pub fn claim_again(&mut self, kept: &Arc<Kept>) -> Result<()> {
        self.retain(Arc::clone(kept) as _);
        kept.allocations().try_for_each(|(allocation, is_written)| {
            self.locate::<u8>("a recorded operand", Ptr { allocation, offset: 0 }, 0, is_written).map(drop)
        })
    }

    /// While recording, refuses work on memory that was there before the recording.
    pub fn require_unrecorded(&self, work: &str, pointer: Ptr) -> Result<()> {
        let is_own = || allocation::inspect("", pointer.allocation, |buffer| buffer.queue().id == self.queue.id);
        if !self.queue.is_recording() || is_own().unwrap_or(true) { Ok(()) } else { self.queue.require_immediate(work) }
    }

    /// What the call holds, but for its own queue's memory: each id, whether it is written, and a version if the call
    /// has relied on the contents.
    pub(super) fn foreign_holds(&self) -> impl Iterator<Item = (u64, bool, Option<u64>)> {
        let foreign = self.holds.iter().filter(|hold| hold.allocation.buffer.queue().id != self.queue.id);
        foreign.map(|hold| (hold.id, hold.is_written, hold.is_trusted.then(|| hold.allocation.version())))
    }

    /// Holds a program's allocation on a GPU, for code that is known to stay within it.
    pub fn reach(&mut self, name: &'static str, id: u64, is_written: bool) -> Result<()> {
        let allocation = allocation::find(name, id)?;
        if allocation.buffer.queue().kind == QueueKind::Own {
            // A matrix has lent it, and so its uses are ordered.
            self.hold(name, id, is_written)?;
        }
        if is_written {
            allocation.note_write();
        }
        self.reached.push((id, is_written, allocation));
        Ok(())
    }

    /// The name of a claimed output that has one of these addresses.
    pub fn output_within(&self, addresses: Range<usize>) -> Option<&'static str> {
        let cells = Footprint::from(addresses);
        self.claims.iter().find(|claim| claim.is_output && claim.cells.meets(cells)).map(|claim| claim.name)
    }

    /// The bytes from a pointer to the end of its allocation.
    pub fn remaining_bytes(&mut self, name: &'static str, pointer: Ptr) -> Result<usize> {
        if pointer.is_null() { Ok(0) } else { self.rest(name, pointer, false).map(|(_, rest)| rest.len()) }
    }

    /// Lets a call go on to another routine, whose inputs and outputs may be those of the last one.
    pub fn next_step(&mut self) {
        self.claims.clear();
    }

    /// Memory that lasts until the call ends.
    pub fn temporary<T: Copy>(&mut self, len: usize) -> Result<Out<'a, T>> {
        Ok(self.keep(Buffer::of::<T>(self.queue, len)?))
    }

    pub fn keep<T: Copy>(&mut self, buffer: Buffer) -> Out<'a, T> {
        // SAFETY: the call holds the buffer until it ends.
        let span = unsafe { Out::new(buffer.span::<T>().address(), buffer.span::<T>().len()) };
        self.temporaries.push(buffer);
        span
    }

    /// Keeps something alive until the call has let go of its allocations.
    pub fn retain(&mut self, owner: Arc<dyn Any + Send + Sync>) {
        self.owners.push(owner);
    }

    /// Identifies the present contents of `span`, which was claimed at `pointer`. `None` if it is empty or a copy,
    /// or if the host or another library can write it unseen.
    pub fn stamp<T: Copy>(&self, pointer: Ptr, span: Span<T>) -> Option<Stamp> {
        let hold = self.holds.iter().find(|hold| hold.id == pointer.allocation)?;
        let buffer = Some(&hold.allocation.buffer).filter(|buffer| buffer.is_from_pool())?;
        let start = buffer.span::<u8>().address();
        let is_original = !span.is_empty() && span.address().checked_sub(start) == usize::try_from(pointer.offset).ok();
        is_original.then_some(Stamp { place: pointer, version: hold.allocation.version() })
    }

    /// Makes the call fail, rather than go on, if another stream should get to write this claimed allocation.
    pub fn trust(&mut self, pointer: Ptr) {
        self.holds.iter_mut().filter(|hold| hold.id == pointer.allocation).for_each(|hold| hold.is_trusted = true);
    }

    pub fn recall(&self, row_pointers: Stamp, matches: impl Fn(&Verdict) -> bool) -> Option<Verdict> {
        let hold = self.holds.iter().find(|hold| hold.id == row_pointers.place.allocation)?;
        hold.allocation
            .verdicts
            .lock()
            .iter()
            .find(|verdict| verdict.row_pointers == row_pointers && matches(verdict))
            .copied()
    }

    pub fn remember(&mut self, verdict: Verdict) {
        if let Some(hold) = self.holds.iter_mut().find(|hold| hold.id == verdict.row_pointers.place.allocation) {
            let mut verdicts = hold.allocation.verdicts.lock();
            verdicts.truncate(MOST_VERDICTS - 1);
            verdicts.insert(0, verdict);
        }
    }

    /// The device that claimed memory is on. Whatever this one reaches counts as its own.
    fn home_of(&self, claimed: Span<u8>) -> &'static Device {
        let has = |buffer: &&Buffer| claimed.address().wrapping_sub(buffer.span::<u8>().address()) < buffer.bytes();
        let buffer = self.holds.iter().map(|hold| &hold.allocation.buffer).find(has);
        buffer.filter(|buffer| !self.device().reaches(buffer)).map_or(self.device(), |buffer| buffer.queue().device)
    }

    fn read_unless<T: Copy>(
        &mut self,
        name: &'static str,
        pointer: Ptr,
        runs: Runs,
        is_harmless: fn(Footprint, Footprint) -> bool,
    ) -> Result<Span<'a, T>> {
        let span = *self.locate::<T>(name, pointer, runs.extent(), false)?;
        let cells = Footprint::of(span, runs);
        let is_hazard = |output: Footprint| output.meets(cells) && !is_harmless(cells, output);
        if self.claims.iter().any(|claim| claim.is_output && is_hazard(claim.cells)) {
            let copy = self.temporary(span.len())?;
            let (source, target) = ((self.home_of(span.bytes()), span.bytes()), (self.device(), copy.bytes()));
            return self.queue.copy_between(source, target).map(|()| *copy);
        }
        self.claims.push(Claim { name, cells, is_output: false });
        Ok(span)
    }

    fn locate<T: Copy>(&mut self, name: &'static str, pointer: Ptr, len: usize, is_output: bool) -> Result<Out<'a, T>> {
        let bytes = len as u128 * size_of::<T>() as u128;
        if pointer.is_null() {
            return if len == 0 { Ok(Span::EMPTY) } else { refuse!("{name} is null, but needs {bytes} bytes") };
        }
        let (at, rest) = self.rest(name, pointer, is_output)?;
        let buffer = &self.holds[at].allocation.buffer;
        if !self.is_copying && !self.device().reaches(buffer) {
            let (home, here) = (buffer.queue().device.ordinal, self.device().ordinal);
            refuse!("{name} is on device {home}, but the call is on device {here}");
        }
        let (offset, width) = (pointer.offset, align_of::<T>());
        if bytes > rest.len() as u128 {
            refuse!("{name} needs {bytes} bytes, but its allocation has {} from offset {offset}", rest.len());
        }
        if !rest.address().is_multiple_of(width) {
            refuse!("{name} is at byte offset {offset}, which is not a multiple of its alignment, {width}");
        }
        if is_output {
            self.holds[at].allocation.note_write();
        }
        Ok(rest.part(0, bytes as usize).cast())
    }

    /// Holds a pointer's allocation. Returns the hold's index, and the memory from the pointer on.
    fn rest(&mut self, name: &'static str, pointer: Ptr, is_written: bool) -> Result<(usize, Out<'a, u8>)> {
        let at = self.hold(name, pointer.allocation, is_written)?;
        let buffer = &self.holds[at].allocation.buffer;
        let Some(offset) = usize::try_from(pointer.offset).ok().filter(|&offset| offset <= buffer.bytes()) else {
            refuse!("{name} is at offset {}, outside its allocation of {} bytes", pointer.offset, buffer.bytes());
        };
        // SAFETY: the call holds the allocation until it ends.
        Ok((at, unsafe { Out::new(buffer.span::<u8>().address() + offset, buffer.bytes() - offset) }))
    }

    /// Locks an allocation for this use, and orders the queue for it.
    fn hold(&mut self, name: &str, id: u64, is_written: bool) -> Result<usize> {
        let at = self.holds.iter().position(|hold| hold.id == id).unwrap_or(self.holds.len());
        if at == self.holds.len() {
            callback::wait_before(Some(self.queue));
            let allocation = allocation::find(name, id)?;
            if allocation.users.is_none() && self.queue.kind == QueueKind::Own {
                self.retain(Arc::new(Interlude::begin(self.queue, &allocation)?));
            }
            let is_unordered = allocation.users.is_none();
            self.holds.push(Hold::new(id, allocation, is_written));
            if is_unordered {
                return Ok(at);
            }
        }
        let hold = &mut self.holds[at];
        hold.is_written |= is_written;
        if !hold.is_locked() {
            hold.lock(false);
            if hold.is_locked() { Self::resume(hold, name, self.queue)? } else { self.lock_in_order(name, id)? }
        }
        Ok(at)
    }

    /// Lets go of every lock and takes them all again in the order of their ids, which cannot deadlock.
    #[cold]
    fn lock_in_order(&mut self, name: &str, id: u64) -> Result<()> {
        self.holds.iter_mut().for_each(Hold::unlock);
        let mut ordered: Vec<_> = self.holds.iter_mut().collect();
        ordered.sort_by_key(|hold| hold.id);
        ordered.iter_mut().for_each(|hold| hold.lock(true));
        for hold in ordered {
            Self::resume(hold, if hold.id == id { name } else { "an operand" }, self.queue)?;
            if hold.is_written {
                hold.allocation.note_write();
            }
        }
        Ok(())
    }

    /// Follows the taking of a lock. If it fails, the lock is let go, so that a later claim fails too.
    fn resume(hold: &mut Hold, name: &str, queue: &Arc<Queue>) -> Result<()> {
        if hold.is_trusted && hold.has_changed() {
            refuse!("another stream wrote to the indices in allocation {} during the call", hold.id);
        }
        let outcome = if hold.is_freed() { Err(allocation::freed(name, hold.id)) } else { hold.begin_use(queue) };
        outcome.inspect_err(|_| hold.abandon())
    }
}
