//! Direct access to a Java array.

use super::jvm::{Jvm, jni};
use crate::csr::zeros;
use crate::error::Result;
use jni_sys::{JNI_ABORT, jobject};
use std::ffi::c_void;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Whether the JVM runs with `-Xcheck:jni`, under which a pin is a copy.
static IS_CHECKING: AtomicBool = AtomicBool::new(false);

/// Lets go when dropped, so during a panic too.
struct Pin {
    jvm: Jvm,
    array: jobject,
    start: *mut c_void,
    is_written: bool,
}

impl Pin {
    /// # Safety
    /// `array` is a primitive array, and the only JNI calls until the drop are other pins.
    unsafe fn new(jvm: Jvm, array: jobject, is_written: bool) -> Result<Self> {
        // SAFETY: the caller's promise.
        let start = jvm.made(unsafe { jni!(jvm, GetPrimitiveArrayCritical(array, std::ptr::null_mut())) })?;
        Ok(Self { jvm, array, start, is_written })
    }
}

impl Drop for Pin {
    fn drop(&mut self) {
        let mode = if self.is_written { 0 } else { JNI_ABORT };
        // SAFETY: releases what `new` took, once.
        unsafe { jni!(self.jvm, ReleasePrimitiveArrayCritical(self.array, self.start, mode)) }
    }
}

pub fn detect_checking(jvm: Jvm) -> Result<()> {
    // SAFETY: a new primitive array, and pins may be nested.
    unsafe {
        let array = jvm.made(jni!(jvm, NewIntArray(1)))?;
        let (first, second) = (Pin::new(jvm, array, false)?, Pin::new(jvm, array, false)?);
        IS_CHECKING.store(first.start != second.start, Relaxed);
    }
    Ok(())
}

/// Runs `body` on the start of an array, which the collector cannot move meanwhile.
///
/// # Safety
/// `array` is a primitive array. `body` makes no JNI call, and waits for nothing that may wait for the collector.
pub unsafe fn pinned<R>(jvm: Jvm, array: jobject, is_written: bool, body: impl FnOnce(*mut u8) -> R) -> Result<R> {
    // When Java 17 checks JNI, it fails to pin 2 GiB or more, and its collector then never runs again.
    macro_rules! copy_if_huge {
        ($($class:literal, $type:ty, $get:ident, $set:ident;)+) => {$(
            let len = jni!(jvm, GetArrayLength(array));
            if len as usize * size_of::<$type>() >= 1 << 31 && jni!(jvm, IsInstanceOf(array, jvm.class($class)?)) {
                let mut copy = zeros::<$type>(len as usize)?;
                jni!(jvm, $get(array, 0, len, copy.as_mut_ptr()));
                let result = body(copy.as_mut_ptr().cast());
                if !jvm.has_exception() && is_written {
                    jni!(jvm, $set(array, 0, len, copy.as_ptr()));
                }
                return Ok(result);
            }
        )+};
    }
    // SAFETY: the caller's promise; a copy has the array's own type and length.
    unsafe {
        if IS_CHECKING.load(Relaxed) {
            copy_if_huge! {
                c"[D", f64, GetDoubleArrayRegion, SetDoubleArrayRegion;
                c"[F", f32, GetFloatArrayRegion, SetFloatArrayRegion;
                c"[J", i64, GetLongArrayRegion, SetLongArrayRegion;
                c"[I", i32, GetIntArrayRegion, SetIntArrayRegion;
                c"[S", i16, GetShortArrayRegion, SetShortArrayRegion;
                c"[C", u16, GetCharArrayRegion, SetCharArrayRegion;
            }
        }
        let pin = Pin::new(jvm, array, is_written)?;
        Ok(body(pin.start.cast()))
    }
}
