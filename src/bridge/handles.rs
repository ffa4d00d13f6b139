//! The matrices that Java holds, each under a handle. 0 stands for none.

use super::jvm::Jvm;
use super::values::from_java;
use crate::error::Result;
use crate::memory::Table;
use crate::ops::matrix::Stored;
use parking_lot::Mutex;

static MATRICES: Table<Mutex<Stored>> = Table::new("matrix");

pub fn register(matrix: Result<Stored>) -> Result<i64> {
    Ok(MATRICES.insert(Mutex::new(matrix?)) as i64)
}

/// A call that is using the matrix keeps its memory until it ends. Closing again does nothing.
pub fn close(handle: i64) -> Result<()> {
    drop(MATRICES.remove(handle as u64));
    Ok(())
}

fn find(handle: i64) -> Result<Stored> {
    Ok(MATRICES.get(handle as u64)?.lock().clone())
}

/// Where a result goes: into a matrix that Java has, or under a new handle.
pub struct Destination(Option<(i64, Stored)>);

impl Destination {
    pub fn fill(&self, routine: impl FnOnce(Option<&Stored>) -> Result<Stored>) -> Result<i64> {
        let Some((handle, into)) = &self.0 else { return register(routine(None)) };
        let result = routine(Some(into))?;
        if !result.is_dense() {
            *MATRICES.get(*handle as u64)?.lock() = result;
        }
        Ok(*handle)
    }
}

from_java!(Stored, i64, "long", |_, handle, _| find(handle));
from_java!(Option<Stored>, i64, "long", |_, handle, _| (handle != 0).then(|| find(handle)).transpose());
from_java!(Destination, i64, "long", |_, handle, _| {
    Ok(Destination(if handle == 0 { None } else { Some((handle, find(handle)?)) }))
});
