//! The CUDA back end.

mod assembly;
mod blas;
mod block_cache;
pub mod capture;
mod card;
pub mod cells;
mod compress;
mod dense;
mod descriptor;
pub mod dnn;
mod elementwise;
mod entries;
mod expansion;
mod factor;
mod fault;
mod gpu;
pub(crate) mod handle;
mod image;
mod indexing;
mod kernel;
pub(crate) mod library;
pub mod loans;
mod module;
mod moves;
mod nvrtc;
mod patterns;
mod pool;
mod qr;
mod radix;
mod reduction;
mod runtime;
mod scheduled;
mod search;
mod signal;
mod small_gemm;
mod small_gemv;
mod solver;
mod sort;
mod source_kernel;
mod sparse;
mod spectral;
mod spgemm;
mod spmm;
mod spmv;
mod spsm;
mod stand_in;
pub(crate) mod symbol;
mod toolkit;
mod triangular;
mod user_module;

pub use capture::{Capture, Graph};
pub use card::{Card, MAX_DEVICES, are_all_hidden, device_count};
pub use gpu::{Gpu, capacity_under};
pub use library::{driver_version, is_driver_installed, report_libraries};
pub use module::has_machine_code;
pub use nvrtc::{Compiled, compile, compiler_version};
pub use runtime::{CudaEvent, describe_status};
pub use scheduled::ordinal_at;
pub use source_kernel::SourceKernel;
pub use toolkit::fit_to_driver;
pub use user_module::{UserFunction, UserModule};

use super::{Buffer, Queue};
use crate::error::{Result, refuse};
use handle::Handles;
use std::sync::Arc;

pub struct CudaEngine {
    gpu: &'static Gpu,
    /// Declared before the queue, so that they are destroyed while their stream exists.
    handles: Handles,
    queue: Arc<Queue>,
    last_spmm: Option<Box<spmm::Sizing>>,
}

impl CudaEngine {
    pub fn new(gpu: &'static Gpu, queue: Arc<Queue>) -> Self {
        Self { gpu, handles: Handles::default(), queue, last_spmm: None }
    }

    /// Never empty, since some routines refuse a null workspace even when they need none.
    fn workspace(&self, bytes: usize) -> Result<Buffer> {
        Buffer::new(&self.queue, bytes.max(16))
    }
}

/// A size for one of NVIDIA's 32-bit parameters.
fn int(size: usize) -> Result<i32> {
    let Ok(size) = i32::try_from(size) else { refuse!("a size of {size} is beyond the limit of {}", i32::MAX) };
    Ok(size)
}

/// A host scalar as a pointer to whatever a library's function declares.
fn scalar<T, U>(value: &T) -> *const U {
    std::ptr::from_ref(value).cast()
}
