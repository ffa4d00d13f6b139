//! References to Java's objects. The code that makes one knows its class from a Java signature or field.

use super::jvm::{Jvm, raw};
use super::memory::JavaMemory;
use crate::error::{Error, Result, refuse};
use crate::memory::transfer;
use crate::ram::zeros;
use bytemuck::Pod;
use jni::objects::JString;
use jni::sys::jobject;
use std::ffi::CStr;
use std::ptr::null_mut;

/// Room for the references that reading one structure makes.
const LOCAL_REFERENCES: i32 = 64;

/// A local reference, which may be null, with the name that messages give it.
#[derive(Clone, Copy)]
pub struct JavaObject {
    pub(super) jvm: Jvm,
    pub(super) raw: jobject,
    pub name: &'static str,
}

impl JavaObject {
    /// # Safety
    /// `raw` is null or a reference of the running native call, which the result does not outlast.
    pub unsafe fn new(jvm: Jvm, raw: jobject, name: &'static str) -> Self {
        Self { jvm, raw, name }
    }

    pub fn is_null(self) -> bool {
        self.raw.is_null()
    }

    pub fn null(self) -> Self {
        self.other(null_mut())
    }

    pub fn is_same_as(self, other: Self) -> bool {
        // SAFETY: two references.
        unsafe { raw!(self.jvm, IsSameObject(self.raw, other.raw)) }
    }

    pub fn required(self) -> Result<Self> {
        if self.is_null() { refuse!("{} is null", self.name) } else { Ok(self) }
    }

    pub(super) fn other(self, raw: jobject) -> Self {
        Self { raw, ..self }
    }

    /// A new object of a class that has a constructor without parameters.
    pub fn construct(self, class: &CStr) -> Result<Self> {
        let (jvm, class) = (self.jvm, self.jvm.class(class)?);
        // SAFETY: a class, and its own constructor.
        unsafe {
            let constructor = jvm.made(raw!(jvm, GetMethodID(class, c"<init>".as_ptr(), c"()V".as_ptr())))?;
            let made = jvm.made(raw!(jvm, NewObjectA(class, constructor, std::ptr::null())));
            raw!(jvm, DeleteLocalRef(class));
            made.map(|raw| self.other(raw))
        }
    }

    /// Leaves an exception pending, which the native call then throws in place of the error.
    pub fn raise<T>(self, class: &CStr, message: &CStr) -> Result<T> {
        let class = self.jvm.class(class)?;
        // SAFETY: a class of exceptions, and a string that ends in a zero byte.
        unsafe { raw!(self.jvm, ThrowNew(class, message.as_ptr())) };
        refuse!("{}", message.to_string_lossy())
    }

    /// # Safety
    /// It is a string or null.
    pub unsafe fn text(self) -> Result<String> {
        let raw = self.required()?.raw;
        // SAFETY: the caller's promise.
        self.jvm.checked(|env| unsafe { JString::from_raw(env, raw) }.try_to_string(env))
    }

    pub fn new_text(self, text: &str) -> Result<Self> {
        self.jvm.new_string(text).map(|raw| self.other(raw))
    }

    /// A new `int[]` or `long[]`, by the size of `T`.
    pub fn new_numbers<T: Pod>(self, values: &[T]) -> Result<Self> {
        let (jvm, len, is_long) = (self.jvm, values.len() as i32, size_of::<T>() == size_of::<i64>());
        // SAFETY: the array is filled as the type that it is made with.
        unsafe {
            let raw = jvm.made(if is_long { raw!(jvm, NewLongArray(len)) } else { raw!(jvm, NewIntArray(len)) })?;
            let mut memory = self.other(raw).memory(if is_long { b'J' } else { b'I' })?;
            transfer::fill(&mut memory, bytemuck::cast_slice(values)).map(|()| self.other(raw))
        }
    }

    pub fn new_array(self, class: &CStr, len: usize) -> Result<Self> {
        let (jvm, class) = (self.jvm, self.jvm.class(class)?);
        // SAFETY: a class.
        jvm.made(unsafe { raw!(jvm, NewObjectArray(len as i32, class, null_mut())) }).map(|raw| self.other(raw))
    }

    /// # Safety
    /// It is an array or null.
    pub unsafe fn len(self) -> Result<usize> {
        // SAFETY: the caller's promise.
        self.required().map(|_| unsafe { raw!(self.jvm, GetArrayLength(self.raw)) } as usize)
    }

    /// # Safety
    /// It is null, or an array of the primitive type that has this letter in a descriptor.
    pub unsafe fn memory(self, element: u8) -> Result<JavaMemory> {
        let width = match element {
            b'B' => 1,
            b'I' | b'F' => 4,
            _ => 8,
        };
        // SAFETY: the caller's promise.
        unsafe { JavaMemory::new(self.jvm, self.name, self.raw, element.into(), self.len()? as i64 * width, 0) }
    }

    /// # Safety
    /// As for `memory`, and `T` has the size of that type.
    pub unsafe fn numbers<T: Pod>(self, element: u8) -> Result<Vec<T>> {
        use transfer::HostMemory;
        // SAFETY: the caller's promise.
        let memory = unsafe { self.memory(element) }?;
        let mut values = zeros::<T>(memory.bytes() / size_of::<T>())?;
        memory.source()?.get(0, bytemuck::cast_slice_mut(&mut values)).map(|()| values)
    }

    /// For a few elements of an array: the reference lasts until the call ends.
    ///
    /// # Safety
    /// It is an array of objects, or null.
    pub unsafe fn element(self, at: usize) -> Result<Self> {
        // SAFETY: the caller's promise, and the index is checked.
        unsafe {
            if at >= self.len()? {
                refuse!("{} has {} elements, but needs {}", self.name, self.len()?, at + 1);
            }
            let element = raw!(self.jvm, GetObjectArrayElement(self.raw, at as i32));
            self.jvm.check().map(|()| self.other(element))
        }
    }

    /// Lends one element, in a frame of its own, so that a long array does not pile references up. What `body`
    /// returns holds no local reference.
    ///
    /// # Safety
    /// It is an array of objects, or null.
    pub unsafe fn with_element<R>(self, at: usize, body: impl FnOnce(Self) -> Result<R>) -> Result<R> {
        // SAFETY: the caller's promise.
        unsafe { self.in_frame(|| self.element(at).and_then(body)) }
    }

    /// # Safety
    /// It is an array of objects with more than `at` elements. Java refuses a value of the wrong class.
    pub unsafe fn set_element(self, at: usize, value: Self) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { raw!(self.jvm, SetObjectArrayElement(self.raw, at as i32, value.raw)) };
        if !self.jvm.has_exception() {
            return Ok(());
        }
        // SAFETY: takes no object.
        unsafe { raw!(self.jvm, ExceptionClear()) };
        refuse!("{} cannot hold the result", self.name)
    }

    /// # Safety
    /// What `body` returns holds no local reference that it has made.
    pub unsafe fn in_frame<R>(self, body: impl FnOnce() -> Result<R>) -> Result<R> {
        // SAFETY: the caller's promise.
        unsafe {
            raw!(self.jvm, PushLocalFrame(LOCAL_REFERENCES));
            self.jvm.check()?;
            let outcome = body();
            raw!(self.jvm, PopLocalFrame(null_mut()));
            outcome
        }
    }

    /// Comes before reading a structure.
    pub fn make_room(self) -> Result<()> {
        // SAFETY: takes no object.
        unsafe { raw!(self.jvm, EnsureLocalCapacity(LOCAL_REFERENCES)) };
        self.jvm.check()
    }

    pub fn keep(self) -> Result<Global> {
        // SAFETY: a reference, which the result deletes.
        match unsafe { raw!(self.jvm, NewGlobalRef(self.raw)) } {
            raw if raw.is_null() && !self.is_null() => Err(Error::Internal("the JVM refused a reference".into())),
            raw => Ok(Global(raw)),
        }
    }

    /// The kept object, for as long as `kept` lives.
    pub fn lend(self, kept: &Global) -> Self {
        self.other(kept.0)
    }
}

/// Keeps an object, or null, beyond a call.
pub struct Global(pub(super) jobject);

// SAFETY: a global reference is valid on any thread.
unsafe impl Send for Global {}
// SAFETY: as above.
unsafe impl Sync for Global {}

impl Global {
    pub const NULL: Self = Self(null_mut());
}

impl Drop for Global {
    fn drop(&mut self) {
        if let Some(Ok(jvm)) = (!self.0.is_null()).then(Jvm::of_this_thread) {
            // SAFETY: the reference is this value's own.
            unsafe { raw!(jvm, DeleteGlobalRef(self.0)) }
        }
    }
}
