//! The matrices that Java holds, each under an id.
//!
//! An operation locks all its matrices before it looks at any, so it sees each wholly before or wholly after another
//! operation. Work on other streams follows in the same order, since each allocation orders its users.

use super::jvm::Jvm;
use super::lease::id_of;
use super::values::from_java;
use crate::error::{Error, Result};
use crate::memory::Table;
use crate::ops::matrix::Stored;
use jni::sys::jobject;
use parking_lot::{RwLock, RwLockReadGuard};
use smallvec::SmallVec;
use std::sync::Arc;

static MATRICES: Table<RwLock<Stored>> = Table::new("matrix");

pub type Held = Arc<RwLock<Stored>>;

pub fn register(matrix: Result<Stored>) -> Result<i64> {
    Ok(MATRICES.insert(RwLock::new(matrix?)) as i64)
}

/// A call that is using the matrix keeps its memory until it ends. Closing again does nothing.
pub fn close(id: i64) -> Result<()> {
    drop(MATRICES.remove(id as u64));
    Ok(())
}

/// Runs a routine that writes none of its operands.
pub fn read<const N: usize, R>(operands: [&Held; N], routine: impl FnOnce([&Stored; N]) -> Result<R>) -> Result<R> {
    with_locks(operands, None, |operands, _| Ok((routine(operands)?, None)))
}

/// Runs a routine that gives a new matrix, and returns its id.
pub fn make<const N: usize>(operands: [&Held; N], routine: impl FnOnce([&Stored; N]) -> Result<Stored>) -> Result<i64> {
    register(read(operands, routine))
}

/// Runs a routine that changes the values of `target`, which may be among the operands.
pub fn change<const N: usize>(
    target: &Held,
    operands: [&Held; N],
    routine: impl FnOnce(&Stored, [&Stored; N]) -> Result<()>,
) -> Result<()> {
    with_locks(operands, Some(target), |operands, target| {
        target.map_or(Ok(()), |target| routine(target, operands)).map(|()| ((), None))
    })
}

/// Where a result goes: into a matrix that Java has, or under a new id.
pub struct Destination(Option<Held>);

impl Destination {
    /// Returns the id of a new result, and else 0.
    pub fn fill<const N: usize>(
        &self,
        operands: [&Held; N],
        routine: impl FnOnce([&Stored; N], Option<&Stored>) -> Result<Stored>,
    ) -> Result<i64> {
        with_locks(operands, self.0.as_ref(), |operands, into| {
            let result = routine(operands, into)?;
            Ok(if into.is_none() { (register(Ok(result))?, None) } else { (0, (!result.is_dense()).then_some(result)) })
        })
    }
}

/// Takes each lock once and in the order of addresses, which cannot deadlock. `body` may give what `written` becomes.
fn with_locks<const N: usize, R>(
    operands: [&Held; N],
    written: Option<&Held>,
    body: impl FnOnce([&Stored; N], Option<&Stored>) -> Result<(R, Option<Stored>)>,
) -> Result<R> {
    let mut all: SmallVec<[&Held; 5]> = operands.into_iter().chain(written).collect();
    all.sort_unstable_by_key(|matrix| Arc::as_ptr(matrix));
    all.dedup_by_key(|matrix| Arc::as_ptr(matrix));
    let (mut readers, mut writer) = (SmallVec::<[(&Held, RwLockReadGuard<Stored>); 5]>::new(), None);
    for matrix in all {
        match written.is_some_and(|written| Arc::ptr_eq(written, matrix)) {
            true => writer = Some(matrix.write()),
            false => readers.push((matrix, matrix.read())),
        }
    }
    let locked = operands.map(|operand| {
        let reader = readers.iter().find(|reader| Arc::ptr_eq(reader.0, operand));
        reader.map(|reader| &*reader.1).or(writer.as_deref()).expect("each operand is locked")
    });
    let (outcome, replacement) = body(locked, writer.as_deref())?;
    if let Some((writer, replacement)) = writer.as_deref_mut().zip(replacement) {
        *writer = replacement;
    }
    Ok(outcome)
}

from_java!(Option<Held>, jobject, "Handle", |jvm, handle, _| id_of(jvm, handle).map(|id| MATRICES.get(id)).transpose());
from_java!(Held, jobject, "Handle", |jvm, handle, name| {
    Option::from_java(jvm, handle, name)?.ok_or_else(|| Error::Invalid(format!("{name} is null")))
});
from_java!(Destination, jobject, "Handle", |jvm, handle, name| Option::from_java(jvm, handle, name).map(Destination));
