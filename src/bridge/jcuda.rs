//! The few natives behind all of `jcuda.*`. A function goes by its index among the signatures that `spec/generate`
//! writes, and its numbers and its objects come apart, padded to one of three lengths.

use super::declare::natives;
use super::guard::{exception_for, from_panic};
use super::jvm::{Jvm, raw};
use super::values::{from_java, into_java};
use crate::error::{Error, Result, refuse};
use crate::java::{self, JavaObject, JavaPointer};
use crate::memory::{Ptr, StreamId};
use crate::options::Precision;
use crate::vendor::context::Thread;
use crate::vendor::frame::function::{Function, MOST_PARAMETERS};
use crate::vendor::frame::{Frame, read_real};
use crate::vendor::stream::Choice;
use crate::vendor::{self, launch, memory, worker};
use jni::objects::JThrowable;
use jni::sys::jobject;
use jni::{JValue, jni_sig, jni_str};
use smallvec::SmallVec;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// A reference as the JVM passes it.
#[derive(Clone, Copy)]
struct Reference(Jvm, jobject);

from_java!(Reference, jobject, "Object", |jvm, object, _| Ok(Reference(jvm, object)));
from_java!(Thread, i64, "long", |_, id, _| Ok(Thread(id)));
from_java!(JavaPointer, jobject, "jcuda.Pointer", |jvm, raw, name| {
    // SAFETY: a reference of this call.
    Ok(JavaPointer(unsafe { JavaObject::new(jvm, raw, name) }))
});

struct Longs(Jvm, jobject);

from_java!(Longs, jobject, "long[]", |jvm, array, name| {
    if array.is_null() { refuse!("{name} is null") } else { Ok(Longs(jvm, array)) }
});

impl Longs {
    /// Fills `room` from the start of the array.
    fn read(&self, room: &mut [i64]) -> Result<()> {
        // SAFETY: an array of longs, and a buffer of that length. Java refuses an array that is shorter.
        unsafe { raw!(self.0, GetLongArrayRegion(self.1, 0, room.len() as i32, room.as_mut_ptr())) };
        self.0.check()
    }
}

/// Host-visible memory that a hold keeps valid: its start and its size.
struct View(usize, usize);

into_java!(View, jobject = std::ptr::null_mut(), "java.nio.ByteBuffer", |jvm, View(start, bytes)| {
    // SAFETY: Java lets go of the hold only once the buffer is unreachable.
    jvm.made(unsafe { raw!(jvm, NewDirectByteBuffer(start as _, bytes as i64)) })
});

#[inline(never)]
fn call(function: usize, thread: Thread, numbers: &[i64], objects: &[Reference]) -> Result<i32> {
    let (function, jvm) = (Function::get(function)?, objects[0].0);
    // SAFETY: references of this call.
    let object = |at: usize, name| unsafe { JavaObject::new(jvm, objects[at].1, name) };
    // SAFETY: the generated Java passes each method's own arguments, and `open` has matched it with these signatures.
    let mut frame = unsafe { Frame::new(function, thread, numbers, &object) };
    match catch_unwind(AssertUnwindSafe(|| (function.body)(&mut frame))) {
        Ok(Ok(())) => {
            log::trace!("{} gave {}", function.name, frame.status);
            Ok(frame.status)
        }
        Ok(Err(error)) => throw_refusal(jvm, function, error),
        Err(panic) => throw_refusal(jvm, function, from_panic(&*panic)),
    }
}

#[cold]
fn throw_refusal(jvm: Jvm, function: &Function, error: Error) -> Result<i32> {
    jvm.check()?;
    jvm.checked(|env| {
        let (name, cause) = (env.new_string(function.name)?, exception_for(env, &error, &error.to_string())?);
        let (status, is_own_check) = (vendor::status_of(function.library, &error), vendor::is_own_check(&error));
        // SAFETY: a new `Throwable`.
        let cause = unsafe { JThrowable::from_raw(env, cause) };
        let arguments =
            [JValue::Object(&name), JValue::Int(status), JValue::Bool(is_own_check), JValue::Object(&cause)];
        let signature = jni_sig!("(Ljava/lang/String;IZLjava/lang/Throwable;)V");
        let refusal = env.new_object(jni_str!("dev/ferrule/jcuda/internal/Refusal"), signature, &arguments)?;
        // SAFETY: a `Throwable`.
        env.throw(unsafe { JThrowable::from_raw(env, refusal.into_raw()) })
    })?;
    Err(error)
}

natives! {
    class JCudaNatives in "dev.ferrule.jcuda.internal": "Every function of jcuda.*, and what its pointers need.";

    fn open(fingerprint: i32, handles: Reference, pointers: Reference, callbacks: Reference) {
        if fingerprint != vendor::FINGERPRINT {
            return Err(Error::Unavailable("ferrule.jar and ferrule-jcuda.jar are of different versions".into()));
        }
        // SAFETY: `Threads` passes those three classes.
        unsafe { java::find_members(handles.0, [handles.1, pointers.1, callbacks.1]) }
    }
    fn forgetThread(thread: Thread) {
        thread.forget();
        Ok(())
    }

    fn callShort(function: usize, thread: Thread, n0: i64, n1: i64, n2: i64, n3: i64, o0: Reference, o1: Reference,
        o2: Reference, o3: Reference) -> i32 {
        call(function, thread, &[n0, n1, n2, n3], &[o0, o1, o2, o3])
    }
    fn callMedium(function: usize, thread: Thread, n0: i64, n1: i64, n2: i64, n3: i64, n4: i64, n5: i64, n6: i64,
        n7: i64, n8: i64, n9: i64, n10: i64, n11: i64, n12: i64, o0: Reference, o1: Reference, o2: Reference,
        o3: Reference, o4: Reference, o5: Reference, o6: Reference, o7: Reference, o8: Reference, o9: Reference,
        o10: Reference) -> i32 {
        let numbers = [n0, n1, n2, n3, n4, n5, n6, n7, n8, n9, n10, n11, n12];
        call(function, thread, &numbers, &[o0, o1, o2, o3, o4, o5, o6, o7, o8, o9, o10])
    }
    fn callLong(function: usize, thread: Thread, numbers: Longs, count: usize, objects: Reference) -> i32 {
        let mut room = [0; MOST_PARAMETERS];
        numbers.read(&mut room[..count])?;
        let Reference(jvm, array) = objects;
        // SAFETY: an array of objects, and indices within it.
        let objects: SmallVec<[Reference; 32]> = unsafe {
            let len = raw!(jvm, GetArrayLength(array));
            raw!(jvm, EnsureLocalCapacity(2 * len + 16));
            let element = |at| jvm.check().map(|()| Reference(jvm, raw!(jvm, GetObjectArrayElement(array, at))));
            (0..len).map(element).collect::<Result<_>>()?
        };
        jvm.check().and_then(|()| call(function, thread, &room[..count], &objects))
    }
    fn launch(thread: Thread, function: i64, stream: i64, streamId: i64, gridX: i32, gridY: i32, gridZ: i32,
        blockX: i32, blockY: i32, blockZ: i32, sharedBytes: i32, words: Longs, count: usize) -> bool {
        let shape = [gridX, gridY, gridZ, blockX, blockY, blockZ, sharedBytes].map(i32::cast_unsigned);
        let mut room = [[0; 2]; launch::MOST_PLAIN_ARGUMENTS];
        words.read(room[..count].as_flattened_mut())?;
        let stream = Choice { value: stream as usize, id: streamId as u64 };
        Ok(launch::launch_plain(thread, function as u64, shape, stream, &room[..count]))
    }

    fn deviceCount() -> usize = vendor::device_count;
    fn nullStream(thread: Thread, ordinal: i32) -> StreamId { thread.null_stream(ordinal) }
    fn streamOfHandle(thread: Thread, handle: u64) -> Vec<i64> {
        let (stream, ordinal) = worker::stream_of(thread, handle)?;
        Ok(vec![stream.0 as i64, ordinal as i64, (stream == thread.null_stream(ordinal as i32)?).into()])
    }
    fn readReal(thread: Thread, precision: Precision, pointer: JavaPointer) -> f64 {
        let place = memory::place(thread, pointer)?;
        thread.null_stream(-1)?.run(|call| read_real(call, "a factor", &place, precision))
    }

    fn isHostVisible(allocation: u64) -> bool { memory::is_host_visible("the pointer", Ptr { allocation, offset: 0 }) }
    fn hold(allocation: u64, offset: i64, bytes: usize) -> u64 { memory::hold(Ptr { allocation, offset }, bytes) }
    fn view(hold: u64) -> View { memory::held(hold).map(|(start, bytes)| View(start, bytes)) }
    fn letGo(hold: u64) = memory::let_go;
}
