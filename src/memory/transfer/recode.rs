//! Moves bytes between the host's memory and a slot, and converts them on the way where that is asked for.

/// Where doubles on the host become floats on the device, and the other way round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recoding {
    /// Bytes are copied as they are.
    None,
    OnHost,
    OnDevice,
}

impl Recoding {
    pub fn host_bytes(self, device_bytes: usize) -> usize {
        if self == Self::None { device_bytes } else { 2 * device_bytes }
    }

    pub(super) fn staged_bytes(self, device_bytes: usize) -> usize {
        if self == Self::OnDevice { 2 * device_bytes } else { device_bytes }
    }

    /// Fills the start of `slot` from all of `host`.
    pub(super) fn stage(self, host: &[u8], slot: &mut [u8], is_streaming: bool) {
        match self {
            Self::OnHost => narrow(host, slot),
            _ if is_streaming => streaming::copy(host, &mut slot[..host.len()]),
            _ => slot[..host.len()].copy_from_slice(host),
        }
    }

    /// Fills all of `host` from the start of `slot`. What `outgrows_cache` is written without being read first.
    pub(super) fn unstage(self, slot: &[u8], host: &mut [u8], outgrows_cache: bool) {
        match (self, outgrows_cache) {
            (Self::OnHost, true) => streaming::widen(slot, host),
            (Self::OnHost, false) => widen(slot, host),
            (_, true) if super::tune("ntdown", 1) == 1 => streaming::copy(slot, host),
            _ => host.copy_from_slice(&slot[..host.len()]),
        }
    }
}

fn narrow(doubles: &[u8], floats: &mut [u8]) {
    for (float, double) in floats.as_chunks_mut().0.iter_mut().zip(doubles.as_chunks().0) {
        *float = (f64::from_ne_bytes(*double) as f32).to_ne_bytes();
    }
}

pub(super) fn widen(floats: &[u8], doubles: &mut [u8]) {
    for (double, float) in doubles.as_chunks_mut().0.iter_mut().zip(floats.as_chunks().0) {
        *double = f64::from(f32::from_ne_bytes(*float)).to_ne_bytes();
    }
}

/// Stores that pass the cache by, which saves the read of each line that an ordinary store causes.
#[cfg(target_arch = "x86_64")]
mod streaming {
    use std::arch::x86_64::{
        __m128i, _mm_castpd_si128, _mm_castsi128_ps, _mm_cvtps_pd, _mm_loadl_epi64, _mm_loadu_si128, _mm_sfence,
        _mm_stream_si128,
    };

    pub fn copy(source: &[u8], target: &mut [u8]) {
        let plainly = |source: &[u8], target: &mut [u8]| target.copy_from_slice(&source[..target.len()]);
        // SAFETY: reads its 16 bytes; every x86-64 has SSE2.
        stream(source, target, plainly, |bytes: &[u8; 16]| unsafe { _mm_loadu_si128(bytes.as_ptr().cast()) });
    }

    pub fn widen(floats: &[u8], doubles: &mut [u8]) {
        if !doubles.as_ptr().cast::<f64>().is_aligned() {
            return super::widen(floats, doubles);
        }
        // SAFETY: reads its 8 bytes; every x86-64 has SSE2.
        stream(floats, doubles, super::widen, |pair: &[u8; 8]| unsafe {
            _mm_castpd_si128(_mm_cvtps_pd(_mm_castsi128_ps(_mm_loadl_epi64(pair.as_ptr().cast()))))
        });
    }

    /// `load` makes 16 bytes of the target from `N` of the source, and `plainly` does the unaligned ends.
    fn stream<const N: usize>(
        source: &[u8],
        target: &mut [u8],
        plainly: impl Fn(&[u8], &mut [u8]),
        load: impl Fn(&[u8; N]) -> __m128i,
    ) {
        let (head, body, tail) = bytemuck::pod_align_to_mut::<u8, __m128i>(target);
        let (for_head, rest) = source.split_at(head.len() * N / 16);
        let (for_body, for_tail) = rest.split_at(body.len() * N);
        plainly(for_head, head);
        plainly(for_tail, tail);
        // SAFETY: each target is aligned, and the fence makes the stores visible before anything else can read them.
        unsafe {
            body.iter_mut().zip(for_body.as_chunks().0).for_each(|(cell, bytes)| _mm_stream_si128(cell, load(bytes)));
            _mm_sfence();
        }
    }
}

#[cfg(not(target_arch = "x86_64"))]
mod streaming {
    pub(super) use super::widen;

    pub fn copy(source: &[u8], target: &mut [u8]) {
        target.copy_from_slice(&source[..target.len()]);
    }
}
