//! The table of allocations. An id is never used again, so a freed pointer stays refused.

use super::Table;
use crate::backend::{Buffer, Queue};
use crate::error::{Error, Result, refuse};
use parking_lot::Mutex;
use smallvec::SmallVec;
use std::sync::Arc;

/// A place in an allocation, as Java names it. Nothing about it has been checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ptr {
    pub allocation: u64,
    pub offset: i64,
}

impl Ptr {
    pub const NULL: Self = Self { allocation: 0, offset: 0 };

    pub fn is_null(self) -> bool {
        self.allocation == 0
    }

    pub fn plus(self, bytes: i64) -> Self {
        Self { offset: self.offset.saturating_add(bytes), ..self }
    }
}

/// Two stamps are equal only if they are of the same place, and nothing has written to its allocation in between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub(super) place: Ptr,
    pub(super) version: u64,
}

/// That a sparse pattern was found valid. It is kept with the allocation of the row pointers.
#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    pub row_pointers: Stamp,
    pub column_indices: Stamp,
    /// Rows, columns, entries and index base.
    pub description: [usize; 4],
    pub is_canonical: bool,
    pub identity: u64,
}

pub(super) struct Allocation {
    /// `None` once it has been freed.
    pub buffer: Option<Buffer>,
    pub version: u64,
    pub verdicts: Vec<Verdict>,
    writer: Arc<Queue>,
    /// The other queues that have been ordered after the last write.
    readers: SmallVec<[Arc<Queue>; 1]>,
}

impl Allocation {
    pub fn begin_read(&mut self, queue: &Arc<Queue>) -> Result<()> {
        if self.writer.id != queue.id && self.readers.iter().all(|reader| reader.id != queue.id) {
            queue.order_after(&self.writer)?;
            self.readers.retain(|reader| !reader.is_retired());
            self.readers.push(Arc::clone(queue));
        }
        Ok(())
    }

    pub fn begin_write(&mut self, queue: &Arc<Queue>) -> Result<()> {
        self.version += 1;
        self.verdicts.clear();
        if self.writer.id != queue.id || !self.readers.is_empty() {
            self.readers.iter().chain([&self.writer]).try_for_each(|user| queue.order_after(user))?;
            self.readers.clear();
            self.writer = Arc::clone(queue);
        }
        Ok(())
    }
}

static ALLOCATIONS: Table<Mutex<Allocation>> = Table::new("allocation");

/// Makes a buffer an allocation, which lives until `free`.
pub fn adopt(buffer: Buffer) -> Ptr {
    let writer = Arc::clone(buffer.queue());
    let allocation =
        Allocation { buffer: Some(buffer), version: 0, verdicts: Vec::new(), writer, readers: SmallVec::new() };
    Ptr { allocation: ALLOCATIONS.insert(Mutex::new(allocation)), offset: 0 }
}

/// Waits for a call that is using the allocation, but not for the work that it queued.
pub fn free(pointer: Ptr) -> Result<()> {
    if pointer.offset != 0 {
        find("the pointer", pointer.allocation)?;
        refuse!(
            "the pointer is {} bytes from the start of its allocation, and only the start frees it",
            pointer.offset
        );
    }
    let removed = ALLOCATIONS.remove(pointer.allocation).map_err(|_| freed("the pointer", pointer.allocation))?;
    let mut allocation = removed.lock();
    let Some(buffer) = allocation.buffer.take() else { return Ok(()) };
    buffer.queue().device.hardware.bind()?;
    allocation.begin_write(buffer.queue())
}

/// Looks at an allocation's buffer, without using its memory.
pub fn inspect<R>(id: u64, look: impl FnOnce(&Buffer) -> R) -> Result<R> {
    find("the pointer", id)?.lock().buffer.as_ref().map(look).ok_or_else(|| freed("the pointer", id))
}

pub(super) fn find(name: &str, id: u64) -> Result<Arc<Mutex<Allocation>>> {
    ALLOCATIONS.get(id).map_err(|_| freed(name, id))
}

#[cold]
pub(super) fn freed(name: &str, id: u64) -> Error {
    Error::Closed(format!("{name} belongs to allocation {id}, which has been freed"))
}
