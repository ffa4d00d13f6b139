use super::address::JavaMemory;
use super::declare::natives;
use super::jvm::{Jvm, jni};
use super::values::into_java;
use crate::backend::{Span, cuda};
use crate::error::Result;
use crate::memory::{self, Ptr, StreamId};
use crate::ops::event;
use crate::ops::rows::{self, Extent, Place};
use crate::ops::runtime::{self, gpu, needs_gpu};
use jni_sys::jobject;

/// Host-visible memory that a hold keeps valid.
struct View(Span<u8>);

into_java!(View, jobject = std::ptr::null_mut(), "java.nio.ByteBuffer", |jvm, View(memory)| {
    // SAFETY: Java lets go of the hold only once the buffer is unreachable.
    jvm.made(unsafe { jni!(jvm, NewDirectByteBuffer(memory.pointer(), memory.len() as i64)) })
});

natives! {
    class RuntimeNatives: "Devices, memory and events, as CUDA's own API has them.";

    fn deviceCount() -> usize = runtime::device_count;
    fn describeStatus(status: i32) -> String = cuda::describe_status;
    fn driverVersion[call]() -> i32 { gpu(call).map_or(Ok(0), |_| cuda::driver_version()) }
    fn attribute[call](attribute: i32) -> i32 = runtime::attribute;
    fn uuid[call]() -> Vec<u8> { gpu(call).map_or(Ok([0; 16]), cuda::Gpu::uuid).map(Vec::from) }
    fn limit[call](limit: i32) -> u64 { Ok(gpu(call).ok_or_else(|| needs_gpu("a limit"))?.limit(limit)? as u64) }
    fn setLimit[call](limit: i32, value: u64) {
        gpu(call).ok_or_else(|| needs_gpu("a limit"))?.set_limit(limit, value as usize)
    }
    fn canAccessPeer[call](peer: usize) -> bool = runtime::can_access_peer;
    fn enablePeerAccess[call](peer: usize) = runtime::enable_peer_access;
    fn synchronizeDevice(stream: StreamId) = runtime::synchronize_device;
    fn isIdle[call]() -> bool { gpu(call).map_or(Ok(true), |gpu| gpu.is_idle(call.queue().raw)) }

    fn availableAndTotalBytes[call]() -> Vec<i64> {
        Ok(runtime::available_and_total_bytes(call)?.map(|bytes| bytes as i64).into())
    }
    fn allocate[call](size: u64) -> Ptr = runtime::allocate;
    fn allocateHostVisible[call](size: u64, isManaged: bool) -> Ptr = runtime::allocate_host_visible;
    fn addressAndBytes(allocation: u64) -> Vec<i64> {
        memory::inspect(allocation, |buffer| vec![buffer.span::<u8>().address() as i64, buffer.bytes() as i64])
    }
    fn hold(allocation: u64) -> u64 = runtime::hold;
    fn view(hold: u64, offset: u64, bytes: usize) -> View { runtime::held_part(hold, offset, bytes).map(View) }
    fn letGo(hold: u64) = runtime::let_go;
    fn fillWords[call](destination: Ptr, width: usize, value: i32, count: u64) = rows::fill_words;
    fn copyBox[call](source: Place<JavaMemory>, sourcePitch: i64, sourceLayerPitch: i64,
        destination: Place<JavaMemory>, destinationPitch: i64, destinationLayerPitch: i64, bytes: u64, rows: u64,
        layers: u64) {
        let pitches = |pitches: [i64; 2]| pitches.map(|pitch| pitch.max(0) as usize);
        let (from, to) = (pitches([sourcePitch, sourceLayerPitch]), pitches([destinationPitch, destinationLayerPitch]));
        let extent = Extent { width: bytes as usize, height: rows as usize, depth: layers as usize };
        rows::copy_box(call, (source, from), (destination, to), extent)
    }

    fn createEvent[call](isTimed: bool) -> u64 = event::create;
    fn destroyEvent(event: u64) = event::destroy;
    fn recordEvent[call](event: u64) = event::record;
    fn waitForEvent[call](event: u64) = event::wait_for;
    fn synchronizeEvent(event: u64) = event::synchronize;
    fn hasHappened(event: u64) -> bool = event::has_happened;
    fn millisecondsBetween(start: u64, end: u64) -> f32 = event::milliseconds_between;
}
