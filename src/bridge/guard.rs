//! Turns errors and panics into Java exceptions.

use super::jvm::{Jvm, jni};
use super::values::IntoJava;
use crate::backend::cuda::library::DRIVER;
use crate::error::{Error, Result};
use jni_sys::jvalue;
use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The hook is that of this library's own copy of the runtime, so no other library's panics are affected.
pub fn silence_panics() {
    std::panic::set_hook(Box::new(|panic| log::error!("{panic}")));
}

#[inline]
pub fn guard<R: IntoJava>(jvm: Jvm, routine: &str, body: impl FnOnce() -> Result<R>) -> R::Raw {
    match catch_unwind(AssertUnwindSafe(|| body()?.into_java(jvm))) {
        Ok(Ok(result)) => return result,
        Ok(Err(error)) => throw(jvm, routine, error),
        Err(panic) => throw(jvm, routine, from_panic(&*panic)),
    }
    R::NOTHING
}

#[cold]
fn from_panic(panic: &dyn Any) -> Error {
    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    Error::Internal(text.unwrap_or("a panic").into())
}

#[cold]
fn throw(jvm: Jvm, routine: &str, error: Error) {
    // Whichever step fails, the JVM has an exception of its own pending.
    if !jvm.has_exception() {
        let _ = try_throw(jvm, routine, &error);
    }
}

fn try_throw(jvm: Jvm, routine: &str, error: &Error) -> Result<()> {
    let plain = (c"(Ljava/lang/String;)V", jvalue { j: 0 });
    let (class, (signature, detail)) = match error {
        Error::Invalid(_) => (c"dev/ferrule/InvalidArgumentException", plain),
        Error::Closed(_) => (c"dev/ferrule/ClosedException", plain),
        Error::OutOfMemory { .. } | Error::LibraryOutOfMemory { .. } | Error::HostOutOfMemory { .. } => {
            (c"dev/ferrule/OutOfDeviceMemoryException", plain)
        }
        Error::Unavailable(_) => (c"dev/ferrule/UnavailableException", plain),
        Error::Status { code, .. } | Error::Lost { code, .. } => {
            (c"dev/ferrule/CudaStatusException", (c"(Ljava/lang/String;ILjava/lang/String;)V", jvalue { i: *code }))
        }
        Error::Format { line, .. } => {
            (c"dev/ferrule/MatrixFormatException", (c"(Ljava/lang/String;J)V", jvalue { j: *line as i64 }))
        }
        Error::Io(cause) if cause.kind() == std::io::ErrorKind::NotFound => (c"java/io/FileNotFoundException", plain),
        Error::Io(_) => (c"java/io/IOException", plain),
        Error::Internal(_) => (c"dev/ferrule/FerruleException", plain),
    };
    let message = match error {
        Error::Unavailable(_) | Error::Format { .. } | Error::Io(_) => error.to_string(),
        _ => format!("{routine}: {error}"),
    };
    let (class, message) = (jvm.class(class)?, jvm.new_string(&message)?);
    let library = jvm.new_string(if let Error::Status { library, .. } = error { library } else { DRIVER.name })?;
    // SAFETY: the arguments start with those of the constructor's signature, and each class is a `Throwable`.
    unsafe {
        let constructor = jvm.made(jni!(jvm, GetMethodID(class, c"<init>".as_ptr(), signature.as_ptr())))?;
        let exception =
            jni!(jvm, NewObjectA(class, constructor, [jvalue { l: message }, detail, jvalue { l: library }].as_ptr()));
        if !jvm.has_exception() {
            jni!(jvm, Throw(exception));
        }
    }
    Ok(())
}
