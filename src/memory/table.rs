//! Objects that Java holds by id. An id is never used again, so a destroyed object stays refused.

use crate::error::{Error, Result};
use parking_lot::RwLock;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub struct Table<T> {
    noun: &'static str,
    next_id: AtomicU64,
    entries: RwLock<FxHashMap<u64, Arc<T>>>,
}

impl<T> Table<T> {
    pub const fn new(noun: &'static str) -> Self {
        Self { noun, next_id: AtomicU64::new(1), entries: RwLock::new(FxHashMap::with_hasher(FxBuildHasher)) }
    }

    pub fn insert(&self, value: T) -> u64 {
        let id = self.next_id.fetch_add(1, Relaxed);
        self.entries.write().insert(id, Arc::new(value));
        id
    }

    pub fn get(&self, id: u64) -> Result<Arc<T>> {
        self.entries.read().get(&id).cloned().ok_or_else(|| self.gone())
    }

    /// The object is dropped once the calls that are using it have ended.
    pub fn remove(&self, id: u64) -> Result<Arc<T>> {
        self.entries.write().remove(&id).ok_or_else(|| self.gone())
    }

    /// Never waits: while the table is being changed, the answer is yes.
    pub fn may_have(&self, matches: impl Fn(&Arc<T>) -> bool) -> bool {
        self.entries.try_read().is_none_or(|entries| entries.values().any(matches))
    }

    #[cold]
    fn gone(&self) -> Error {
        Error::Closed(format!("the {} has been destroyed", self.noun))
    }
}
