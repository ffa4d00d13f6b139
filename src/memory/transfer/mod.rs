//! Copies between host memory and a device, by one of three paths.
//!
//! - A tiny upload goes through a buffer of the thread's own, and the driver takes it along with its commands.
//! - What fits a slot of pinned memory goes through one, on the caller's thread and queue.
//! - Anything larger goes through the pipeline: worker threads fill or empty a ring while the copy engine runs.
//!
//! No path waits for earlier work on the device while it has the host's memory: a pinned Java array stalls the
//! collector.

mod crew;
mod pipeline;
mod recode;
mod staging;
#[cfg(target_arch = "x86_64")]
mod streaming;
mod together;

pub use recode::Recoding;
pub use staging::pinned_bytes;
pub use together::{Download, download_all};

use crate::backend::{Queue, Span};
use crate::error::Result;
use bytemuck::Pod;
use staging::{RING, SLOT_BYTES, SLOTS};
use std::cell::RefCell;

const TINY_BYTES: usize = 32 << 10;

/// Memory that can be reached only for a while, such as a Java array.
pub trait HostMemory {
    fn bytes(&self) -> usize;
    fn read(&self, reader: &mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()>;
    fn write(&mut self, writer: &mut dyn FnMut(&mut [u8]) -> Result<()>) -> Result<()>;
}

impl<T: Pod> HostMemory for Vec<T> {
    fn bytes(&self) -> usize {
        size_of_val(self.as_slice())
    }

    fn read(&self, reader: &mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()> {
        reader(bytemuck::cast_slice(self))
    }

    fn write(&mut self, writer: &mut dyn FnMut(&mut [u8]) -> Result<()>) -> Result<()> {
        writer(bytemuck::cast_slice_mut(self))
    }
}

thread_local! {
    static BOUNCE: RefCell<Vec<u8>> = RefCell::new(vec![0; TINY_BYTES]);
}

/// Fills `target` from the start of `source`, which may be changed as soon as this returns.
pub fn upload(queue: &Queue, source: &dyn HostMemory, target: Span<u8>, recoding: Recoding) -> Result<()> {
    let bytes = recoding.host_bytes(target.len());
    if bytes > SLOT_BYTES {
        if let Some(mut ring) = RING.borrow(queue.device, true)? {
            if !pipeline::fits(&mut ring, target, recoding) {
                queue.synchronize()?;
            }
            return source.read(&mut |host| pipeline::upload(queue, &mut ring, &host[..bytes], target, recoding));
        }
    } else if (bytes > TINY_BYTES || bytes > 0 && recoding == Recoding::OnDevice)
        && let Some(mut slot) = SLOTS.borrow(queue.device, false)?
    {
        source.read(&mut |host| {
            recoding.stage(&host[..bytes], slot.bytes(), false);
            Ok(())
        })?;
        slot.send(queue, 0, target, recoding)?;
        return slot.mark(queue, 0);
    }
    upload_unpinned(queue, source, target, recoding)
}

/// Fills the start of `target` from `source`. It needs no free memory on the device.
pub fn download(queue: &Queue, source: Span<u8>, target: &mut dyn HostMemory, recoding: Recoding) -> Result<()> {
    let bytes = recoding.host_bytes(source.len());
    if bytes > SLOT_BYTES {
        queue.synchronize()?;
        if let Some(mut ring) = RING.borrow(queue.device, true)? {
            return target
                .write(&mut |host| pipeline::download(queue, &mut ring, source, &mut host[..bytes], recoding));
        }
    } else if bytes > 0
        && let Some(mut slot) = SLOTS.borrow(queue.device, false)?
    {
        slot.fetch(queue, source, 0, recoding)?;
        queue.synchronize()?;
        return target.write(&mut |host| {
            recoding.unstage(slot.bytes(), &mut host[..bytes], false);
            Ok(())
        });
    }
    download_unpinned(queue, source, target, recoding)
}

/// Also serves a transfer of any size when there is no pinned memory to be had.
fn upload_unpinned(queue: &Queue, source: &dyn HostMemory, target: Span<u8>, recoding: Recoding) -> Result<()> {
    through_bounce(target, recoding, |recoding, bounce, host_range, target| {
        source.read(&mut |host| {
            recoding.stage(&host[host_range.clone()], bounce, false);
            Ok(())
        })?;
        queue.write(bounce, target)
    })
}

fn download_unpinned(queue: &Queue, source: Span<u8>, target: &mut dyn HostMemory, recoding: Recoding) -> Result<()> {
    through_bounce(source, recoding, |recoding, bounce, host_range, source| {
        queue.device.hardware.read(queue.raw, source, bounce)?;
        target.write(&mut |host| {
            recoding.unstage(bounce, &mut host[host_range.clone()], false);
            Ok(())
        })
    })
}

fn through_bounce(
    memory: Span<u8>,
    recoding: Recoding,
    mut step: impl FnMut(Recoding, &mut [u8], std::ops::Range<usize>, Span<u8>) -> Result<()>,
) -> Result<()> {
    // The device cannot reach memory that is not pinned.
    let recoding = if recoding == Recoding::OnDevice { Recoding::OnHost } else { recoding };
    BOUNCE.with_borrow_mut(|bounce| {
        (0..memory.len()).step_by(TINY_BYTES).try_for_each(|start| {
            let len = TINY_BYTES.min(memory.len() - start);
            let host_range = recoding.host_bytes(start)..recoding.host_bytes(start + len);
            step(recoding, &mut bounce[..len], host_range, memory.part(start, len))
        })
    })
}
