//! One call's claims on memory: the only way from a pointer to a view.
//!
//! A claim checks the pointer, holds its allocation until the call ends, and orders the call's queue after whatever
//! other queues have done to it, unless that is a program's business. A routine claims its outputs first. An input that overlaps one is then copied, so
//! that the back ends never meet an overlap.

use super::allocation::{self, Allocation, Ptr, Stamp, Users, Verdict};
use crate::backend::{Buffer, Device, Engine, Queue, Span, callback};
use crate::error::{Error, Result, refuse};
use parking_lot::{ArcMutexGuard, RawMutex};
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
    users: Option<ArcMutexGuard<RawMutex, Users>>,
    allocation: Arc<Allocation>,
    is_written: bool,
    /// Whether the call relies on having checked the contents.
    is_trusted: bool,
}

impl Hold {
    fn begin_use(&mut self, queue: &Arc<Queue>) -> Result<()> {
        let Some(users) = &mut self.users else { return Ok(()) };
        if self.is_written { users.begin_write(queue) } else { users.begin_read(queue) }
    }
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

    /// Holds a program's allocation on a GPU, for code that is known to stay within it.
    pub fn reach(&mut self, name: &'static str, id: u64, is_written: bool) -> Result<()> {
        let allocation = allocation::find(name, id)?;
        if is_written {
            allocation.note_write();
        }
        self.owners.push(allocation);
        Ok(())
    }

    /// The name of a claimed output that has one of these addresses.
    pub fn output_within(&self, addresses: Range<usize>) -> Option<&'static str> {
        self.claims
            .iter()
            .find(|claim| claim.is_output && overlap(&claim.addresses, &addresses))
            .map(|claim| claim.name)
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
        if is_output {
            hold.allocation.note_write();
        }
        hold.begin_use(self.queue)?;
        Ok(rest.part(0, bytes as usize).cast())
    }

    /// Holds a pointer's allocation. Returns the hold's index, and the memory from the pointer on.
    fn rest(&mut self, name: &'static str, pointer: Ptr) -> Result<(usize, Span<u8>)> {
        let at = self.hold(name, pointer.allocation)?;
        let buffer = &self.holds[at].allocation.buffer;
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
        callback::wait_before(Some(self.queue));
        let allocation = allocation::find(name, id)?;
        let attempt = allocation.users.as_ref().map(|users| users.try_lock_arc());
        let is_taken = matches!(attempt, Some(None));
        self.holds.push(Hold { id, users: attempt.flatten(), allocation, is_written: false, is_trusted: false });
        if is_taken {
            self.lock_in_order()?;
        }
        if self.holds.last().and_then(|hold| hold.users.as_ref()).is_some_and(|users| users.is_freed) {
            self.holds.pop();
            return Err(allocation::freed(name, id));
        }
        Ok(self.holds.len() - 1)
    }

    /// Lets go of every lock and takes them all again in the order of their ids, which cannot deadlock.
    #[cold]
    fn lock_in_order(&mut self) -> Result<()> {
        let versions: Vec<_> = self.holds.iter().map(|hold| hold.allocation.version()).collect();
        self.holds.iter_mut().for_each(|hold| hold.users = None);
        let mut ordered: Vec<_> = self.holds.iter_mut().collect();
        ordered.sort_by_key(|hold| hold.id);
        ordered.into_iter().for_each(|hold| hold.users = hold.allocation.users.as_ref().map(|users| users.lock_arc()));
        let earlier = self.holds.len() - 1;
        for (hold, version) in self.holds[..earlier].iter_mut().zip(versions).filter(|(hold, _)| hold.users.is_some()) {
            if hold.users.as_ref().is_some_and(|users| users.is_freed) {
                return Err(allocation::freed("an operand", hold.id));
            }
            if hold.is_trusted && hold.allocation.version() != version {
                refuse!("another stream wrote to the indices in allocation {} during the call", hold.id);
            }
            if hold.is_written {
                hold.allocation.note_write();
            }
            hold.begin_use(self.queue)?;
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
