//! Dense routines, by cuBLAS. Each `unsafe` block relies on checked views whose shapes agree.

use super::kernel::{BLOCK_THREADS, kernel, launch};
use super::module::{Module, module};
use super::symbol::call;
use super::{CudaEngine, int, scalar};
use crate::backend::{Dense, Matrix, MatrixOut, Vector, VectorOut};
use crate::error::Result;
use crate::options::{Diagonal, Fill, Op, Side};
use crate::real::Real;
use cudarc::cublas::sys::{cublasDiagType_t, cublasFillMode_t, cublasOperation_t, cublasSideMode_t};

static DENSE: Module = module!("dense");

/// Up to this length, cuBLAS takes longer to choose a kernel than a plain one takes to run.
const SMALL_LENGTH: usize = 1 << 16;

pub fn operation(op: Op) -> cublasOperation_t {
    match op {
        Op::Plain => cublasOperation_t::CUBLAS_OP_N,
        Op::Transpose => cublasOperation_t::CUBLAS_OP_T,
    }
}

pub fn fill_mode(fill: Fill) -> cublasFillMode_t {
    match fill {
        Fill::Lower => cublasFillMode_t::CUBLAS_FILL_MODE_LOWER,
        Fill::Upper => cublasFillMode_t::CUBLAS_FILL_MODE_UPPER,
    }
}

pub fn diagonal_type(diagonal: Diagonal) -> cublasDiagType_t {
    match diagonal {
        Diagonal::NonUnit => cublasDiagType_t::CUBLAS_DIAG_NON_UNIT,
        Diagonal::Unit => cublasDiagType_t::CUBLAS_DIAG_UNIT,
    }
}

#[rustfmt::skip] // One argument a line would hide the shape of these calls.
impl Dense for CudaEngine {
    fn scale<T: Real>(&mut self, beta: T, c: MatrixOut<T>, triangle: Option<Fill>) -> Result<()> {
        if beta.is_zero() && triangle.is_none() && c.data.len() == c.rows * c.columns {
            return self.queue.fill(c.data, 0);
        }
        let side: i32 = triangle.map_or(0, |fill| if fill == Fill::Lower { 1 } else { -1 });
        let blocks = self.gpu.blocks_for(c.rows * c.columns);
        // SAFETY: checked views.
        unsafe {
            launch!(self, kernel!(DENSE, "scale", T), blocks; c.data, c.rows, c.columns, c.ld, beta.widen(), side)
        }
    }

    fn geam<T: Real>(&mut self, alpha: T, a: Matrix<T>, second: Option<(T, Matrix<T>)>, c: MatrixOut<T>) -> Result<()> {
        let (beta, b) = second.unwrap_or((T::zero(), a));
        // SAFETY: checked views.
        unsafe {
            call!(cublas::[cublasSgeam, cublasDgeam]::<T>(
                self.blas()?, operation(a.op), operation(b.op), int(c.rows)?, int(c.columns)?,
                scalar(&alpha), a.data.pointer(), int(a.ld)?,
                scalar(&beta), b.data.pointer(), int(b.ld)?,
                c.data.pointer_mut(), int(c.ld)?,
            ))
        }
    }

    fn dot<T: Real>(&mut self, x: Vector<T>, y: Vector<T>) -> Result<T> {
        let mut result = T::zero();
        // SAFETY: checked views. In host pointer mode the result has been written when the call returns.
        unsafe {
            call!(cublas::[cublasSdot_v2, cublasDdot_v2]::<T>(
                self.blas()?, int(x.len)?, x.data.pointer(), x.stride, y.data.pointer(), y.stride,
                (&raw mut result).cast(),
            ))
        }?;
        Ok(result)
    }

    fn axpy<T: Real>(&mut self, alpha: T, x: Vector<T>, y: VectorOut<T>) -> Result<()> {
        if (x.stride, y.stride) == (1, 1) && x.len <= SMALL_LENGTH {
            let blocks = x.len.div_ceil(BLOCK_THREADS);
            // SAFETY: checked views, and a thread for each cell.
            return unsafe {
                launch!(self, kernel!(DENSE, "small_axpy", T), blocks; x.len, alpha.widen(), x.data, y.data)
            };
        }
        // SAFETY: checked views.
        unsafe {
            call!(cublas::[cublasSaxpy_v2, cublasDaxpy_v2]::<T>(
                self.blas()?, int(x.len)?, scalar(&alpha), x.data.pointer(), x.stride, y.data.pointer_mut(), y.stride,
            ))
        }
    }

    fn gemv<T: Real>(&mut self, alpha: T, a: Matrix<T>, x: Vector<T>, beta: T, y: VectorOut<T>) -> Result<()> {
        // SAFETY: checked views.
        unsafe {
            call!(cublas::[cublasSgemv_v2, cublasDgemv_v2]::<T>(
                self.blas()?, operation(a.op), int(a.rows)?, int(a.columns)?,
                scalar(&alpha), a.data.pointer(), int(a.ld)?, x.data.pointer(), x.stride,
                scalar(&beta), y.data.pointer_mut(), y.stride,
            ))
        }
    }

    fn gemm<T: Real>(&mut self, alpha: T, a: Matrix<T>, b: Matrix<T>, beta: T, c: MatrixOut<T>) -> Result<()> {
        if let Some(outcome) = self.small_gemv(alpha, a, b, beta, c).or_else(|| self.small_gemm(alpha, a, b, beta, c)) {
            return outcome;
        }
        // SAFETY: checked views.
        unsafe {
            call!(cublas::[cublasSgemm_v2, cublasDgemm_v2]::<T>(
                self.blas()?, operation(a.op), operation(b.op), int(c.rows)?, int(c.columns)?, int(a.shape().1)?,
                scalar(&alpha), a.data.pointer(), int(a.ld)?, b.data.pointer(), int(b.ld)?,
                scalar(&beta), c.data.pointer_mut(), int(c.ld)?,
            ))
        }
    }

    fn syrk<T: Real>(&mut self, fill: Fill, alpha: T, a: Matrix<T>, beta: T, c: MatrixOut<T>) -> Result<()> {
        // SAFETY: checked views.
        unsafe {
            call!(cublas::[cublasSsyrk_v2, cublasDsyrk_v2]::<T>(
                self.blas()?, fill_mode(fill), operation(a.op), int(c.rows)?, int(a.shape().1)?,
                scalar(&alpha), a.data.pointer(), int(a.ld)?,
                scalar(&beta), c.data.pointer_mut(), int(c.ld)?,
            ))
        }
    }

    fn trsm<T: Real>(
        &mut self, side: Side, fill: Fill, diagonal: Diagonal, alpha: T, a: Matrix<T>, b: MatrixOut<T>,
    ) -> Result<()> {
        let side = match side {
            Side::Left => cublasSideMode_t::CUBLAS_SIDE_LEFT,
            Side::Right => cublasSideMode_t::CUBLAS_SIDE_RIGHT,
        };
        let diagonal = diagonal_type(diagonal);
        // SAFETY: checked views.
        unsafe {
            call!(cublas::[cublasStrsm_v2, cublasDtrsm_v2]::<T>(
                self.blas()?, side, fill_mode(fill), operation(a.op), diagonal, int(b.rows)?, int(b.columns)?,
                scalar(&alpha), a.data.pointer(), int(a.ld)?, b.data.pointer_mut(), int(b.ld)?,
            ))
        }
    }
}
