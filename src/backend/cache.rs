//! Plans and results that hold device memory and can be made again. A shortage of memory drops them all.

use parking_lot::Mutex;
use std::any::Any;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const CAPACITY: usize = 64;

#[derive(Default)]
pub struct Cache {
    /// The most recently stored comes first.
    entries: Mutex<VecDeque<(Box<dyn Any + Send>, usize)>>,
    bytes: AtomicUsize,
}

impl Cache {
    /// Removes an entry, so that its user has it to itself until it is stored again.
    pub fn take<E: Any>(&self, matches: impl Fn(&E) -> bool) -> Option<Box<E>> {
        let mut entries = self.entries.lock();
        let at = entries.iter().position(|(entry, _)| entry.downcast_ref().is_some_and(&matches))?;
        let (entry, bytes) = entries.remove(at)?;
        self.bytes.fetch_sub(bytes, Relaxed);
        entry.downcast().ok()
    }

    pub fn store<E: Any + Send>(&self, entry: Box<E>, bytes: usize) {
        let mut entries = self.entries.lock();
        entries.push_front((entry, bytes));
        self.bytes.fetch_add(bytes, Relaxed);
        self.keep(&mut entries, CAPACITY);
    }

    pub fn clear(&self) {
        self.keep(&mut self.entries.lock(), 0);
    }

    pub fn bytes(&self) -> usize {
        self.bytes.load(Relaxed)
    }

    fn keep(&self, entries: &mut VecDeque<(Box<dyn Any + Send>, usize)>, count: usize) {
        for (entry, bytes) in entries.drain(count.min(entries.len())..) {
            drop(entry);
            self.bytes.fetch_sub(bytes, Relaxed);
        }
    }
}
