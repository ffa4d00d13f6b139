//! Memory that both the host and a device can reach.
//!
//! Java may hold a view of it for longer than the allocation lives. So its addresses belong to a keeper, which each
//! view shares, and a stale view reads zeros or old values but never faults.

use super::cuda::Gpu;
use super::{Buffer, Queue};
use crate::error::{Error, Result};
use crate::ram::Mapping;
use std::any::Any;
use std::sync::Arc;

pub type Keeper = Arc<dyn Any + Send + Sync>;

/// Gives a mapping's pages back as soon as the allocation is freed.
struct Pages {
    mapping: Arc<Mapping>,
    pinned_by: Option<&'static Gpu>,
}

impl Drop for Pages {
    fn drop(&mut self) {
        let (address, bytes) = (self.mapping.address, self.mapping.bytes);
        // SAFETY: the buffer has waited for its queue, and the mapping stays in place.
        unsafe {
            if let Some(Err(error)) = self.pinned_by.map(|gpu| gpu.unpin(address)) {
                log::warn!("{error}");
            }
            libc::madvise(address as _, bytes, libc::MADV_DONTNEED);
        }
    }
}

/// Pinned or managed memory, which are one thing on the host back end.
pub fn allocate_host_visible(queue: &Arc<Queue>, bytes: usize, is_managed: bool) -> Result<Buffer> {
    let (device, gpu) = (queue.device, queue.device.hardware.as_cuda());
    if let Some(gpu) = gpu.filter(|_| is_managed) {
        let managed = Arc::new(device.with_room(bytes, || gpu.allocate_managed(bytes))?);
        // SAFETY: the keeper owns the memory.
        return Ok(unsafe { Buffer::foreign(queue, managed.address, bytes, Box::new(()), Some(managed)) });
    }
    let mapping = Arc::new(Mapping::new(bytes).ok_or(Error::HostOutOfMemory { requested: bytes })?);
    // SAFETY: the keeper owns the mapping, and `Pages` unpins it first.
    unsafe {
        gpu.map_or(Ok(()), |gpu| gpu.pin(mapping.address, bytes))?;
        let pages = Box::new(Pages { mapping: Arc::clone(&mapping), pinned_by: gpu });
        Ok(Buffer::foreign(queue, mapping.address, bytes, pages, Some(mapping)))
    }
}
