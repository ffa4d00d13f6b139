//! Devices and their memory, as CUDA's runtime presents them.

use crate::backend::cuda::{self, Gpu};
use crate::backend::{self, Buffer, Keeper, Span};
use crate::error::{Error, Result, refuse};
use crate::memory::{self, Call, Ptr, StreamId, Table};
use crate::settings;
use parking_lot::Mutex;
use std::time::{Duration, Instant};

/// How long the driver's word on free memory is reckoned from, before it is asked again.
const SURVEY_LIFE: Duration = Duration::from_millis(50);

/// The attributes that programs size their launches by, at values that any GPU meets. Others read as 0 on the host.
const HOST_ATTRIBUTES: [(i32, i32); 15] = [
    (1, 1024),     // threads in a block
    (2, 1024),     // a block's x
    (3, 1024),     // a block's y
    (4, 64),       // a block's z
    (5, i32::MAX), // a grid's x
    (6, 65535),    // a grid's y
    (7, 65535),    // a grid's z
    (8, 48 << 10), // a block's shared memory
    (10, 32),      // threads in a warp
    (16, 1),       // multiprocessors
    (19, 1),       // can map host memory
    (39, 1024),    // threads on a multiprocessor
    (41, 1),       // unified addressing
    (75, 7),       // major compute capability
    (83, 1),       // managed memory
];

/// What the pool could hold if nothing else were allocated, and the device's size, as last seen.
struct Survey {
    ordinal: usize,
    taken: Instant,
    reachable: usize,
    total: usize,
}

static SURVEYS: Mutex<Vec<Survey>> = Mutex::new(Vec::new());
static HOLDS: Table<(Span<u8>, Keeper)> = Table::new("view");

pub fn needs_gpu(what: &str) -> Error {
    Error::Unavailable(format!("{what} needs a GPU, but this is the host back end"))
}

pub fn gpu(call: &Call) -> Option<&'static Gpu> {
    call.device().hardware.as_cuda()
}

/// Unlike Ferrule's own API, CUDA's has the host back end only when that is asked for.
pub fn device_count() -> Result<usize> {
    if settings::get().backend.is_some() { backend::device_count() } else { cuda::device_count() }
}

pub fn attribute(call: &mut Call, attribute: i32) -> Result<i32> {
    match gpu(call) {
        Some(gpu) => gpu.attribute(attribute),
        None if attribute < 1 => refuse!("{attribute} is not an attribute"),
        None => Ok(HOST_ATTRIBUTES.iter().find(|entry| entry.0 == attribute).map_or(0, |entry| entry.1)),
    }
}

/// Waits without holding the stream, which other threads may go on using.
pub fn synchronize_device(stream: StreamId) -> Result<()> {
    stream.run(|call| Ok(gpu(call)))?.map_or(Ok(()), Gpu::synchronize_all)
}

pub fn can_access_peer(call: &mut Call, peer: usize) -> Result<bool> {
    match (gpu(call), peer_gpu(call, peer)?) {
        (Some(gpu), Some(peer)) if gpu.ordinal != peer.ordinal => gpu.can_access(peer),
        _ => Ok(false),
    }
}

pub fn enable_peer_access(call: &mut Call, peer: usize) -> Result<()> {
    let (gpu, peer) = gpu(call).zip(peer_gpu(call, peer)?).ok_or_else(|| needs_gpu("peer access"))?;
    gpu.enable_access(peer)
}

fn peer_gpu(call: &Call, ordinal: usize) -> Result<Option<&'static Gpu>> {
    let peer = backend::device(ordinal)?;
    // Opening a device binds it.
    call.device().hardware.bind()?;
    Ok(peer.hardware.as_cuda())
}

/// Free and cached bytes together, and the total. Our own allocations count at once, and those of others soon.
pub fn available_and_total_bytes(call: &mut Call) -> Result<[usize; 2]> {
    let (device, mut surveys) = (call.device(), SURVEYS.lock());
    surveys.retain(|survey| survey.taken.elapsed() < SURVEY_LIFE);
    if let Some(survey) = surveys.iter().find(|survey| survey.ordinal == device.ordinal) {
        return Ok([survey.reachable.saturating_sub(device.live()), survey.total]);
    }
    let usage = device.usage()?;
    let reachable = (usage.free + usage.cached + usage.live).min(usage.total);
    surveys.push(Survey { ordinal: device.ordinal, taken: Instant::now(), reachable, total: usage.total });
    Ok([reachable.saturating_sub(usage.live), usage.total])
}

/// Whoever is refused memory will ask how much there is, and must then hear the truth.
pub fn allocate(call: &mut Call, bytes: u64) -> Result<Ptr> {
    Buffer::new(call.queue(), bytes as usize).map(memory::adopt).inspect_err(|_| SURVEYS.lock().clear())
}

pub fn allocate_host_visible(call: &mut Call, bytes: u64, is_managed: bool) -> Result<Ptr> {
    backend::allocate_host_visible(call.queue(), bytes as usize, is_managed).map(memory::adopt)
}

/// Keeps the addresses of host-visible memory valid until `let_go`.
pub fn hold(allocation: u64) -> Result<u64> {
    let (memory, keeper) = memory::inspect(allocation, |buffer| (buffer.span(), buffer.keeper().cloned()))?;
    let Some(keeper) = keeper else { refuse!("the host cannot see this memory") };
    Ok(HOLDS.insert((memory, keeper)))
}

pub fn held_part(hold: u64, offset: u64, bytes: usize) -> Result<Span<u8>> {
    let memory = HOLDS.get(hold)?.0;
    if offset as usize + bytes > memory.len() {
        refuse!("{bytes} bytes at offset {offset} are outside an allocation of {} bytes", memory.len());
    }
    Ok(memory.part(offset as usize, bytes))
}

pub fn let_go(hold: u64) -> Result<()> {
    HOLDS.remove(hold).map(drop)
}
