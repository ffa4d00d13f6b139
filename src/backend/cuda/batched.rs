//! Batches and mixed types, by cuBLAS. The matrices of a batch are checked views of one shape, and there is at least
//! one. Outputs that overlap can spoil only their own values.

use super::dense::operation;
use super::symbol::{call, untyped};
use super::{CudaEngine, int, scalar};
use crate::backend::{Buffer, Matrix, Span};
use crate::error::Result;
use crate::real::Real;

const DEFAULT_ALGORITHM: i32 = -1;

/// A matrix of any of cuBLAS's types. Its sizes count values, though its data is bytes.
#[derive(Clone, Copy)]
pub struct Typed {
    pub matrix: Matrix<u8>,
    pub data_type: i32,
}

#[rustfmt::skip] // One argument a line would hide the shape of these calls.
impl CudaEngine {
    fn addresses<T: Copy>(&self, batch: &[Matrix<T>]) -> Result<Buffer> {
        let addresses: Vec<usize> = batch.iter().map(|matrix| matrix.data.address()).collect();
        let buffer = Buffer::of::<usize>(&self.queue, addresses.len())?;
        self.queue.write(&addresses, buffer.span())?;
        Ok(buffer)
    }

    pub fn gemm_batched<T: Real>(&mut self, alpha: T, beta: T, batches: [&[Matrix<T>]; 3]) -> Result<()> {
        let lists = [self.addresses(batches[0])?, self.addresses(batches[1])?, self.addresses(batches[2])?];
        let ([a, b, c], list) = (batches.map(|batch| batch[0]), |at: usize| lists[at].span::<usize>());
        // SAFETY: lists of checked views.
        unsafe {
            call!(cublas::[cublasSgemmBatched, cublasDgemmBatched]::<T>(
                self.blas()?, operation(a.op), operation(b.op), int(c.rows)?, int(c.columns)?, int(a.shape().1)?,
                scalar(&alpha), list(0).pointer(), int(a.ld)?, list(1).pointer(), int(b.ld)?,
                scalar(&beta), list(2).pointer(), int(c.ld)?, int(batches[2].len())?))
        }
    }

    /// Each operand is its first matrix and the distance to the next. All `count` of them have been checked.
    pub fn gemm_strided<T: Real>(
        &mut self, alpha: T, beta: T, [a, b, c]: [(Matrix<T>, i64); 3], count: usize,
    ) -> Result<()> {
        // SAFETY: checked views.
        unsafe {
            call!(cublas::[cublasSgemmStridedBatched, cublasDgemmStridedBatched]::<T>(
                self.blas()?, operation(a.0.op), operation(b.0.op), int(c.0.rows)?, int(c.0.columns)?,
                int(a.0.shape().1)?, scalar(&alpha), a.0.data.pointer(), int(a.0.ld)?, a.1,
                b.0.data.pointer(), int(b.0.ld)?, b.1, scalar(&beta), c.0.data.pointer(), int(c.0.ld)?, c.1,
                int(count)?))
        }
    }

    pub fn getrf_batched<T: Real>(&mut self, batch: &[Matrix<T>], pivots: Span<i32>, info: Span<i32>) -> Result<()> {
        let list = self.addresses(batch)?;
        // SAFETY: a list of checked views, with one `info` each, and pivots for all or for none.
        unsafe {
            call!(cublas::[cublasSgetrfBatched, cublasDgetrfBatched]::<T>(
                self.blas()?, int(batch[0].rows)?, list.span::<usize>().pointer(), int(batch[0].ld)?,
                pivots.pointer(), info.pointer(), int(batch.len())?))
        }
    }

    /// The factors are in the low bytes of their words, and have no more than 8.
    pub fn gemm_mixed(&mut self, factors: [i64; 2], operands: [Typed; 3], compute_type: i32) -> Result<()> {
        let ([a, b, c], types) = (operands.map(|operand| operand.matrix), operands.map(|operand| operand.data_type));
        // SAFETY: views that were checked for the sizes of their types. cuBLAS refuses types that it cannot mix.
        unsafe {
            untyped!(cublas::cublasGemmEx(
                self.blas()?, operation(a.op), operation(b.op), int(c.rows)?, int(c.columns)?, int(a.shape().1)?,
                &raw const factors[0], a.data.address(), types[0], int(a.ld)?, b.data.address(), types[1], int(b.ld)?,
                &raw const factors[1], c.data.address(), types[2], int(c.ld)?, compute_type, DEFAULT_ALGORITHM))
        }
    }
}
