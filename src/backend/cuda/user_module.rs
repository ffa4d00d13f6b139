//! Users' own modules and their kernels.

use super::gpu::Gpu;
use super::symbol::{call, untyped};
use crate::backend::{Hardware, RawQueue};
use crate::error::{Error, Result};
use cudarc::driver::sys::{self, CUjit_option as JitOption};
use smallvec::SmallVec;
use std::ffi::{CStr, c_void};
use std::ptr::null_mut;

const INVALID_VALUE: i32 = sys::CUresult::CUDA_ERROR_INVALID_VALUE as i32;

/// The options whose values are plain numbers. Others are pointers, which Java must not choose.
const NUMERIC_OPTIONS: [JitOption; 9] = [
    JitOption::CU_JIT_MAX_REGISTERS,
    JitOption::CU_JIT_THREADS_PER_BLOCK,
    JitOption::CU_JIT_OPTIMIZATION_LEVEL,
    JitOption::CU_JIT_TARGET,
    JitOption::CU_JIT_FALLBACK_STRATEGY,
    JitOption::CU_JIT_GENERATE_DEBUG_INFO,
    JitOption::CU_JIT_LOG_VERBOSE,
    JitOption::CU_JIT_GENERATE_LINE_INFO,
    JitOption::CU_JIT_CACHE_MODE,
];

pub struct UserModule {
    pub gpu: &'static Gpu,
    raw: usize,
}

/// Valid for as long as its module is.
#[derive(Clone, Copy)]
pub struct UserFunction(usize);

impl UserModule {
    /// `settings` are pairs of an option and its value. The two logs are written even if loading fails.
    ///
    /// # Safety
    /// `image` ends in a zero byte, and holds all that its header announces.
    pub unsafe fn load(gpu: &'static Gpu, image: &[u8], settings: &[i32], logs: [&mut [u8]; 2]) -> Result<Self> {
        let [info, errors] = logs;
        let (mut options, mut values): (Vec<_>, Vec<*mut c_void>) = [
            (JitOption::CU_JIT_INFO_LOG_BUFFER, info.as_mut_ptr().cast()),
            (JitOption::CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, info.len() as *mut c_void),
            (JitOption::CU_JIT_ERROR_LOG_BUFFER, errors.as_mut_ptr().cast()),
            (JitOption::CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, errors.len() as *mut c_void),
        ]
        .into_iter()
        .chain(settings.chunks_exact(2).filter_map(|pair| {
            let option = NUMERIC_OPTIONS.into_iter().find(|&option| option as i32 == pair[0])?;
            Some((option, pair[1] as u32 as usize as *mut c_void))
        }))
        .unzip();
        let (mut raw, count, image) = (null_mut(), options.len() as u32, image.as_ptr().cast());
        // SAFETY: the caller's promise, and each log goes with its size.
        unsafe {
            call!(driver::cuModuleLoadDataEx(&mut raw, image, count, options.as_mut_ptr(), values.as_mut_ptr()))
        }?;
        Ok(Self { gpu, raw: raw as usize })
    }

    pub fn function(&self, name: &CStr) -> Result<UserFunction> {
        let mut function = null_mut();
        // SAFETY: a loaded module and a C string; writes one handle.
        unsafe { call!(driver::cuModuleGetFunction(&mut function, self.raw as _, name.as_ptr())) }?;
        Ok(UserFunction(function as usize))
    }

    /// The address and size of a variable.
    pub fn global(&self, name: &CStr) -> Result<(usize, usize)> {
        let (mut address, mut bytes) = (0, 0);
        // SAFETY: a loaded module and a C string; writes an address and a size.
        unsafe { call!(driver::cuModuleGetGlobal_v2(&mut address, &mut bytes, self.raw as _, name.as_ptr())) }?;
        Ok((address as usize, bytes))
    }
}

impl Drop for UserModule {
    fn drop(&mut self) {
        let unloaded = self.gpu.bind().and_then(|()| self.gpu.synchronize_all());
        // SAFETY: the module is this value's own, and its kernels have finished.
        if let Err(error) = unloaded.and_then(|()| unsafe { call!(driver::cuModuleUnload(self.raw as _)) }) {
            log::warn!("{error}");
        }
    }
}

fn known_attribute(attribute: i32) -> Result<i32> {
    let count = cudarc::driver::sys::CUfunction_attribute::CU_FUNC_ATTRIBUTE_MAX as i32;
    crate::options::known("the attribute", attribute, 0..=count - 1)
}

/// The caller of each method holds the function's module.
impl UserFunction {
    /// The offset and size of each parameter.
    pub fn parameters(self) -> Result<Vec<(usize, usize)>> {
        let mut parameters = Vec::new();
        loop {
            let (mut offset, mut size) = (0, 0);
            // SAFETY: writes two sizes.
            match unsafe { call!(driver::cuFuncGetParamInfo(self.0 as _, parameters.len(), &mut offset, &mut size)) } {
                Ok(()) => parameters.push((offset, size)),
                Err(Error::Status { code: INVALID_VALUE, .. }) => return Ok(parameters),
                Err(error) => return Err(error),
            }
        }
    }

    pub fn attribute(self, attribute: i32) -> Result<i32> {
        let (mut value, attribute) = (0_i32, known_attribute(attribute)?);
        // SAFETY: writes one int.
        unsafe { untyped!(driver::cuFuncGetAttribute(&raw mut value, attribute, self.0)) }?;
        Ok(value)
    }

    pub fn set_attribute(self, attribute: i32, value: i32) -> Result<()> {
        known_attribute(attribute)?;
        // SAFETY: takes no memory.
        unsafe { untyped!(driver::cuFuncSetAttribute(self.0, attribute, value)) }
    }

    pub fn active_blocks(self, block_size: i32, shared_bytes: usize) -> Result<i32> {
        // The driver reads only the size's low 32 bits.
        let (mut blocks, function, shared_bytes) = (0, self.0 as _, shared_bytes.min(1 << 30));
        // SAFETY: writes one int.
        unsafe {
            call!(driver::cuOccupancyMaxActiveBlocksPerMultiprocessor(&mut blocks, function, block_size, shared_bytes))
        }?;
        Ok(blocks)
    }

    /// `shape` is the grid, the block and the bytes of shared memory. Argument `i` starts at word `starts[i]`.
    ///
    /// # Safety
    /// `words` has each parameter's bytes at its start. What the kernel does with them is its author's concern.
    pub unsafe fn launch(self, queue: RawQueue, shape: [u32; 7], words: &[i64], starts: &[usize]) -> Result<()> {
        let mut pointers: SmallVec<[*const i64; 32]> = starts.iter().map(|&start| words[start..].as_ptr()).collect();
        let ([x, y, z, block_x, block_y, block_z, shared], pointers) = (shape, pointers.as_mut_ptr().cast());
        let (function, stream) = (self.0 as _, queue.0 as _);
        // SAFETY: the caller's promise. The driver only reads the arguments.
        unsafe {
            call!(driver::cuLaunchKernel(
                function,
                x,
                y,
                z,
                block_x,
                block_y,
                block_z,
                shared,
                stream,
                pointers,
                null_mut()
            ))
        }
    }
}
