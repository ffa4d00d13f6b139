//! JNI's function table. The `jni` crate's checked layer costs more than a whole call of ours, so it is not used.

use crate::error::{Error, Result};
use jni_sys::{JNI_OK, JNI_VERSION_1_8, JNIEnv, JavaVM, JavaVMAttachArgs, jclass, jobject, jstring};
use std::ffi::{CStr, CString};
use std::ptr::null_mut;
use std::sync::atomic::{AtomicPtr, Ordering};

static MACHINE: AtomicPtr<JavaVM> = AtomicPtr::new(null_mut());

/// The calling thread's environment, for the length of one native call.
#[derive(Clone, Copy)]
pub struct Jvm(pub *mut JNIEnv);

/// `jni!(jvm, Function(arguments after the environment))`. Must stand in an `unsafe` block.
macro_rules! jni {
    ($jvm:expr, $function:ident($($argument:expr),* $(,)?)) => {
        ((**$jvm.0).v1_6.$function)($jvm.0, $($argument),*)
    };
}
pub(super) use jni;

impl Jvm {
    /// # Safety
    /// `env` is this thread's, and the result is not kept beyond the native call that was given it.
    pub unsafe fn new(env: *mut JNIEnv) -> Self {
        Self(env)
    }

    /// Lets threads of our own find the JVM.
    pub fn remember(self) -> Result<()> {
        let mut machine = null_mut();
        // SAFETY: writes one pointer.
        unsafe { jni!(self, GetJavaVM(&mut machine)) };
        self.made(machine).map(|machine| MACHINE.store(machine, Ordering::Release))
    }

    /// Attaches a thread of our own for good, as a daemon. Those threads never end.
    pub fn of_this_thread() -> Result<Self> {
        let (machine, mut env) = (MACHINE.load(Ordering::Acquire), null_mut());
        // SAFETY: `remember` has run, since Java starts the library before any other call. The name is copied.
        let is_attached = unsafe {
            ((**machine).v1_4.GetEnv)(machine, &mut env, JNI_VERSION_1_8) == JNI_OK || {
                let name = CString::new(std::thread::current().name().unwrap_or("ferrule-worker")).unwrap_or_default();
                let (name, group) = (name.as_ptr().cast_mut(), null_mut());
                let mut arguments = JavaVMAttachArgs { version: JNI_VERSION_1_8, name, group };
                ((**machine).v1_4.AttachCurrentThreadAsDaemon)(machine, &mut env, (&raw mut arguments).cast()) == JNI_OK
            }
        };
        if is_attached { Ok(Self(env.cast())) } else { Err(Error::Internal("the JVM refused a thread".into())) }
    }

    /// Follows a function that reports a failure only by an exception, which stays pending.
    pub fn check(self) -> Result<()> {
        if self.has_exception() { Err(Error::Internal("the JVM refused a request".into())) } else { Ok(()) }
    }

    pub fn has_exception(self) -> bool {
        // SAFETY: takes no object.
        unsafe { jni!(self, ExceptionCheck()) }
    }

    /// JNI answers null when it has failed, and then has an exception of its own pending.
    pub fn made<T>(self, result: *mut T) -> Result<*mut T> {
        if result.is_null() { Err(Error::Internal("the JVM refused a request".into())) } else { Ok(result) }
    }

    /// Looks in the class loader of the native method that is running.
    pub fn class(self, name: &CStr) -> Result<jclass> {
        // SAFETY: the name ends in a zero byte.
        self.made(unsafe { jni!(self, FindClass(name.as_ptr())) })
    }

    pub fn new_string(self, text: &str) -> Result<jstring> {
        let units: Vec<u16> = text.encode_utf16().take(i32::MAX as usize).collect();
        // SAFETY: the length is that of the buffer.
        self.made(unsafe { jni!(self, NewString(units.as_ptr(), units.len() as i32)) })
    }

    pub fn new_objects(self, objects: &[jobject]) -> Result<jobject> {
        let class = self.class(c"java/lang/Object")?;
        // SAFETY: any object fits an `Object[]`, and each index is within it.
        unsafe {
            let array = self.made(jni!(self, NewObjectArray(objects.len() as i32, class, null_mut())))?;
            for (at, &object) in objects.iter().enumerate() {
                jni!(self, SetObjectArrayElement(array, at as i32, object));
                self.has_exception();
            }
            Ok(array)
        }
    }
}
