//! How values cross the boundary. A `usize` is a Java int and a `u64` a Java long, and neither may be negative.

use super::jvm::Jvm;
use crate::error::{Error, Result, refuse};
use crate::memory::{Ptr, StreamId};
use crate::options::Coded;
use crate::ram::zeros;
use bytemuck::{cast_slice, cast_slice_mut};
use jni::objects::{JPrimitiveArray, JString};
use jni::sys::jobject;
use std::ptr::null_mut;

pub trait FromJava: Sized {
    type Raw;
    /// The type as Java source spells it. The JVM gives `from_java` nothing else.
    const JAVA: &'static str;

    fn from_java(jvm: Jvm, raw: Self::Raw, name: &'static str) -> Result<Self>;
}

pub trait IntoJava {
    type Raw;
    const JAVA: &'static str;
    /// Returned beside an exception.
    const NOTHING: Self::Raw;

    fn into_java(self, jvm: Jvm) -> Result<Self::Raw>;
}

macro_rules! from_java {
    ($type:ty, $raw:ty, $java:literal, |$jvm:pat_param, $value:ident, $name:pat_param| $body:expr) => {
        impl $crate::bridge::values::FromJava for $type {
            type Raw = $raw;
            const JAVA: &'static str = $java;

            #[inline]
            fn from_java($jvm: Jvm, $value: $raw, $name: &'static str) -> Result<Self> {
                $body
            }
        }
    };
}

macro_rules! into_java {
    ($type:ty, $raw:ty = $nothing:expr, $java:literal, |$jvm:pat_param, $value:pat_param| $body:expr) => {
        impl $crate::bridge::values::IntoJava for $type {
            type Raw = $raw;
            const JAVA: &'static str = $java;
            const NOTHING: $raw = $nothing;

            #[inline]
            fn into_java(self, $jvm: Jvm) -> Result<$raw> {
                let $value = self;
                $body
            }
        }
    };
}
pub(super) use {from_java, into_java};

macro_rules! primitives {
    ($($type:ty = $nothing:literal, $java:literal;)+) => {$(
        from_java!($type, $type, $java, |_, value, _| Ok(value));
        into_java!($type, $type = $nothing, $java, |_, value| Ok(value));
    )+};
}
primitives! {
    bool = false, "boolean";
    i32 = 0, "int";
    i64 = 0, "long";
    f32 = 0.0, "float";
    f64 = 0.0, "double";
}

#[inline]
pub fn not_negative(value: i64, name: &str) -> Result<u64> {
    let Ok(value) = u64::try_from(value) else { refuse!("{name} is {value}, but must not be negative") };
    Ok(value)
}

fn int(value: usize) -> Result<i32> {
    i32::try_from(value).map_err(|_| Error::Invalid(format!("the result, {value}, is more than a Java int holds")))
}

from_java!(usize, i32, "int", |_, value, name| not_negative(value.into(), name).map(|value| value as usize));
from_java!(u64, i64, "long", |_, value, name| not_negative(value, name));
into_java!((), () = (), "void", |_, ()| Ok(()));
into_java!(usize, i32 = 0, "int", |_, value| int(value));
into_java!(u64, i64 = 0, "long", |_, value| Ok(value as i64));
into_java!(StreamId, i64 = 0, "long", |_, stream| Ok(stream.0 as i64));
// A new allocation goes to Java as its id.
into_java!(Ptr, i64 = 0, "long", |_, pointer| Ok(pointer.allocation as i64));

impl<T: Coded> FromJava for T {
    type Raw = i32;
    const JAVA: &'static str = "int";

    #[inline]
    fn from_java(_: Jvm, code: i32, name: &'static str) -> Result<Self> {
        T::from_code(code, name)
    }
}

into_java!(String, jobject = null_mut(), "String", |jvm, text| jvm.new_string(&text));
from_java!(String, jobject, "String", |jvm, text, name| {
    Option::from_java(jvm, text, name)?.ok_or_else(|| Error::Invalid(format!("{name} is null")))
});
from_java!(Option<String>, jobject, "String", |jvm, text, _| {
    // SAFETY: a string.
    (!text.is_null()).then(|| jvm.checked(|env| unsafe { JString::from_raw(env, text) }.try_to_string(env))).transpose()
});

/// A `Vec` is a copy of a whole array. For the path that large data takes to a device, see `JavaMemory`.
macro_rules! arrays {
    ($($type:ty as $element:ty, $java:literal;)+) => {$(
        from_java!(Vec<$type>, jobject, $java, |jvm, array, name| {
            if array.is_null() {
                refuse!("{name} is null");
            }
            jvm.checked(|env| {
                // SAFETY: an array of this type.
                let array = unsafe { JPrimitiveArray::<$element>::from_raw(env, array) };
                let mut values = zeros::<$type>(array.len(env)?);
                values.iter_mut().try_for_each(|values| array.get_region(env, 0, cast_slice_mut(values)))?;
                Ok(values)
            })?
        });
        into_java!(Vec<$type>, jobject = null_mut(), $java, |jvm, values| {
            int(values.len())?;
            jvm.checked(|env| {
                let array = JPrimitiveArray::<$element>::new(env, values.len())?;
                array.set_region(env, 0, cast_slice(&values)).map(|()| array.into_raw())
            })
        });
    )+};
}
arrays! {
    u8 as i8, "byte[]";
    i32 as i32, "int[]";
    i64 as i64, "long[]";
    f64 as f64, "double[]";
}
