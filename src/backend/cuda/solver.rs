//! Square systems, by cuSOLVER's LU, and the check that a factorisation has kept its pivots.

use super::kernel::{Module, WARP_THREADS, kernel, launch, module};
use super::qr::{operation, workspace_len};
use super::symbol::call;
use super::{CudaEngine, int};
use crate::backend::matrices::{Factorisation, Judgement, Solver};
use crate::backend::{Buffer, Matrix, Span};
use crate::error::Result;
use crate::options::Op;
use crate::real::Real;

static SOLVE: Module = module!("solve");

#[rustfmt::skip] // One argument a line would hide the shape of these calls.
impl Solver for CudaEngine {
    fn solve_by_lu<T: Real>(&mut self, a: Matrix<T>, b: Matrix<T>) -> Result<()> {
        let (handle, n, lda, mut len) = (self.solver()?, int(a.rows)?, int(a.ld)?, 0);
        let buffer = Buffer::of::<i32>(&self.queue, a.rows + 1)?;
        // `judge` finds the zero pivot that the last cell would report.
        let (pivots, info) = (buffer.span::<i32>().pointer(), buffer.span::<i32>().part(a.rows, 1).pointer());
        // SAFETY: checked views, a pivot for each row, and a workspace of the size that cuSOLVER asks for.
        unsafe {
            call!(cusolver::[cusolverDnSgetrf_bufferSize, cusolverDnDgetrf_bufferSize]::<T>(
                handle, n, n, a.data.pointer(), lda, &mut len,
            ))?;
            let workspace = self.workspace(workspace_len(len, a)? * size_of::<T>())?;
            call!(cusolver::[cusolverDnSgetrf, cusolverDnDgetrf]::<T>(
                handle, n, n, a.data.pointer(), lda, workspace.span::<T>().pointer(), pivots, info,
            ))?;
            call!(cusolver::[cusolverDnSgetrs, cusolverDnDgetrs]::<T>(
                handle, operation(Op::Plain), n, int(b.columns)?, a.data.pointer(), lda, pivots,
                b.data.pointer(), int(b.ld)?, info,
            ))
        }
    }

    fn judge<T: Real>(
        &mut self, kind: Factorisation, factors: Matrix<T>, tolerance: f64, solution: Span<T>,
    ) -> Result<Judgement> {
        let order = factors.columns;
        // SAFETY: checked views, and the factors have no fewer rows than columns.
        let findings = self.tally(|findings| unsafe {
            launch!(self, kernel!(SOLVE, "judge", T), self.gpu.blocks_for(solution.len().max(order * WARP_THREADS));
                factors.data, order, factors.ld, i32::from(kind == Factorisation::Lu), tolerance,
                solution, solution.len(), findings)
        })?;
        Ok(match findings {
            [0, 0] => Judgement::Sound,
            [0, _] => Judgement::NotFinite,
            [from_end, _] => Judgement::LostPivot(order - from_end),
        })
    }
}
