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

    pub(super) fn host_bytes_for_each_staged(self) -> usize {
        1 + usize::from(self == Self::OnHost)
    }

    /// The same conversion, for memory that the device cannot reach.
    pub(super) fn on_host(self) -> Self {
        if self == Self::OnDevice { Self::OnHost } else { self }
    }

    /// Fills the start of `slot` from all of `host`.
    pub(super) fn stage(self, host: &[u8], slot: &mut [u8], is_streaming: bool) {
        match (self, is_streaming) {
            (Self::OnHost, true) => streaming::narrow(host, &mut slot[..host.len() / 2]),
            (Self::OnHost, false) => narrow(host, slot),
            (_, true) => streaming::copy(host, &mut slot[..host.len()]),
            (_, false) => copy(host, &mut slot[..host.len()]),
        }
    }

    /// Fills all of `host` from the start of `slot`.
    pub(super) fn unstage(self, slot: &[u8], host: &mut [u8], is_streaming: bool) {
        match (self, is_streaming) {
            (Self::OnHost, true) => streaming::widen(slot, host),
            (Self::OnHost, false) => widen(slot, host),
            (_, true) => streaming::copy(slot, host),
            (_, false) => copy(slot, host),
        }
    }
}

pub(super) fn copy(source: &[u8], target: &mut [u8]) {
    target.copy_from_slice(&source[..target.len()]);
}

pub(super) fn narrow(doubles: &[u8], floats: &mut [u8]) {
    for (float, double) in floats.as_chunks_mut().0.iter_mut().zip(doubles.as_chunks().0) {
        *float = (f64::from_ne_bytes(*double) as f32).to_ne_bytes();
    }
}

pub(super) fn widen(floats: &[u8], doubles: &mut [u8]) {
    for (double, float) in doubles.as_chunks_mut().0.iter_mut().zip(floats.as_chunks().0) {
        *double = f64::from(f32::from_ne_bytes(*float)).to_ne_bytes();
    }
}

#[cfg(not(target_arch = "x86_64"))]
use super::recode as streaming;
#[cfg(target_arch = "x86_64")]
use super::streaming;
