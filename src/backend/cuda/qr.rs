//! QR routines, by cuSOLVER. Their `info` cell reports only bad arguments, which the status does too.

use super::symbol::call;
use super::{CudaEngine, int};
use crate::backend::{Matrix, Qr, Span};
use crate::error::{Result, refuse};
use crate::options::{Op, Side};
use crate::real::Real;
use cudarc::cusolver::sys::{cublasOperation_t, cublasSideMode_t};

pub fn operation(op: Op) -> cublasOperation_t {
    match op {
        Op::Plain => cublasOperation_t::CUBLAS_OP_N,
        Op::Transpose => cublasOperation_t::CUBLAS_OP_T,
    }
}

/// cuSOLVER's size queries answer in an int, which wraps for a large matrix.
pub fn workspace_len<T>(answer: i32, a: Matrix<T>) -> Result<usize> {
    let Ok(len) = usize::try_from(answer) else {
        refuse!("a {} x {} matrix needs more workspace than cuSOLVER can describe", a.rows, a.columns);
    };
    Ok(len)
}

#[rustfmt::skip] // One argument a line would hide the shape of these calls.
impl Qr for CudaEngine {
    fn geqrf_workspace<T: Real>(&mut self, a: Matrix<T>) -> Result<usize> {
        let mut len = 0;
        // SAFETY: a checked view; writes one int.
        unsafe {
            call!(cusolver::[cusolverDnSgeqrf_bufferSize, cusolverDnDgeqrf_bufferSize]::<T>(
                self.solver()?, int(a.rows)?, int(a.columns)?, a.data.pointer(), int(a.ld)?, &mut len,
            ))
        }?;
        workspace_len(len, a)
    }

    fn geqrf<T: Real>(&mut self, a: Matrix<T>, tau: Span<T>, workspace: Span<T>) -> Result<()> {
        let info = self.workspace(size_of::<i32>())?;
        // cuSOLVER assumes that its workspace is aligned as an allocation is.
        let aligned = match workspace.address() % 256 {
            0 => None,
            _ => Some(self.workspace(workspace.bytes().len())?),
        };
        let workspace = aligned.as_ref().map_or(workspace, |buffer| buffer.span());
        // SAFETY: checked views, and a workspace of the size that cuSOLVER asked for.
        unsafe {
            call!(cusolver::[cusolverDnSgeqrf, cusolverDnDgeqrf]::<T>(
                self.solver()?, int(a.rows)?, int(a.columns)?, a.data.pointer(), int(a.ld)?, tau.pointer(),
                workspace.pointer(), int(workspace.len())?, info.span::<i32>().pointer(),
            ))
        }
    }

    fn ormqr<T: Real>(&mut self, side: Side, op: Op, a: Matrix<T>, tau: Span<T>, c: Matrix<T>) -> Result<()> {
        let side = match side {
            Side::Left => cublasSideMode_t::CUBLAS_SIDE_LEFT,
            Side::Right => cublasSideMode_t::CUBLAS_SIDE_RIGHT,
        };
        let (handle, m, n, k, mut len) = (self.solver()?, int(c.rows)?, int(c.columns)?, int(tau.len())?, 0);
        // SAFETY: checked views, and a workspace of the size that cuSOLVER asks for.
        unsafe {
            call!(cusolver::[cusolverDnSormqr_bufferSize, cusolverDnDormqr_bufferSize]::<T>(
                handle, side, operation(op), m, n, k, a.data.pointer(), int(a.ld)?, tau.pointer(),
                c.data.pointer(), int(c.ld)?, &mut len,
            ))?;
            let workspace = self.workspace(workspace_len(len, c)? * size_of::<T>())?;
            let info = self.workspace(size_of::<i32>())?;
            call!(cusolver::[cusolverDnSormqr, cusolverDnDormqr]::<T>(
                handle, side, operation(op), m, n, k, a.data.pointer(), int(a.ld)?, tau.pointer(),
                c.data.pointer(), int(c.ld)?, workspace.span::<T>().pointer(), len, info.span::<i32>().pointer(),
            ))
        }
    }
}
