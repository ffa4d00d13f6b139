//! Claims that outlast their calls, for work that is recorded once and run again.

use super::allocation::{self, Ptr};
use crate::backend::Buffer;
use rustc_hash::FxHashMap;
use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

type Owner = Arc<dyn Any + Send + Sync>;

/// `Call::keep_claims` fills it, and `Call::claim_again` orders a later call as those claims were ordered.
///
/// It holds whatever the calls retained, such as the memory of matrices. It locks nothing, and does not stop a program
/// from freeing its own memory.
#[derive(Default)]
pub struct Kept {
    /// Whether each allocation is written.
    allocations: BTreeMap<u64, bool>,
    /// By address, so that each is held once.
    owners: FxHashMap<usize, Owner>,
}

/// As an allocation, it is ordered among the streams that use it.
struct Temporary(Ptr);

impl Drop for Temporary {
    fn drop(&mut self) {
        if let Err(error) = allocation::free(self.0) {
            log::warn!("could not free a temporary: {error}");
        }
    }
}

impl Kept {
    /// Each id, and whether the allocation is written.
    pub fn allocations(&self) -> impl Iterator<Item = (u64, bool)> {
        self.allocations.iter().map(|(&id, &is_written)| (id, is_written))
    }

    /// Keeps memory that the work uses besides its claims, until both this and the result have been dropped.
    pub fn adopt(&mut self, buffer: Buffer) -> Owner {
        let pointer = allocation::adopt(buffer);
        let owner: Owner = Arc::new(Temporary(pointer));
        self.note(pointer.allocation, true);
        self.retain(&owner);
        owner
    }

    pub fn retain(&mut self, owner: &Owner) {
        self.owners.entry(Arc::as_ptr(owner).addr()).or_insert_with(|| Arc::clone(owner));
    }

    pub(super) fn note(&mut self, id: u64, is_written: bool) {
        *self.allocations.entry(id).or_default() |= is_written;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::{Error, Result};
    use crate::memory::{StreamId, adopt, free, inspect};

    #[test]
    fn kept_claims_are_made_again_until_their_memory_is_freed() -> Result<()> {
        let (first, second, mut kept) = (StreamId::open(0)?, StreamId::open(0)?, Kept::default());
        let allocate = || first.run(|call| Buffer::new(call.queue(), 64).map(adopt));
        let (input, output) = (allocate()?, allocate()?);
        first.run(|call| {
            let _ = (call.write::<u8>("y", output, 64)?, call.read::<u8>("x", input, 64)?);
            call.keep_claims(&mut kept);
            kept.adopt(Buffer::new(call.queue(), 8)?);
            Ok(())
        })?;
        let (listed, kept) = (kept.allocations().collect::<Vec<_>>(), Arc::new(kept));
        assert_eq!(listed[..2], [(input.allocation, false), (output.allocation, true)]);
        let stamp = |pointer| first.run(|call| call.read::<u8>("x", pointer, 64).map(|span| call.stamp(pointer, span)));
        let before = [stamp(input)?, stamp(output)?];
        second.run(|call| call.claim_again(&kept))?;
        assert!(stamp(input)? == before[0] && stamp(output)? != before[1]);

        free(input)?;
        assert!(matches!(second.run(|call| call.claim_again(&kept)), Err(Error::Closed(_))));
        assert_eq!(inspect("", listed[2].0, Buffer::bytes)?, 8);
        drop(kept);
        assert!(inspect("", listed[2].0, Buffer::bytes).is_err());
        free(output).and(first.close()).and(second.close())
    }
}
