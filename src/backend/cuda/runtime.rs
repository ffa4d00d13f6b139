//! What JCuda's programs ask of a GPU besides routines: attributes, limits, events, and memory outside the pool.

use super::gpu::{Gpu, is_ready};
use super::handle::{Owned, owned};
use super::library::text;
use super::symbol::{call, untyped};
use crate::backend::callback::Callback;
use crate::backend::{Hardware, RawQueue};
use crate::error::{Error, Result};
use cudarc::driver::sys::{self, CUresult};
use std::ffi::c_void;
use std::ops::Range;

const OUT_OF_MEMORY: i32 = CUresult::CUDA_ERROR_OUT_OF_MEMORY as i32;

/// From a call that pins memory, this status is about the host's.
pub(super) fn short_of_host(requested: usize) -> impl Fn(Error) -> Error {
    move |error| match error {
        Error::Status { code: OUT_OF_MEMORY, .. } => Error::HostOutOfMemory { requested },
        other => other,
    }
}

/// The driver's sentence for a status.
pub fn describe_status(status: i32) -> Result<String> {
    let mut sentence: *const std::ffi::c_char = std::ptr::null();
    // SAFETY: gives a static string.
    unsafe {
        untyped!(driver::cuGetErrorString(status, &raw mut sentence)).map(|()| text(sentence).unwrap_or_default())
    }
}

/// Each needs the device to be bound.
impl Gpu {
    pub fn raw_context(&self) -> usize {
        self.context as usize
    }

    pub fn create_stream(&self, is_blocking: bool, priority: i32) -> Result<RawQueue> {
        let mut stream = std::ptr::null_mut();
        // SAFETY: writes one handle.
        unsafe { call!(driver::cuStreamCreateWithPriority(&mut stream, (!is_blocking).into(), priority)) }?;
        Ok(RawQueue(stream as usize))
    }

    /// Each side is an address with the pitches of its rows and layers, and `sizes` is the width, height and depth.
    ///
    /// # Safety
    /// The target is this device's memory and the source is the peer's, and each has room for the box.
    #[rustfmt::skip]
    pub unsafe fn copy_from_peer(
        &self, queue: RawQueue, target: (usize, [usize; 2]), peer: &Gpu, source: (usize, [usize; 2]), sizes: [usize; 3],
    ) -> Result<()> {
        let [width, height, depth] = sizes;
        let is_packed = target.1[0] == width && source.1[0] == width;
        let (bytes, rows) = if is_packed { (width * height, 1) } else { (width, height) };
        (0..depth * rows).try_for_each(|run| {
            let [to, from] =
                [target, source].map(|(at, pitch)| (at + run % rows * pitch[0] + run / rows * pitch[1]) as u64);
            // SAFETY: the caller's promise.
            unsafe { call!(driver::cuMemcpyPeerAsync(to, self.context, from, peer.context, bytes, queue.0 as _)) }
        })
    }

    /// # Safety
    /// There is room for `height` rows of `count` words of `width` bytes, and each row is aligned.
    #[rustfmt::skip]
    pub unsafe fn fill_rows(
        &self, queue: RawQueue, address: usize, pitch: usize, width: usize, value: i32, [count, height]: [usize; 2],
    ) -> Result<()> {
        let (address, stream) = (address as u64, queue.0 as _);
        // SAFETY: the caller's promise.
        unsafe {
            match width {
                1 => call!(driver::cuMemsetD2D8Async(address, pitch, value as u8, count, height, stream)),
                2 => call!(driver::cuMemsetD2D16Async(address, pitch, value as u16, count, height, stream)),
                _ => call!(driver::cuMemsetD2D32Async(address, pitch, value as u32, count, height, stream)),
            }
        }
    }

    pub fn synchronize_all(&self) -> Result<()> {
        // SAFETY: takes no memory.
        unsafe { call!(driver::cuCtxSynchronize()) }
    }

    pub fn is_idle(&self, queue: RawQueue) -> Result<bool> {
        // SAFETY: the caller holds the queue.
        is_ready(unsafe { call!(driver::cuStreamQuery(queue.0 as _)) })
    }

    pub fn add_callback(&self, queue: RawQueue, callback: Callback) -> Result<()> {
        unsafe extern "C" fn run(_: sys::CUstream, status: i32, callback: *mut Callback) {
            // SAFETY: the driver calls this once, with the box that it was given.
            unsafe { Box::from_raw(callback)(status) }
        }
        let (callback, run) = (Box::into_raw(Box::new(callback)), run as *const c_void);
        // SAFETY: the caller holds the queue. The box stays ours unless the driver accepts it.
        unsafe {
            untyped!(driver::cuStreamAddCallback(queue.0, run, callback, 0_u32))
                .inspect_err(|_| drop(Box::from_raw(callback)))
        }
    }

    /// The allocation around an address, if it is memory of this device that another library has made.
    pub fn foreign_range(&self, address: usize) -> Result<Option<Range<usize>>> {
        use sys::CUpointer_attribute::*;
        let (mut kind, mut ordinal, mut pool, mut start, mut bytes) = (0_u32, -1_i32, 0_usize, 0, 0);
        let mut questions = [
            CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
            CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
            CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE,
        ];
        let mut answers: [*mut c_void; 3] = [(&raw mut kind).cast(), (&raw mut ordinal).cast(), (&raw mut pool).cast()];
        // SAFETY: each answer has the type of its question, and the address is only looked up.
        let is_foreign = unsafe {
            call!(driver::cuPointerGetAttributes(3, questions.as_mut_ptr(), answers.as_mut_ptr(), address as u64))?;
            kind == sys::CUmemorytype::CU_MEMORYTYPE_DEVICE as u32
                && ordinal == self.ordinal as i32
                && call!(driver::cuMemGetAddressRange_v2(&mut start, &mut bytes, address as u64)).is_ok()
                && !self.pool.has(start as usize, pool)
        };
        Ok(is_foreign.then_some(start as usize..start as usize + bytes))
    }

    /// # Safety
    /// The range is mapped, and stays so until `unpin`.
    pub unsafe fn pin(&self, address: usize, bytes: usize) -> Result<()> {
        let flags = sys::CU_MEMHOSTREGISTER_PORTABLE | sys::CU_MEMHOSTREGISTER_DEVICEMAP;
        // SAFETY: the caller's promise.
        unsafe { call!(driver::cuMemHostRegister_v2(address as _, bytes, flags)) }.map_err(short_of_host(bytes))
    }

    /// # Safety
    /// The range was pinned, and no device is using it.
    pub unsafe fn unpin(&self, address: usize) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { call!(driver::cuMemHostUnregister(address as _)) }
    }

    /// `None` means that there is no room.
    pub fn allocate_managed(&'static self, bytes: usize) -> Result<Option<Managed>> {
        let (mut address, flags) = (0, sys::CUmemAttach_flags::CU_MEM_ATTACH_GLOBAL as u32);
        // SAFETY: writes one address.
        match unsafe { call!(driver::cuMemAllocManaged(&mut address, bytes, flags)) } {
            Err(Error::Status { code: OUT_OF_MEMORY, .. }) => Ok(None),
            other => other.map(|()| Some(Managed { gpu: self, address: address as usize })),
        }
    }
}

pub struct Managed {
    gpu: &'static Gpu,
    pub address: usize,
}

impl Drop for Managed {
    fn drop(&mut self) {
        // SAFETY: the memory is this value's own.
        if let Err(error) = self.gpu.bind().and_then(|()| unsafe { call!(driver::cuMemFree_v2(self.address as u64)) }) {
            log::warn!("{error}");
        }
    }
}

pub struct CudaEvent(Owned<sys::CUevent_st>);

// SAFETY: the driver lets any number of threads use one event.
unsafe impl Sync for CudaEvent {}

/// Each `unsafe` block relies on the event being alive, and on the caller holding the queue.
impl CudaEvent {
    pub fn new(flags: u32) -> Result<Self> {
        // SAFETY: writes one handle.
        unsafe { owned!(driver::cuEventCreate(flags), cuEventDestroy_v2) }.map(Self)
    }

    /// `handle` is what `cuIpcGetEventHandle` has given another process.
    pub fn open(handle: [i8; 64]) -> Result<Self> {
        let handle = sys::CUipcEventHandle { reserved: handle.map(|byte| byte as _) };
        // SAFETY: writes one handle.
        unsafe { owned!(driver::cuIpcOpenEventHandle(handle), cuEventDestroy_v2) }.map(Self)
    }

    pub fn raw(&self) -> usize {
        self.0.raw as usize
    }

    pub fn record(&self, queue: RawQueue) -> Result<()> {
        // SAFETY: see above.
        unsafe { call!(driver::cuEventRecord(self.0.raw, queue.0 as _)) }
    }

    pub fn record_with(&self, queue: RawQueue, flags: u32) -> Result<()> {
        if flags == 0 {
            self.record(queue)
        } else {
            // SAFETY: see above.
            unsafe { call!(driver::cuEventRecordWithFlags(self.0.raw, queue.0 as _, flags)) }
        }
    }

    pub fn hold_up(&self, queue: RawQueue, flags: u32) -> Result<()> {
        // SAFETY: see above.
        unsafe { call!(driver::cuStreamWaitEvent(queue.0 as _, self.0.raw, flags)) }
    }

    pub fn synchronize(&self) -> Result<()> {
        // SAFETY: see above.
        unsafe { call!(driver::cuEventSynchronize(self.0.raw)) }
    }

    pub fn has_happened(&self) -> Result<bool> {
        // SAFETY: see above.
        is_ready(unsafe { call!(driver::cuEventQuery(self.0.raw)) })
    }

    pub fn milliseconds_until(&self, end: &Self) -> Result<f32> {
        let mut time = 0_f32;
        // SAFETY: writes one float. cudarc binds only a later version of this function, which older drivers lack.
        unsafe { untyped!(driver::cuEventElapsedTime(&raw mut time, self.0.raw, end.0.raw)) }?;
        Ok(time)
    }
}
