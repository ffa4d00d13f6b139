//! Contexts that a faulting kernel has ruined. CUDA then fails each call, but under many names and without saying why.

use super::library::DRIVER;
use crate::error::{Error, Result};
use parking_lot::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The driver's statuses after which it documents the process as unable to go on.
const FATAL: [i32; 11] = [214, 220, 700, 702, 710, 714, 715, 716, 717, 718, 719];

/// Each as its context, and the function and the status that first showed the fault.
static LOST: Mutex<Vec<(usize, &str, i32)>> = Mutex::new(Vec::new());
static IS_ANY_LOST: AtomicBool = AtomicBool::new(false);

#[inline]
pub fn ensure_sound(context: usize) -> Result<()> {
    if !IS_ANY_LOST.load(Relaxed) {
        return Ok(());
    }
    match LOST.lock().iter().find(|lost| lost.0 == context) {
        Some(&(_, function, code)) => Err(Error::Lost { function, code, name: DRIVER.name_of(code) }),
        None => Ok(()),
    }
}

/// Follows any failure. `from_driver` is that failure if it was the driver's: a library's hides the driver's status.
pub fn diagnose(from_driver: Option<(&'static str, i32)>) -> Option<Error> {
    let mut context = 0_usize;
    // SAFETY: the signatures are the driver's. They are not called through `call!`, whose failures come here.
    let (function, code) = unsafe {
        let current: unsafe extern "C" fn(*mut usize) -> i32 =
            std::mem::transmute(DRIVER.symbol("cuCtxGetCurrent").ok()?);
        let query: unsafe extern "C" fn(usize) -> i32 = std::mem::transmute(DRIVER.symbol("cuStreamQuery").ok()?);
        current(&mut context);
        from_driver.unwrap_or_else(|| ("cuStreamQuery", query(0)))
    };
    if FATAL.contains(&code) && ensure_sound(context).is_ok() {
        LOST.lock().push((context, function, code));
        IS_ANY_LOST.store(true, Relaxed);
    }
    ensure_sound(context).err()
}
