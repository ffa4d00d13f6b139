//! One call's claims on memory: the only way from a pointer to a view.
//!
//! A claim checks the pointer, holds its allocation until the call ends, and orders the call's queue after whatever
//! other queues have done to it. A routine claims its outputs first. An input that overlaps one is then copied, so
//! that the back ends never meet an overlap.

use super::allocation::{self, Allocation, Ptr, Stamp, Verdict};
use crate::backend::{Buffer, Device, Engine, Queue, Span};
use crate::error::{Error, Result, refuse};
use parking_lot::{ArcMutexGuard, Mutex, RawMutex};
use smallvec::SmallVec;
use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

const MOST_VERDICTS: usize = 8;

pub struct Call<'a> {
    queue: &'a Arc<Queue>,
    engine: &'a mut Engine,
    temporaries: Vec<Buffer>,
    holds: SmallVec<[Hold; 4]>,
    claims: SmallVec<[Claim; 4]>,
    /// Declared after the holds, since dropping one of these may free an allocation.
    owners: SmallVec<[Arc<dyn Any + Send + Sync>; 8]>,
}

struct Hold {
    id: u64,
    allocation: ArcMutexGuard<RawMutex, Allocation>,
    is_written: bool,
    /// Whether the call relies on having checked the contents.
    is_trusted: bool,
}

struct Claim {
    name: &'static str,
    addresses: Range<usize>,
    is_output: bool,
}

impl<'a> Call<'a> {
    pub(super) fn new(queue: &'a Arc<Queue>, engine: &'a mut Engine) -> Self {
        let (holds, claims, owners) = Default::default();
        Self { queue, engine, temporaries: Vec::new(), holds, claims, owners }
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
    pub fn write<T: Copy>(&mut self, name: &'static str, pointer: Ptr, len: usize) -> Result<Span<T>> {
        let span = self.locate::<T>(name, pointer, len, true)?;
        let addresses = addresses_of(span);
        match self.claims.iter().find(|claim| overlap(&claim.addresses, &addresses)) {
            Some(other) if other.is_output => refuse!("{name} overlaps {}, and both are written", other.name),
            Some(other) => return Err(Error::Internal(format!("{} was claimed before the output {name}", other.name))),
            None => self.claims.push(Claim { name, addresses, is_output: true }),
        }
        Ok(span)
    }

    /// Claims `len` values that the routine only reads. A null pointer will do for none.
    pub fn read<T: Copy>(&mut self, name: &'static str, pointer: Ptr, len: usize) -> Result<Span<T>> {
        self.read_unless(name, pointer, len, |_, _| false)
    }

    /// As `read`, but the very cells of an output are not copied: for a routine that works cell by cell.
    pub fn read_in_place<T: Copy>(&mut self, name: &'static str, pointer: Ptr, len: usize) -> Result<Span<T>> {
        self.read_unless(name, pointer, len, |input, output| input == output)
    }

    /// Claims the rest of an allocation for code that cannot be checked, and so may write any of it.
    pub fn expose(&mut self, name: &'static str, pointer: Ptr) -> Result<Span<u8>> {
        let len = self.remaining_bytes(name, pointer)?;
        self.locate(name, pointer, len, true)
    }

    /// The bytes from a pointer to the end of its allocation.
    pub fn remaining_bytes(&mut self, name: &'static str, pointer: Ptr) -> Result<usize> {
        if pointer.is_null() { Ok(0) } else { self.rest(name, pointer).map(|(_, rest)| rest.len()) }
    }

    /// Lets a call go on to another routine, whose inputs and outputs may be those of the last one.
    pub fn next_step(&mut self) {
        self.claims.clear();
    }

    /// Memory that lasts until the call ends.
    pub fn temporary<T: Copy>(&mut self, len: usize) -> Result<Span<T>> {
        Ok(self.keep(Buffer::of::<T>(self.queue, len)?))
    }

    pub fn keep<T: Copy>(&mut self, buffer: Buffer) -> Span<T> {
        let span = buffer.span();
        self.temporaries.push(buffer);
        span
    }

    /// Keeps something alive until the call has let go of its allocations.
    pub fn retain(&mut self, owner: Arc<dyn Any + Send + Sync>) {
        self.owners.push(owner);
    }

    /// Identifies the present contents of `span`, which was claimed at `pointer`. `None` if it is empty or a copy,
    /// or if the host can write it unseen.
    pub fn stamp<T: Copy>(&self, pointer: Ptr, span: Span<T>) -> Option<Stamp> {
        let hold = self.holds.iter().find(|hold| hold.id == pointer.allocation)?;
        let buffer = hold.allocation.buffer.as_ref().filter(|buffer| buffer.keeper().is_none())?;
        let start = buffer.span::<u8>().address();
        let is_original = !span.is_empty() && span.address().checked_sub(start) == usize::try_from(pointer.offset).ok();
        is_original.then_some(Stamp { place: pointer, version: hold.allocation.version })
    }

    /// Makes the call fail, rather than go on, if another stream should get to write this claimed allocation.
    pub fn trust(&mut self, pointer: Ptr) {
        self.holds.iter_mut().filter(|hold| hold.id == pointer.allocation).for_each(|hold| hold.is_trusted = true);
    }

    pub fn recall(&self, row_pointers: Stamp, matches: impl Fn(&Verdict) -> bool) -> Option<Verdict> {
        let hold = self.holds.iter().find(|hold| hold.id == row_pointers.place.allocation)?;
        hold.allocation
            .verdicts
            .iter()
            .find(|verdict| verdict.row_pointers == row_pointers && matches(verdict))
            .copied()
    }

    pub fn remember(&mut self, verdict: Verdict) {
        if let Some(hold) = self.holds.iter_mut().find(|hold| hold.id == verdict.row_pointers.place.allocation) {
            hold.allocation.verdicts.truncate(MOST_VERDICTS - 1);
            hold.allocation.verdicts.insert(0, verdict);
        }
    }

    fn read_unless<T: Copy>(
        &mut self,
        name: &'static str,
        pointer: Ptr,
        len: usize,
        is_harmless: fn(&Range<usize>, &Range<usize>) -> bool,
    ) -> Result<Span<T>> {
        let span = self.locate::<T>(name, pointer, len, false)?;
        let addresses = addresses_of(span);
        let is_hazard = |output: &Range<usize>| overlap(output, &addresses) && !is_harmless(&addresses, output);
        if self.claims.iter().any(|claim| claim.is_output && is_hazard(&claim.addresses)) {
            let copy = self.temporary(len)?;
            self.queue.copy(span, copy)?;
            return Ok(copy);
        }
        self.claims.push(Claim { name, addresses, is_output: false });
        Ok(span)
    }

    fn locate<T: Copy>(&mut self, name: &'static str, pointer: Ptr, len: usize, is_output: bool) -> Result<Span<T>> {
        let bytes = len as u128 * size_of::<T>() as u128;
        if pointer.is_null() {
            return if len == 0 { Ok(Span::EMPTY) } else { refuse!("{name} is null, but needs {bytes} bytes") };
        }
        let (at, rest) = self.rest(name, pointer)?;
        let (offset, width) = (pointer.offset, align_of::<T>());
        if bytes > rest.len() as u128 {
            refuse!("{name} needs {bytes} bytes, but its allocation has {} from offset {offset}", rest.len());
        }
        if !rest.address().is_multiple_of(width) {
            refuse!("{name} is at byte offset {offset}, which is not a multiple of its alignment, {width}");
        }
        let hold = &mut self.holds[at];
        hold.is_written |= is_output;
        if is_output { hold.allocation.begin_write(self.queue) } else { hold.allocation.begin_read(self.queue) }?;
        Ok(rest.part(0, bytes as usize).cast())
    }

    /// Holds a pointer's allocation. Returns the hold's index, and the memory from the pointer on.
    fn rest(&mut self, name: &'static str, pointer: Ptr) -> Result<(usize, Span<u8>)> {
        let at = self.hold(name, pointer.allocation)?;
        let buffer = self.holds[at].allocation.buffer.as_ref();
        let buffer = buffer.ok_or_else(|| allocation::freed(name, pointer.allocation))?;
        let (home, here) = (buffer.queue().device.ordinal, self.device().ordinal);
        if home != here {
            refuse!("{name} is on device {home}, but the call is on device {here}");
        }
        let Some(offset) = usize::try_from(pointer.offset).ok().filter(|&offset| offset <= buffer.bytes()) else {
            refuse!("{name} is at offset {}, outside its allocation of {} bytes", pointer.offset, buffer.bytes());
        };
        Ok((at, buffer.span::<u8>().part(offset, buffer.bytes() - offset)))
    }

    fn hold(&mut self, name: &str, id: u64) -> Result<usize> {
        if let Some(at) = self.holds.iter().position(|hold| hold.id == id) {
            return Ok(at);
        }
        let wanted = allocation::find(name, id)?;
        match wanted.try_lock_arc() {
            Some(allocation) => self.holds.push(Hold { id, allocation, is_written: false, is_trusted: false }),
            None => self.wait_for(id, wanted)?,
        }
        self.hold(name, id)
    }

    /// Lets go of every allocation and takes them all again in the order of their ids, which cannot deadlock.
    #[cold]
    fn wait_for(&mut self, id: u64, wanted: Arc<Mutex<Allocation>>) -> Result<()> {
        let mut all = vec![(id, wanted, None)];
        for hold in self.holds.drain(..) {
            let before = (hold.is_written, hold.is_trusted, hold.allocation.version);
            all.push((hold.id, ArcMutexGuard::into_arc(hold.allocation), Some(before)));
        }
        all.sort_by_key(|entry| entry.0);
        for (id, allocation, before) in all {
            let mut allocation = allocation.lock_arc();
            let (is_written, is_trusted, version) = before.unwrap_or_default();
            if before.is_some() {
                if allocation.buffer.is_none() {
                    return Err(allocation::freed("an operand", id));
                }
                if is_trusted && allocation.version != version {
                    refuse!("another stream wrote to the indices in allocation {id} during the call");
                }
                if is_written { allocation.begin_write(self.queue) } else { allocation.begin_read(self.queue) }?;
            }
            self.holds.push(Hold { id, allocation, is_written, is_trusted });
        }
        Ok(())
    }
}

fn addresses_of<T: Copy>(span: Span<T>) -> Range<usize> {
    span.address()..span.address() + span.bytes().len()
}

fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start.max(b.start) < a.end.min(b.end)
}
