//! The end of the process. A JVM does not wait for daemon threads in native code, and NVIDIA's exit handlers destroy
//! what such a thread is using. So if a call is in flight they are skipped, and the kernel releases the GPU.

use std::ffi::{c_int, c_void};
use std::ptr::null_mut;
use std::sync::OnceLock;

unsafe extern "C" {
    fn on_exit(handler: extern "C" fn(c_int, *mut c_void), argument: *mut c_void) -> c_int;
}

/// Set by the layer that knows.
pub static IS_CALL_IN_FLIGHT: OnceLock<fn() -> bool> = OnceLock::new();

/// Handlers run last to first, and NVIDIA's libraries add theirs as they go, so this is called again and again.
#[cold]
pub fn come_first() {
    // SAFETY: this library is never unmapped.
    unsafe { on_exit(leave_if_busy, null_mut()) };
}

extern "C" fn leave_if_busy(status: c_int, _: *mut c_void) {
    if IS_CALL_IN_FLIGHT.get().is_some_and(|is_in_flight| is_in_flight()) {
        // SAFETY: neither takes memory, and the process is ending anyway.
        unsafe {
            libc::fflush(null_mut());
            libc::_exit(status)
        }
    }
}
