//! A call's hold on one allocation. Calls that only read it share it.

use super::allocation::{Allocation, Users};
use crate::backend::Queue;
use crate::error::Result;
use parking_lot::{ArcRwLockReadGuard, ArcRwLockWriteGuard, Mutex, RawRwLock};
use std::sync::Arc;

enum Lock {
    Shared(ArcRwLockReadGuard<RawRwLock, Mutex<Users>>),
    Sole(ArcRwLockWriteGuard<RawRwLock, Mutex<Users>>),
}

pub(super) struct Hold {
    pub id: u64,
    /// Declared before the allocation, whose last holder frees it.
    lock: Option<Lock>,
    pub allocation: Arc<Allocation>,
    pub is_written: bool,
    /// Whether the call relies on having checked the contents.
    pub is_trusted: bool,
    /// The allocation's version when the lock was last let go.
    version_left: u64,
}

impl Hold {
    /// It is not locked yet.
    #[inline]
    pub fn new(id: u64, allocation: Arc<Allocation>, is_written: bool) -> Self {
        Self { id, lock: None, allocation, is_written, is_trusted: false, version_left: 0 }
    }

    /// Whether it has the lock that its use needs. A program's memory on a GPU needs none.
    pub fn is_locked(&self) -> bool {
        match self.lock {
            None => self.allocation.users.is_none(),
            Some(Lock::Shared(_)) => !self.is_written,
            Some(Lock::Sole(_)) => true,
        }
    }

    /// Takes that lock, if it can without waiting or `may_wait`.
    pub fn lock(&mut self, may_wait: bool) {
        self.unlock();
        self.lock = self.allocation.users.as_ref().and_then(|users| match (self.is_written, may_wait) {
            (true, true) => Some(Lock::Sole(users.write_arc())),
            (true, false) => users.try_write_arc().map(Lock::Sole),
            (false, true) => Some(Lock::Shared(users.read_arc())),
            (false, false) => users.try_read_arc().map(Lock::Shared),
        });
    }

    pub fn unlock(&mut self) {
        let Some(mut lock) = self.lock.take() else { return };
        self.version_left = self.allocation.version();
        if let Lock::Sole(users) = &mut lock {
            users.get_mut().end_write();
        }
    }

    /// As `unlock`, where the use never began.
    pub fn abandon(&mut self) {
        self.lock = None;
    }

    /// Whether another call has written it while it was not locked.
    pub fn has_changed(&self) -> bool {
        self.lock.is_some() && self.allocation.version() != self.version_left
    }

    pub fn is_freed(&mut self) -> bool {
        self.with_users(|users| users.is_freed).unwrap_or(false)
    }

    /// Orders `queue` after the uses that this one must follow.
    pub fn begin_use(&mut self, queue: &Arc<Queue>) -> Result<()> {
        let begin = if self.is_written { Users::begin_write } else { Users::begin_read };
        self.with_users(|users| begin(users, queue.home())).unwrap_or(Ok(()))
    }

    fn with_users<R>(&mut self, body: impl FnOnce(&mut Users) -> R) -> Option<R> {
        self.lock.as_mut().map(|lock| match lock {
            Lock::Shared(users) => body(&mut users.lock()),
            Lock::Sole(users) => body(users.get_mut()),
        })
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        self.unlock();
    }
}

#[cfg(test)]
mod tests {
    use crate::backend::Buffer;
    use crate::error::Result;
    use crate::memory::{StreamId, adopt, free};

    /// The inner call would never end if it waited for the outer one.
    #[test]
    fn a_reader_shares_an_allocation_and_may_go_on_to_write_it() -> Result<()> {
        let (outer, inner) = (StreamId::open(0)?, StreamId::open(0)?);
        let memory = outer.run(|call| Buffer::new(call.queue(), 1).map(adopt))?;
        let read = || inner.run(|call| call.queue().read(call.read::<u8>("x", memory, 1)?));
        outer.run(|call| {
            let before = call.queue().read(call.read::<u8>("x", memory, 1)?)?;
            assert_eq!(read()?, before);
            call.next_step();
            call.queue().fill(call.write::<u8>("x", memory, 1)?, 7)
        })?;
        assert_eq!(read()?, [7]);
        free(memory).and(outer.close()).and(inner.close())
    }
}
