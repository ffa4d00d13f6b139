//! `jcuda.*`'s pointers, handles and callbacks.

use super::jvm::{Jvm, raw};
use super::memory::JavaMemory;
use super::object::{Global, JavaObject};
use crate::error::{Error, Result};
use crate::memory::Ptr;
use jni::sys::{jclass, jfieldID, jmethodID, jobject, jvalue};
use std::ffi::CStr;
use std::ptr::null_mut;
use std::sync::OnceLock;

/// The `id` of a pointer to other pointers. That of one to an array or a buffer is minus its kind.
const TO_POINTERS: i64 = -(b'L' as i64);

struct Members {
    value: jfieldID,
    id: jfieldID,
    offset: jfieldID,
    start: jfieldID,
    bytes: jfieldID,
    host_bytes: jfieldID,
    /// The array or the buffer, and JCuda's own two fields for it.
    referents: [jfieldID; 3],
    pointer: jclass,
    callbacks: jclass,
    call: jmethodID,
}

// SAFETY: ids and weak references are valid on any thread. They are used only within a native call or for a
// callback, either of which keeps the classes' loader alive.
unsafe impl Send for Members {}
// SAFETY: as above.
unsafe impl Sync for Members {}

static MEMBERS: OnceLock<Members> = OnceLock::new();

/// # Safety
/// The three are `NativePointerObject`, `Pointer` and `Callbacks`.
pub unsafe fn find_members(jvm: Jvm, classes: [jclass; 3]) -> Result<()> {
    let members = match MEMBERS.get() {
        Some(members) => members,
        // SAFETY: the caller's promise.
        None => unsafe { look_up(jvm, classes) }.map(|members| MEMBERS.get_or_init(|| members))?,
    };
    // SAFETY: two classes.
    match unsafe { raw!(jvm, IsSameObject(members.pointer, classes[1])) } {
        true => Ok(()),
        false => Err(Error::Unavailable("two class loaders have ferrule-jcuda.jar, but share one ferrule.jar".into())),
    }
}

/// # Safety
/// As for `find_members`.
unsafe fn look_up(jvm: Jvm, [object, pointer, callbacks]: [jclass; 3]) -> Result<Members> {
    // SAFETY: the caller's promise, and strings that end in a zero byte. The references are never deleted.
    Ok(unsafe {
        let field =
            |class, name: &CStr, kind: &CStr| jvm.made(raw!(jvm, GetFieldID(class, name.as_ptr(), kind.as_ptr())));
        let call = c"(Ljava/lang/Object;Ljava/lang/Object;ILjava/lang/Object;)J".as_ptr();
        Members {
            value: field(object, c"nativePointer", c"J")?,
            id: field(object, c"id", c"J")?,
            offset: field(pointer, c"byteOffset", c"J")?,
            start: field(pointer, c"start", c"J")?,
            bytes: field(pointer, c"bytes", c"J")?,
            host_bytes: field(pointer, c"hostBytes", c"J")?,
            referents: [
                field(pointer, c"referent", c"Ljava/lang/Object;")?,
                field(pointer, c"buffer", c"Ljava/nio/Buffer;")?,
                field(pointer, c"pointers", c"[Ljcuda/NativePointerObject;")?,
            ],
            call: jvm.made(raw!(jvm, GetStaticMethodID(callbacks, c"call".as_ptr(), call)))?,
            pointer: jvm.made(raw!(jvm, NewWeakGlobalRef(pointer)))?,
            callbacks: jvm.made(raw!(jvm, NewWeakGlobalRef(callbacks)))?,
        }
    })
}

fn members() -> &'static Members {
    MEMBERS.get().expect("the class of the natives finds the members first")
}

/// A `NativePointerObject`, or null.
#[derive(Clone, Copy)]
pub struct JavaHandle(pub JavaObject);

/// A `Pointer`, or null.
#[derive(Clone, Copy)]
pub struct JavaPointer(pub JavaObject);

pub enum Pointee {
    Null,
    Allocation(Ptr),
    /// An address that no function of ours has filled in.
    Address(usize),
    Memory(JavaMemory),
    /// An array of `NativePointerObject`, and the offset into it.
    Pointers(JavaObject, i64),
}

impl JavaObject {
    /// # Safety
    /// It is not null, and `id` is a field of its class that holds a long.
    #[inline]
    unsafe fn long(self, id: jfieldID) -> i64 {
        // SAFETY: the caller's promise.
        unsafe { raw!(self.jvm, GetLongField(self.raw, id)) }
    }

    /// # Safety
    /// As for `long`.
    unsafe fn set_longs<const N: usize>(self, values: [(jfieldID, i64); N]) {
        for (id, value) in values {
            // SAFETY: the caller's promise.
            unsafe { raw!(self.jvm, SetLongField(self.raw, id, value)) }
        }
    }
}

/// Whoever makes one of these vouches for the object's class.
impl JavaHandle {
    /// Its native value, and the id of what it stands for. Both are 0 for null.
    #[inline]
    pub fn value_and_id(self) -> (usize, u64) {
        // SAFETY: its own fields.
        let read = |id| if self.0.is_null() { 0 } else { unsafe { self.0.long(id) } };
        (read(members().value) as usize, read(members().id) as u64)
    }

    pub fn fill(self, value: usize, id: u64) -> Result<()> {
        // SAFETY: its own fields.
        unsafe { self.0.required()?.set_longs([(members().value, value as i64), (members().id, id as i64)]) };
        Ok(())
    }

    pub fn as_pointer(self) -> Option<JavaPointer> {
        // SAFETY: an object or null, and a class.
        (!self.0.is_null() && unsafe { raw!(self.0.jvm, IsInstanceOf(self.0.raw, members().pointer)) })
            .then_some(JavaPointer(self.0))
    }
}

impl JavaPointer {
    /// The usual case of `pointee`, which this gives in registers.
    #[inline]
    pub fn allocation(self) -> Option<Ptr> {
        let (object, members) = (self.0, members());
        // SAFETY: its own fields.
        let read = |id| unsafe { object.long(id) };
        let id = (!object.is_null()).then(|| read(members.id)).filter(|&id| id > 0)?;
        let offset = read(members.value).wrapping_sub(read(members.start)).saturating_add(read(members.offset));
        Some(Ptr { allocation: id as u64, offset })
    }

    #[inline]
    pub fn pointee(self) -> Result<Pointee> {
        let (object, members) = (self.0, members());
        if object.is_null() {
            return Ok(Pointee::Null);
        }
        // SAFETY: its own fields.
        let [value, id, offset] = [members.value, members.id, members.offset].map(|id| unsafe { object.long(id) });
        // SAFETY: its own fields, and Java has set the kind and the size together with the referent.
        Ok(unsafe {
            match id {
                0 if value == 0 => Pointee::Null,
                0 => Pointee::Address(value.wrapping_add(offset) as usize),
                1.. => self.allocation().map_or(Pointee::Null, Pointee::Allocation),
                _ => {
                    let referent = object.object_in(members.referents[0]).required()?;
                    if id == TO_POINTERS {
                        return Ok(Pointee::Pointers(referent, offset));
                    }
                    let size = object.long(members.host_bytes);
                    Pointee::Memory(JavaMemory::new(object.jvm, object.name, referent.raw, -id as i32, size, offset)?)
                }
            }
        })
    }

    /// The address that a kernel would be given, unchecked.
    pub fn address(self) -> usize {
        // SAFETY: its own field.
        let offset = if self.0.is_null() { 0 } else { unsafe { self.0.long(members().offset) } };
        JavaHandle(self.0).value_and_id().0.wrapping_add(offset as usize)
    }

    /// Makes it point to `address`, in the allocation with this id, start and size, if there is one.
    pub fn fill(self, address: usize, (id, start, bytes): (u64, usize, usize)) -> Result<()> {
        let (object, members) = (self.0.required()?, members());
        // SAFETY: its own fields.
        unsafe {
            if object.long(members.id) < 0 {
                members.referents.iter().for_each(|&id| raw!(object.jvm, SetObjectField(object.raw, id, null_mut())));
            }
            object.set_longs([(members.value, address as i64), (members.id, id as i64), (members.offset, 0)]);
            object.set_longs([(members.start, start as i64), (members.bytes, bytes as i64)]);
        }
        Ok(())
    }

    /// The direct buffer that it points into, kept alive.
    pub fn keep_referent(self) -> Result<Global> {
        // SAFETY: its own field.
        unsafe { self.0.required()?.object_in(members().referents[0]) }.keep()
    }
}

/// Calls a user's callback, of any of `jcuda.*`'s interfaces, on the calling thread. It gets what its interface takes.
pub fn call_back([callback, subject, data]: [&Global; 3], number: i32) -> i64 {
    let Ok(jvm) = Jvm::of_this_thread().inspect_err(|error| log::warn!("a callback did not run: {error}")) else {
        return 0;
    };
    let object = |raw: jobject| jvalue { l: raw };
    let arguments = [object(callback.0), object(subject.0), jvalue { i: number }, object(data.0)];
    // SAFETY: the method's own parameters. It reports what the callback throws.
    unsafe {
        let result = raw!(jvm, CallStaticLongMethodA(members().callbacks, members().call, arguments.as_ptr()));
        raw!(jvm, ExceptionClear());
        result
    }
}
