//! Sparse times vector. Setting it up costs more than a small product does, so plans are cached.

use super::descriptor::{self, data_type, operation};
use super::handle::Owned;
use super::symbol::call;
use super::{CudaEngine, scalar};
use crate::backend::{Buffer, Csr, Span};
use crate::error::{Error, Result};
use crate::options::Op;
use crate::real::Real;
use cudarc::cusparse::sys::{cusparseDnVecDescr, cusparseSpMVAlg_t, cusparseSpMatDescr};

const ALGORITHM: cusparseSpMVAlg_t = cusparseSpMVAlg_t::CUSPARSE_SPMV_ALG_DEFAULT;

#[derive(Clone, Copy, PartialEq)]
struct Key {
    pattern: Option<u64>,
    values: usize,
    queue: u64,
    op: Op,
    is_double: bool,
}

struct Plan {
    key: Key,
    a: Owned<cusparseSpMatDescr>,
    x: Owned<cusparseDnVecDescr>,
    y: Owned<cusparseDnVecDescr>,
    workspace: Buffer,
    uses: usize,
}

#[rustfmt::skip] // One argument a line would hide the shape of these calls.
impl CudaEngine {
    pub(super) fn planned_spmv<T: Real>(
        &mut self, op: Op, alpha: T, a: Csr<T>, x: Span<T>, beta: T, y: Span<T>,
    ) -> Result<()> {
        let (pattern, values) = (a.pattern.identity, a.values.address());
        let key = Key { pattern, values, queue: self.queue.id, op, is_double: T::IS_DOUBLE };
        let (handle, cache, op, element) = (self.sparse()?, &self.queue.device.cache, operation(op), data_type::<T>());
        let (alpha, beta) = (scalar(&alpha), scalar(&beta));
        // SAFETY: a plan with this key describes these very arrays, unchanged since they were checked, and it is
        // pointed at this call's vectors before it runs.
        unsafe {
            let mut plan = match cache.take(|plan: &Plan| plan.key == key) {
                Some(plan) => plan,
                None => {
                    let (a, x, y) = (descriptor::csr(a)?, descriptor::vector(x)?, descriptor::vector(y)?);
                    let mut bytes = 0;
                    call!(cusparse::cusparseSpMV_bufferSize(
                        handle, op, alpha, a.raw, x.raw, beta, y.raw, element, ALGORITHM, &mut bytes,
                    ))?;
                    Box::new(Plan { key, a, x, y, workspace: self.workspace(bytes)?, uses: 0 })
                }
            };
            let workspace = plan.workspace.span::<u8>().pointer();
            call!(cusparse::cusparseDnVecSetValues(plan.x.raw, x.pointer()))?;
            call!(cusparse::cusparseDnVecSetValues(plan.y.raw, y.pointer()))?;
            // Preprocessing pays only for a matrix that comes back. cuSPARSE has it from CUDA 12.4.
            if plan.uses == 1 {
                match call!(cusparse::cusparseSpMV_preprocess(
                    handle, op, alpha, plan.a.raw, plan.x.raw, beta, plan.y.raw, element, ALGORITHM, workspace,
                )) {
                    Err(Error::Unavailable(_)) => {}
                    other => other?,
                }
            }
            call!(cusparse::cusparseSpMV(
                handle, op, alpha, plan.a.raw, plan.x.raw, beta, plan.y.raw, element, ALGORITHM, workspace,
            ))?;
            if pattern.is_some() {
                plan.uses += 1;
                let bytes = plan.workspace.bytes();
                cache.store(plan, bytes);
            }
        }
        Ok(())
    }
}
