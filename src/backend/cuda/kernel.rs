//! Launches our own kernels, each of which is looked up at its first use on a device.

use super::module::Module;
use super::symbol::call;
use super::{Gpu, MAX_DEVICES};
use crate::backend::{RawQueue, Span};
use crate::error::Result;
use cudarc::driver::sys::{CUfunc_st, CUfunction};
use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicPtr, Ordering};

pub const BLOCK_THREADS: usize = 256;
pub const WARP_THREADS: usize = 32;
/// As in tile.cuh: the widest access, and how many of them a block's tile has.
pub const PACK_BYTES: usize = 16;
pub const TILE_PACKS: usize = 4 * BLOCK_THREADS;

/// The blocks for a kernel that takes a tile of full packs in each.
pub fn tiles_of<T: Copy, A: Copy>(cells: Span<T, A>) -> usize {
    cells.bytes().len().div_ceil(TILE_PACKS * PACK_BYTES)
}

/// What `Place` in tile.cuh multiplies by, in place of dividing.
pub fn inverse(columns: usize) -> u64 {
    u64::MAX / columns as u64
}

pub struct Kernel {
    module: &'static Module,
    /// Ends in a zero byte.
    name: &'static str,
    functions: [AtomicPtr<CUfunc_st>; MAX_DEVICES],
}

impl Kernel {
    pub const fn new(module: &'static Module, name: &'static str) -> Self {
        Self { module, name, functions: [const { AtomicPtr::new(null_mut()) }; MAX_DEVICES] }
    }

    /// Launches `blocks` blocks of `BLOCK_THREADS` threads.
    ///
    /// # Safety
    /// The arguments have the kernel's parameter types, and describe memory that it may access.
    pub unsafe fn launch(&self, gpu: &Gpu, queue: RawQueue, blocks: usize, arguments: &mut [u64]) -> Result<()> {
        let mut pointers: smallvec::SmallVec<[*mut c_void; 24]> =
            arguments.iter_mut().map(|argument| std::ptr::from_mut(argument).cast()).collect();
        // SAFETY: the caller's promise. A narrower parameter reads the low bytes of its slot.
        unsafe { self.launch_at(gpu, queue, blocks, &mut pointers) }
    }

    /// As `launch`, for a kernel whose one parameter is a struct.
    ///
    /// # Safety
    /// As for `launch`.
    pub unsafe fn launch_with<A>(&self, gpu: &Gpu, queue: RawQueue, blocks: usize, argument: &A) -> Result<()> {
        // SAFETY: the caller's promise. The driver only reads an argument.
        unsafe { self.launch_at(gpu, queue, blocks, &mut [std::ptr::from_ref(argument).cast_mut().cast()]) }
    }

    unsafe fn launch_at(&self, gpu: &Gpu, queue: RawQueue, blocks: usize, pointers: &mut [*mut c_void]) -> Result<()> {
        let function = self.function(gpu)?;
        let (blocks, threads, pointers) = (blocks as u32, BLOCK_THREADS as u32, pointers.as_mut_ptr());
        // SAFETY: the caller's promise.
        unsafe {
            call!(driver::cuLaunchKernel(function, blocks, 1, 1, threads, 1, 1, 0, queue.0 as _, pointers, null_mut()))
        }
    }

    fn function(&self, gpu: &Gpu) -> Result<CUfunction> {
        let mut function = self.functions[gpu.ordinal].load(Ordering::Acquire);
        if function.is_null() {
            let module = self.module.loaded_on(gpu)?;
            // SAFETY: the name ends in a zero byte, and a module stays until the library is left.
            unsafe { call!(driver::cuModuleGetFunction(&mut function, module, self.name.as_ptr().cast())) }?;
            self.functions[gpu.ordinal].store(function, Ordering::Release);
        }
        Ok(function)
    }
}

/// A value that a kernel takes, in the low bytes of a 64-bit slot. `usize` is the kernels' `size_t`.
pub trait Argument {
    fn slot(self) -> u64;
}

impl<T: Copy, A: Copy> Argument for Span<'_, T, A> {
    fn slot(self) -> u64 {
        self.address() as u64
    }
}

impl Argument for usize {
    fn slot(self) -> u64 {
        self as u64
    }
}

impl Argument for u64 {
    fn slot(self) -> u64 {
        self
    }
}

impl Argument for i32 {
    fn slot(self) -> u64 {
        u64::from(self as u32)
    }
}

/// Kernels take their scalars as `double`, whatever the element type.
impl Argument for f64 {
    fn slot(self) -> u64 {
        self.to_bits()
    }
}

/// `kernel!(MODULE, "name")`, or `kernel!(MODULE, "name", T)` for the one whose name ends in `_f32` or `_f64`.
macro_rules! kernel {
    ($module:ident, $name:expr) => {{
        static KERNEL: $crate::backend::cuda::kernel::Kernel =
            $crate::backend::cuda::kernel::Kernel::new(&$module, concat!($name, "\0"));
        &KERNEL
    }};
    ($module:ident, $name:expr, $T:ty) => {
        match <$T as $crate::real::Real>::IS_DOUBLE {
            true => kernel!($module, concat!($name, "_f64")),
            false => kernel!($module, concat!($name, "_f32")),
        }
    };
}

/// `launch!(engine, kernel, blocks; arguments)`. Must stand in an `unsafe` block.
macro_rules! launch {
    ($engine:expr, $kernel:expr, $blocks:expr; $($argument:expr),+ $(,)?) => {
        $kernel.launch(
            $engine.gpu,
            $engine.queue.raw,
            $blocks,
            &mut [$($crate::backend::cuda::kernel::Argument::slot($argument)),+],
        )
    };
}
pub(super) use {kernel, launch};
