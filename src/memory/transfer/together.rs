//! Several small downloads for the price of one wait.

use super::staging::{SLOT_BYTES, SLOTS};
use super::{HostMemory, Recoding, download};
use crate::backend::{Queue, Span};
use crate::error::Result;

pub type Download<'a> = (Span<u8>, &'a mut dyn HostMemory, Recoding);

/// As `download` for each part.
pub fn download_all(queue: &Queue, parts: &mut [Download]) -> Result<()> {
    let mut starts = vec![0];
    for (source, _, recoding) in parts.iter() {
        starts.push(starts[starts.len() - 1] + recoding.staged_bytes(source.len()).next_multiple_of(64));
    }
    let slot = if starts[parts.len()] <= SLOT_BYTES { SLOTS.borrow(queue.device, false)? } else { None };
    let Some(mut slot) = slot else {
        return parts
            .iter_mut()
            .try_for_each(|(source, target, recoding)| download(queue, *source, *target, *recoding));
    };
    let fetched = parts.iter().zip(&starts).try_for_each(|(part, &start)| slot.fetch(queue, part.0, start, part.2));
    queue.synchronize().and(fetched)?;
    parts.iter_mut().zip(starts).try_for_each(|((source, target, recoding), start)| {
        target.write(&mut |host| {
            recoding.unstage(&slot.bytes()[start..], &mut host[..recoding.host_bytes(source.len())], false);
            Ok(())
        })
    })
}
