//! Chooses the process's back end, and keeps its devices.

use super::{Device, cuda, host};
use crate::error::{Result, refuse};
use crate::settings;
use parking_lot::Mutex;
use std::fmt::Write;

/// A driver that is present but broken counts as CUDA, so that it is reported and not passed over.
pub fn is_cuda() -> Result<bool> {
    match settings::get().backend.as_deref().map(|name| name.trim().to_ascii_lowercase()).as_deref() {
        None => Ok(cuda::is_driver_installed()),
        Some("cuda") => Ok(true),
        Some("host") => Ok(false),
        Some(other) => refuse!("ferrule.backend is \"{other}\", but must be cuda or host"),
    }
}

pub fn device_count() -> Result<usize> {
    if is_cuda()? { cuda::device_count() } else { Ok(1) }
}

pub fn device(ordinal: usize) -> Result<&'static Device> {
    static OPENED: Mutex<Vec<&Device>> = Mutex::new(Vec::new());
    let mut opened = OPENED.lock();
    if let Some(device) = opened.iter().find(|device| device.ordinal == ordinal) {
        return Ok(device);
    }
    let (count, limit) = (device_count()?, settings::get().memory_limit()?);
    if ordinal >= count {
        refuse!("ordinal is {ordinal}, but the number of devices is {count}");
    }
    let device = match is_cuda()? {
        true => Device::new(ordinal, Box::new(cuda::Gpu::open(ordinal)?)),
        false => Device::new(ordinal, Box::new(host::Cpu::detect())),
    };
    device.set_limit(limit);
    let device = Box::leak(Box::new(device));
    opened.push(device);
    Ok(device)
}

/// Of those that can be opened, the first with the most memory that is free or only cached.
pub fn freest_device() -> Result<usize> {
    let room = |ordinal| {
        let device = device(ordinal)?;
        device.hardware.bind()?;
        device.usage().map(|usage| usage.free + usage.cached)
    };
    Ok((0..device_count()?).rev().max_by_key(|&ordinal| room(ordinal).ok()).unwrap_or(0))
}

/// The back end, its devices and NVIDIA's libraries, for people. Whatever fails is part of the text.
pub fn report() -> String {
    let mut text = format!("ferrule {}\n", env!("CARGO_PKG_VERSION"));
    let mut devices = || -> Result<()> {
        let _ = writeln!(text, "backend: {}", if is_cuda()? { "cuda" } else { "host" });
        for ordinal in 0..device_count()? {
            let hardware = &device(ordinal)?.hardware;
            hardware.bind()?;
            let (free, total) = hardware.free_and_total_bytes()?;
            let _ = writeln!(text, "device {ordinal}: {}, {} of {} MiB free", hardware.name(), free >> 20, total >> 20);
        }
        Ok(())
    };
    if let Err(error) = devices() {
        let _ = writeln!(text, "devices: {error}");
    }
    text + &cuda::report_libraries()
}
