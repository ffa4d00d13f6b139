//! Large transfers. Each lane takes the next chunk when it is ready, so a slow thread holds up no other.

use super::lanes::{Lane, MOST_LANES, slot_bytes};
use super::{Recoding, tune};
use crate::backend::{Queue, Span};
use crate::error::Result;
use parking_lot::Mutex;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::LazyLock;

/// Apart from the host back end's threads, so that a transfer never queues behind arithmetic with an array pinned.
static WORKERS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let builder = ThreadPoolBuilder::new().num_threads(*MOST_LANES - 1);
    builder.thread_name(|at| format!("ferrule-copy-{at}")).build().inspect_err(|error| log::warn!("{error}")).ok()
});

pub fn lanes_for(bytes: usize) -> usize {
    static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    if bytes <= tune("direct", 1 << 20) {
        return 1;
    }
    (bytes / tune("share", 512 << 10)).clamp(1, tune("lanes", 16).min(*CORES))
}

fn chunk_bytes(bytes: usize, lanes: usize) -> usize {
    (bytes / (lanes * tune("turns", 4))).clamp(tune("least", 256 << 10), slot_bytes()) & !0xfff
}

/// Waits for all that the transfer must follow, so that it waits only for its own copies from here on.
pub fn settle(queue: &Queue, lanes: &mut [Lane]) -> Result<()> {
    queue.synchronize()?;
    lanes.iter_mut().try_for_each(Lane::drain)
}

pub fn upload(lanes: &mut [Lane], host: &[u8], target: Span<u8>, recoding: Recoding) -> Result<()> {
    let size = chunk_bytes(host.len(), lanes.len());
    let chunks = Mutex::new(host.chunks(size).enumerate());
    let next_chunk = || chunks.lock().next();
    on_each(lanes, &|lane| {
        let queue = std::sync::Arc::clone(&lane.queue);
        while let Some((at, chunk)) = next_chunk() {
            let slot = lane.next_slot()?;
            recoding.stage(chunk, slot.memory());
            slot.send(&queue, counterpart(target, at * size, chunk.len(), recoding), recoding)?;
        }
        Ok(())
    })
}

pub fn download(lanes: &mut [Lane], source: Span<u8>, host: &mut [u8], recoding: Recoding) -> Result<()> {
    let (size, outgrows_cache) = (chunk_bytes(host.len(), lanes.len()), host.len() >= tune("stream", 8 << 20));
    let chunks = Mutex::new(host.chunks_mut(size).enumerate());
    let next_chunk = || chunks.lock().next();
    on_each(lanes, &|Lane { queue, slots }| {
        let mut arriving = None;
        loop {
            let next = next_chunk();
            if let Some((at, chunk)) = &next {
                slots[0].fetch(queue, counterpart(source, at * size, chunk.len(), recoding), recoding)?;
                slots[0].mark(queue)?;
            }
            slots.swap(0, 1);
            match std::mem::replace(&mut arriving, next) {
                Some((_, chunk)) => {
                    slots[0].wait()?;
                    recoding.unstage(slots[0].memory(), chunk, outgrows_cache);
                }
                None if arriving.is_none() => return Ok(()),
                None => {}
            }
        }
    })
}

/// The part of the device's memory that goes with a part of the host's.
fn counterpart(memory: Span<u8>, start: usize, len: usize, recoding: Recoding) -> Span<u8> {
    memory.part(recoding.device_bytes(start), recoding.device_bytes(len))
}

/// Runs `work` on every lane at once, the first on this thread. Their copies have ended when this returns.
fn on_each(lanes: &mut [Lane], work: &(dyn Fn(&mut Lane) -> Result<()> + Sync)) -> Result<()> {
    let outcome = Mutex::new(Ok(()));
    let run = |lane: &mut Lane| {
        let worked = lane.queue.device.hardware.bind().and_then(|()| work(lane));
        if let Err(error) = worked.and(lane.drain()) {
            *outcome.lock() = Err(error);
        }
    };
    let Some((first, others)) = lanes.split_first_mut() else { return Ok(()) };
    match &*WORKERS {
        Some(workers) => workers.in_place_scope(|scope| {
            // Waking a thread takes a while, so a worker wakes the rest while this one starts on the data.
            if !others.is_empty() {
                scope.spawn(|scope| fan_out(scope, others, &run));
            }
            run(first);
        }),
        None => run(first),
    }
    outcome.into_inner()
}

fn fan_out<'a>(scope: &rayon::Scope<'a>, mut lanes: &'a mut [Lane], run: &'a (dyn Fn(&mut Lane) + Sync)) {
    while lanes.len() > 1 {
        let other_half;
        (lanes, other_half) = lanes.split_at_mut(lanes.len() / 2);
        scope.spawn(move |scope| fan_out(scope, other_half, run));
    }
    run(&mut lanes[0]);
}
