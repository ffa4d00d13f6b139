//! One GPU: its primary context, memory, streams and copies.

use super::card::{Card, OLDEST_CAPABILITY};
use super::kernel::{Argument, BLOCK_THREADS, kernel, tiles_of};
use super::module::{Module, module};
use super::pool::{self, Pool};
use super::runtime::short_of_host;
use super::symbol::call;
use crate::backend::{Hardware, Out, QueueKind, RawFence, RawQueue, Span};
use crate::error::{Error, Result};
use cudarc::driver::sys::{self, CUdevice_attribute::CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT};
use parking_lot::Mutex;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

const NOT_READY: i32 = sys::CUresult::CUDA_ERROR_NOT_READY as i32;
const UNTIMED: u32 = sys::CUevent_flags::CU_EVENT_DISABLE_TIMING as u32;

/// The driver's pool takes memory from the device, and gives it back, in multiples of this.
const POOL_STEP: usize = 32 << 20;

pub fn capacity_under(limit: usize) -> usize {
    if limit < POOL_STEP { limit } else { limit - limit % POOL_STEP }
}

static CONVERT: Module = module!("convert");

pub struct Gpu {
    pub ordinal: usize,
    pub card: Card,
    name: String,
    pub(super) context: sys::CUcontext,
    pub(super) pool: Box<dyn Pool>,
    total_bytes: usize,
    pub multiprocessors: usize,
    /// Under a limit, each allocation answers for the growth of the pool that it causes.
    growth: Mutex<()>,
    /// A bit for each other device whose memory this one may reach.
    peers: AtomicU32,
    /// Those of our own kernels.
    pub(super) modules: Mutex<Vec<usize>>,
}

// SAFETY: the driver's contexts may be used from any thread, and this one is never destroyed.
unsafe impl Send for Gpu {}
// SAFETY: as above.
unsafe impl Sync for Gpu {}

pub(super) fn is_ready(query: Result<()>) -> Result<bool> {
    match query {
        Err(Error::Status { code: NOT_READY, .. }) => Ok(false),
        other => other.map(|()| true),
    }
}

impl Gpu {
    pub fn open(ordinal: usize) -> Result<Self> {
        let (card, mut context) = (Card::of(ordinal)?, null_mut());
        let (name, total_bytes) = (card.name()?, card.total_bytes()?);
        if card.capability()? < OLDEST_CAPABILITY {
            return Err(Error::Unavailable(format!(
                "{name} lacks compute capability 7.0: use another GPU, or run on the CPU with -Dferrule.backend=host"
            )));
        }
        let multiprocessors = card.attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT as i32)? as usize;
        // SAFETY: writes one handle.
        unsafe {
            call!(driver::cuDevicePrimaryCtxRetain(&mut context, card.handle))?;
            call!(driver::cuCtxSetCurrent(context))?;
        }
        let (pool, (growth, peers, modules)) = (pool::create(card)?, Default::default());
        Ok(Self { ordinal, card, name, context, pool, total_bytes, multiprocessors, growth, peers, modules })
    }

    /// Says whether this device, which is bound, may reach the peer's memory.
    pub fn set_access(&self, peer: &Gpu, is_allowed: bool) -> Result<()> {
        // SAFETY: contexts are never destroyed.
        unsafe {
            if is_allowed {
                call!(driver::cuCtxEnablePeerAccess(peer.context, 0))?;
                self.peers.fetch_or(1 << peer.ordinal, SeqCst);
            } else {
                // From now on, a free of the peer's memory does not wait for this device.
                self.synchronize_all()?;
                call!(driver::cuCtxDisablePeerAccess(peer.context))?;
                self.peers.fetch_and(!(1 << peer.ordinal), SeqCst);
            }
        }
        peer.pool.set_access(self.card, is_allowed)
    }

    pub fn has_access_to(&self, ordinal: usize) -> bool {
        self.peers.load(SeqCst) >> ordinal & 1 != 0
    }

    /// Queues a copy from one device's memory to another's. It needs no access between them.
    pub fn copy_between(
        queue: RawQueue,
        (from, source): (&Gpu, Span<u8>),
        (to, target): (&Gpu, Out<u8>),
    ) -> Result<()> {
        let (bytes, source, target) = (target.len(), source.slot(), target.slot());
        // SAFETY: the spans are checked, and have one length.
        unsafe { call!(driver::cuMemcpyPeerAsync(target, to.context, source, from.context, bytes, queue.0 as _)) }
    }

    /// # Safety
    /// None of our kernels is running, or is ever launched again.
    pub unsafe fn unload_kernels(&self) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { super::cells::forget_kernels(self) };
        // SAFETY: as above.
        self.modules.lock().drain(..).try_for_each(|module| unsafe { call!(driver::cuModuleUnload(module as _)) })
    }

    /// The blocks for a grid-stride loop over `items`: enough to fill the device, and no more than have work.
    pub fn blocks_for(&self, items: usize) -> usize {
        items.div_ceil(BLOCK_THREADS).clamp(1, self.multiprocessors * 32)
    }

    fn take_from_pool(&self, queue: RawQueue, bytes: usize) -> Result<Option<usize>> {
        if bytes > self.total_bytes { Ok(None) } else { self.pool.take(queue, bytes) }
    }
}

impl Hardware for Gpu {
    fn name(&self) -> &str {
        &self.name
    }

    fn as_cuda(&'static self) -> Option<&'static Gpu> {
        Some(self)
    }

    fn bind(&self) -> Result<()> {
        super::fault::ensure_sound(self.context as usize)?;
        let mut current = null_mut();
        // SAFETY: writes one handle, and the context is retained for good. Asking is cheaper than setting.
        unsafe {
            call!(driver::cuCtxGetCurrent(&mut current))?;
            if current == self.context { Ok(()) } else { call!(driver::cuCtxSetCurrent(self.context)) }
        }
    }

    fn capacity_under(&self, limit: usize) -> usize {
        capacity_under(limit)
    }

    fn allocate(&self, queue: RawQueue, bytes: usize, capacity: usize) -> Result<Option<usize>> {
        if capacity >= self.total_bytes {
            return self.take_from_pool(queue, bytes);
        }
        let _alone = self.growth.lock();
        let capacity = capacity.max(POOL_STEP).max(self.pool.reserved_bytes()?);
        let Some(address) = self.take_from_pool(queue, bytes)? else { return Ok(None) };
        if self.pool.reserved_bytes()? <= capacity {
            return Ok(Some(address));
        }
        // SAFETY: the block has had no use.
        unsafe { self.free(queue, address, bytes) }?;
        self.trim().map(|()| None)
    }

    unsafe fn free(&self, queue: RawQueue, address: usize, _: usize) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { self.pool.give_back(queue, address) }
    }

    fn allocate_pinned(&self, bytes: usize) -> Result<usize> {
        let (mut address, flags) = (null_mut(), sys::CU_MEMHOSTALLOC_PORTABLE | sys::CU_MEMHOSTALLOC_DEVICEMAP);
        // SAFETY: writes one address.
        unsafe { call!(driver::cuMemHostAlloc(&mut address, bytes, flags)) }.map_err(short_of_host(bytes))?;
        Ok(address as usize)
    }

    unsafe fn free_pinned(&self, address: usize, _: usize) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { call!(driver::cuMemFreeHost(address as _)) }
    }

    fn pooled_bytes(&self) -> Result<usize> {
        Ok(self.pool.reserved_bytes()?.saturating_sub(self.pool.used_bytes()?))
    }

    fn free_and_total_bytes(&self) -> Result<(usize, usize)> {
        let (mut free, mut total) = (0, 0);
        // SAFETY: writes two sizes.
        unsafe { call!(driver::cuMemGetInfo_v2(&mut free, &mut total)) }?;
        Ok((free, total))
    }

    fn trim(&self) -> Result<()> {
        // The pool can only release what the host has seen to be freed.
        super::capture::unless_capturing(|| self.synchronize_all()).and_then(|()| self.pool.trim())
    }

    fn create_queue(&self, kind: QueueKind) -> Result<RawQueue> {
        let flags = match kind {
            QueueKind::Default => return Ok(RawQueue(0)),
            QueueKind::Ordinary => sys::CUstream_flags::CU_STREAM_DEFAULT,
            QueueKind::Detached | QueueKind::Own => sys::CUstream_flags::CU_STREAM_NON_BLOCKING,
        };
        let mut stream = null_mut();
        // SAFETY: writes one handle.
        unsafe { call!(driver::cuStreamCreate(&mut stream, flags as u32)) }?;
        Ok(RawQueue(stream as usize))
    }

    fn destroy_queue(&self, queue: RawQueue) -> Result<()> {
        // SAFETY: only a queue's owner destroys it, once. The driver lets its work finish.
        if queue.0 == 0 { Ok(()) } else { unsafe { call!(driver::cuStreamDestroy_v2(queue.0 as _)) } }
    }

    fn synchronize(&self, queue: RawQueue) -> Result<()> {
        // SAFETY: the caller holds the queue.
        unsafe { call!(driver::cuStreamSynchronize(queue.0 as _)) }
    }

    fn create_fence(&self) -> Result<RawFence> {
        let mut event = null_mut();
        // SAFETY: writes one handle.
        unsafe { call!(driver::cuEventCreate(&mut event, UNTIMED)) }?;
        Ok(RawFence(event as usize))
    }

    fn destroy_fence(&self, fence: RawFence) -> Result<()> {
        // SAFETY: only a fence's owner destroys it, once.
        unsafe { call!(driver::cuEventDestroy_v2(fence.0 as _)) }
    }

    fn place_fence(&self, queue: RawQueue, fence: RawFence) -> Result<()> {
        // SAFETY: the caller holds both.
        unsafe { call!(driver::cuEventRecord(fence.0 as _, queue.0 as _)) }
    }

    fn wait_for_fence(&self, fence: RawFence) -> Result<()> {
        // SAFETY: the caller holds the fence.
        unsafe { call!(driver::cuEventSynchronize(fence.0 as _)) }
    }

    fn has_passed(&self, fence: RawFence) -> Result<bool> {
        // SAFETY: the caller holds the fence.
        is_ready(unsafe { call!(driver::cuEventQuery(fence.0 as _)) })
    }

    fn hold_up(&self, queue: RawQueue, fence: RawFence) -> Result<()> {
        // SAFETY: the caller holds both.
        unsafe { call!(driver::cuStreamWaitEvent(queue.0 as _, fence.0 as _, 0)) }
    }

    fn fill(&self, queue: RawQueue, target: Out<u8>, value: u8) -> Result<()> {
        // SAFETY: the span is checked.
        unsafe { call!(driver::cuMemsetD8Async(target.slot(), value, target.len(), queue.0 as _)) }
    }

    fn copy(&self, queue: RawQueue, source: Span<u8>, target: Out<u8>) -> Result<()> {
        // SAFETY: the spans are checked, and have one length.
        unsafe { call!(driver::cuMemcpyAsync(target.slot(), source.slot(), target.len(), queue.0 as _)) }
    }

    fn write(&self, queue: RawQueue, source: &[u8], target: Out<u8>) -> Result<()> {
        // SAFETY: the two have one length, and the driver stages pageable memory before it returns.
        unsafe {
            call!(driver::cuMemcpyHtoDAsync_v2(target.slot(), source.as_ptr().cast(), source.len(), queue.0 as _))
        }
    }

    fn read(&self, queue: RawQueue, source: Span<u8>, target: &mut [u8]) -> Result<()> {
        let (host, bytes) = (target.as_mut_ptr().cast(), target.len());
        // SAFETY: the two have one length, and the copy has ended when the wait below returns.
        unsafe { call!(driver::cuMemcpyDtoHAsync_v2(host, source.slot(), bytes, queue.0 as _)) }?;
        self.synchronize(queue)
    }

    fn narrow(&self, queue: RawQueue, source: Span<f64>, target: Out<f32>) -> Result<()> {
        let arguments = &mut [source.slot(), target.slot(), target.len().slot()];
        // SAFETY: the spans are checked, and have one length.
        unsafe { kernel!(CONVERT, "narrow").launch(self, queue, tiles_of(source), arguments) }
    }

    fn widen(&self, queue: RawQueue, source: Span<f32>, target: Out<f64>) -> Result<()> {
        let arguments = &mut [source.slot(), target.slot(), target.len().slot()];
        // SAFETY: the spans are checked, and have one length.
        unsafe { kernel!(CONVERT, "widen").launch(self, queue, tiles_of(target), arguments) }
    }
}
