//! The process's pinned memory: a bounded number of lanes, made when first needed and lent to one transfer at a time.

use super::Recoding;
use crate::backend::{Device, Fence, Queue, QueueKind, Span};
use crate::error::Result;
use parking_lot::{Condvar, Mutex};
use smallvec::SmallVec;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, LazyLock};

pub fn slot_bytes() -> usize {
    super::tune("slot", 2 << 20)
}

/// One for each core, but always enough that a few threads can transfer at once.
pub static MOST_LANES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from).clamp(4, 16));

/// Pinned memory that one copy at a time passes through.
pub struct Slot {
    span: Span<u8>,
    fence: Fence,
    /// Whether the fence has been placed since it was last waited for.
    is_busy: bool,
}

impl Slot {
    /// Waits for the copy that is using the slot, if there is one.
    pub fn wait(&mut self) -> Result<()> {
        if self.is_busy {
            self.fence.wait()?;
            self.is_busy = false;
        }
        Ok(())
    }

    pub fn memory(&mut self) -> &mut [u8] {
        assert!(!self.is_busy);
        // SAFETY: staging memory is never freed, this slot is its one owner, and the device is not using it.
        unsafe { std::slice::from_raw_parts_mut(self.span.pointer(), self.span.len()) }
    }

    /// Queues the copy to `target`. The slot is busy until that ends.
    pub fn send(&mut self, queue: &Queue, target: Span<u8>, recoding: Recoding) -> Result<()> {
        match recoding {
            Recoding::OnDevice => {
                queue.device.hardware.narrow(queue.raw, self.span.part(0, 2 * target.len()).cast(), target.cast())
            }
            _ => queue.copy(self.span.part(0, target.len()), target),
        }?;
        self.mark(queue)
    }

    /// Queues the copy from `source`. The caller marks the slot, or waits for the whole queue.
    pub fn fetch(&mut self, queue: &Queue, source: Span<u8>, recoding: Recoding) -> Result<()> {
        match recoding {
            Recoding::OnDevice => {
                queue.device.hardware.widen(queue.raw, source.cast(), self.span.part(0, 2 * source.len()).cast())
            }
            _ => queue.copy(source, self.span.part(0, source.len())),
        }
    }

    pub fn mark(&mut self, queue: &Queue) -> Result<()> {
        self.is_busy = true;
        self.fence.place(queue)
    }
}

pub struct Lane {
    pub queue: Arc<Queue>,
    pub slots: [Slot; 2],
}

impl Lane {
    fn new(device: &'static Device, memory: Span<u8>) -> Result<Self> {
        let slot = |at| -> Result<Slot> {
            Ok(Slot { span: memory.part(at * slot_bytes(), slot_bytes()), fence: Fence::new(device)?, is_busy: false })
        };
        Ok(Self { queue: Queue::new(device, QueueKind::Detached)?, slots: [slot(0)?, slot(1)?] })
    }

    /// The slot that was used longer ago, once it is free.
    pub fn next_slot(&mut self) -> Result<&mut Slot> {
        self.slots.swap(0, 1);
        self.slots[0].wait()?;
        Ok(&mut self.slots[0])
    }

    pub fn drain(&mut self) -> Result<()> {
        self.slots.iter_mut().try_for_each(Slot::wait)
    }
}

struct Store {
    idle: Vec<Lane>,
    /// The memory of each lane, and of one that could not be completed.
    blocks: Vec<Span<u8>>,
    lanes: usize,
}

static STORE: Mutex<Store> = Mutex::new(Store { idle: Vec::new(), blocks: Vec::new(), lanes: 0 });
static RETURNED: Condvar = Condvar::new();

impl Store {
    fn add_lane(&mut self, device: &'static Device) -> Result<Lane> {
        if self.blocks.len() == self.lanes {
            self.blocks.push(device.hardware.allocate_staging(2 * slot_bytes())?);
        }
        let lane = Lane::new(device, self.blocks[self.lanes])?;
        self.lanes += 1;
        Ok(lane)
    }

    /// Pinned memory serves any device, but a lane's queue and fences belong to one.
    fn move_lane(&mut self, device: &'static Device) -> Result<Option<Lane>> {
        let Some(old) = self.idle.first_mut() else { return Ok(None) };
        old.drain()?;
        let start = old.slots[0].span.address().min(old.slots[1].span.address());
        let Some(&memory) = self.blocks.iter().find(|block| block.address() == start) else { return Ok(None) };
        let lane = Lane::new(device, memory)?;
        self.idle.remove(0);
        device.hardware.bind()?;
        Ok(Some(lane))
    }

    fn take(&mut self, device: &'static Device) -> Result<Option<Lane>> {
        match self.idle.iter().rposition(|lane| std::ptr::eq(lane.queue.device, device)) {
            Some(at) => Ok(Some(self.idle.remove(at))),
            None if self.lanes < *MOST_LANES => self.add_lane(device).map(Some),
            None => self.move_lane(device),
        }
    }
}

pub fn pinned_bytes() -> usize {
    STORE.lock().blocks.iter().map(|block| block.len()).sum()
}

/// Lanes on loan.
pub struct Lanes(SmallVec<[Lane; 1]>);

impl Lanes {
    /// Up to `wanted` lanes. It waits for the first, and gives none only if the system will not provide one.
    pub fn take(device: &'static Device, wanted: usize) -> Self {
        let mut lanes = SmallVec::new();
        let mut store = STORE.lock();
        while lanes.len() < wanted {
            match store.take(device) {
                Ok(Some(lane)) => lanes.push(lane),
                Ok(None) if lanes.is_empty() => RETURNED.wait(&mut store),
                Ok(None) => break,
                Err(error) => {
                    log::warn!("going on with {} transfer lanes: {error}", lanes.len());
                    break;
                }
            }
        }
        Self(lanes)
    }
}

impl Deref for Lanes {
    type Target = [Lane];

    fn deref(&self) -> &[Lane] {
        &self.0
    }
}

impl DerefMut for Lanes {
    fn deref_mut(&mut self) -> &mut [Lane] {
        &mut self.0
    }
}

impl Drop for Lanes {
    fn drop(&mut self) {
        STORE.lock().idle.extend(self.0.drain(..).rev());
        RETURNED.notify_all();
    }
}
