//! A Java object that a stream calls back, on a thread that is not Java's.

use super::jvm::{Jvm, raw};
use super::values::from_java;
use crate::backend::callback::Callback;
use crate::error::{Result, refuse};
use jni::sys::{jmethodID, jobject, jvalue};

/// A global reference to an `IntConsumer` that throws nothing.
struct Consumer(jobject, jmethodID);

// SAFETY: a global reference and a method's id are valid on any thread.
unsafe impl Send for Consumer {}

impl Consumer {
    fn accept(&self, status: i32) {
        match Jvm::of_this_thread() {
            // SAFETY: the object's own method, which takes one int.
            Ok(jvm) => unsafe {
                raw!(jvm, CallVoidMethodA(self.0, self.1, &jvalue { i: status }));
                raw!(jvm, ExceptionClear());
            },
            Err(error) => log::warn!("a callback did not run: {error}"),
        }
    }
}

impl Drop for Consumer {
    fn drop(&mut self) {
        if let Ok(jvm) = Jvm::of_this_thread() {
            // SAFETY: the reference is this value's own.
            unsafe { raw!(jvm, DeleteGlobalRef(self.0)) }
        }
    }
}

from_java!(Callback, jobject, "java.util.function.IntConsumer", |jvm, object, name| {
    if object.is_null() {
        refuse!("{name} is null");
    }
    let class = jvm.class(c"java/util/function/IntConsumer")?;
    // SAFETY: a class, two strings that end in a zero byte, and an object of that class.
    let consumer = unsafe {
        let accept = jvm.made(raw!(jvm, GetMethodID(class, c"accept".as_ptr(), c"(I)V".as_ptr())))?;
        Consumer(jvm.made(raw!(jvm, NewGlobalRef(object)))?, accept)
    };
    Ok(Box::new(move |status| consumer.accept(status)))
});
