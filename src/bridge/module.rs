use super::address::JavaMemory;
use super::declare::natives;
use super::jvm::{Jvm, raw};
use super::values::{from_java, into_java};
use crate::backend::cuda::{self, Compiled};
use crate::error::{Result, refuse};
use crate::memory::Ptr;
use crate::vendor::module::{self, c_string, with_function};
use jni::sys::jobject;
use smallvec::SmallVec;
use std::ffi::CString;
use std::ptr::null_mut;

from_java!(Vec<CString>, jobject, "String[]", |jvm, array, name| {
    if array.is_null() {
        refuse!("{name} is null");
    }
    // SAFETY: an array of strings, and indices within it.
    unsafe {
        let element = |at| {
            let element = raw!(jvm, GetObjectArrayElement(array, at));
            jvm.has_exception();
            let text = String::from_java(jvm, element, name);
            raw!(jvm, DeleteLocalRef(element));
            c_string(text?)
        };
        (0..raw!(jvm, GetArrayLength(array))).map(element).collect()
    }
});

/// A launch's words. Most fit the stack.
type Frame = SmallVec<[i64; 32]>;

from_java!(Frame, jobject, "long[]", |jvm, array, name| {
    if array.is_null() {
        refuse!("{name} is null");
    }
    // SAFETY: an array of longs, and a buffer of its length, so that no exception can be raised.
    unsafe {
        let mut frame = Frame::from_elem(0, raw!(jvm, GetArrayLength(array)) as usize);
        raw!(jvm, GetLongArrayRegion(array, 0, frame.len() as i32, frame.as_mut_ptr()));
        Ok(frame)
    }
});

// The status as one byte, the log, the PTX, the cubin, and then the lowered names.
into_java!(Compiled, jobject = null_mut(), "byte[][]", |jvm, Compiled { status, log, ptx, cubin, lowered_names }| {
    let parts = [vec![vec![status as u8], log, ptx, cubin], lowered_names].concat();
    let class = jvm.class(c"[B")?;
    // SAFETY: an array of byte arrays, and indices within it.
    unsafe {
        let array = jvm.made(raw!(jvm, NewObjectArray(parts.len() as i32, class, null_mut())))?;
        for (at, part) in parts.into_iter().enumerate() {
            let part = part.into_java(jvm)?;
            raw!(jvm, SetObjectArrayElement(array, at as i32, part));
            jvm.has_exception();
            raw!(jvm, DeleteLocalRef(part));
        }
        Ok(array)
    }
});

natives! {
    class ModuleNatives: "Users' own modules and kernels, and NVRTC.";

    fn load[call](image: Vec<u8>, settings: Vec<i32>, logs: JavaMemory, isConfined: bool) -> u64 {
        module::load(call, image, &settings, &mut logs, isConfined)
    }
    fn unload(module: u64) = module::unload;
    fn findFunction(module: u64, name: String) -> Vec<i32> = module::find_function;
    fn findGlobal[call](module: u64, name: String) -> Ptr = module::find_global;
    fn functionAttribute(module: u64, function: usize, attribute: i32) -> i32 {
        with_function(module, function, |function| function.attribute(attribute))
    }
    fn setFunctionAttribute(module: u64, function: usize, attribute: i32, value: i32) {
        with_function(module, function, |function| function.set_attribute(attribute, value))
    }
    fn activeBlocks(module: u64, function: usize, blockSize: i32, sharedBytes: u64) -> i32 {
        with_function(module, function, |function| function.active_blocks(blockSize, sharedBytes as usize))
    }
    fn launch[call](module: u64, function: usize, gridX: i32, gridY: i32, gridZ: i32, blockX: i32, blockY: i32,
        blockZ: i32, sharedBytes: i32, frame: Frame) {
        let shape = [gridX, gridY, gridZ, blockX, blockY, blockZ, sharedBytes].map(i32::cast_unsigned);
        module::launch(call, module, function, shape, &frame)
    }

    fn compilerVersion() -> Vec<i32> { cuda::compiler_version().map(Vec::from) }
    fn compile(source: String, name: String, headers: Vec<CString>, includeNames: Vec<CString>, options: Vec<CString>,
        expressions: Vec<CString>) -> Compiled {
        cuda::compile(&c_string(source)?, &c_string(name)?, [&headers, &includeNames, &options, &expressions])
    }
}
