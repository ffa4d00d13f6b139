//! QR factorisation, and products with its Q.

use super::operand::MatrixOperand;
use crate::backend::{Matrix, Qr, Span, dispatch};
use crate::error::{Result, refuse};
use crate::memory::{Call, Ptr};
use crate::options::{Op, Precision, Side};
use crate::real::{Real, with_real};

fn workspace_len<T: Real>(call: &mut Call, a: Matrix<T>) -> Result<usize> {
    if a.is_empty() { Ok(1) } else { dispatch!(call.geqrf_workspace(a)) }
}

/// The matrix is not read, so it may be null.
pub fn geqrf_workspace(call: &mut Call, precision: Precision, m: usize, n: usize, a: Ptr, lda: usize) -> Result<usize> {
    let operand = MatrixOperand::new(["a", "lda"], a, Op::Plain, (m, n), lda)?;
    with_real!(precision, T => {
        let a = if a.is_null() { operand.over(Span::<T>::EMPTY) } else { operand.read(call)? };
        workspace_len(call, a)
    })
}

/// A null `work` takes the workspace from the pool.
#[rustfmt::skip]
pub fn geqrf(
    call: &mut Call, precision: Precision, m: usize, n: usize, a: Ptr, lda: usize, tau: Ptr, work: Ptr, lwork: usize,
) -> Result<()> {
    with_real!(precision, T => {
        let a = MatrixOperand::new(["a", "lda"], a, Op::Plain, (m, n), lda)?.write::<T>(call)?;
        let tau = call.write("tau", tau, m.min(n))?;
        if a.is_empty() {
            return Ok(());
        }
        let needed = workspace_len(call, a)?;
        let work = match work.is_null() {
            true => call.temporary(needed)?,
            false if lwork < needed => refuse!("lwork is {lwork}, but a {m} x {n} matrix needs {needed}"),
            false => call.write("work", work, lwork)?.part(0, needed),
        };
        dispatch!(call.geqrf(a, tau, work))
    })
}

#[rustfmt::skip]
pub fn ormqr(
    call: &mut Call, precision: Precision, side: Side, trans: Op, m: usize, n: usize, k: usize,
    a: Ptr, lda: usize, tau: Ptr, c: Ptr, ldc: usize,
) -> Result<()> {
    let order = if side == Side::Left { m } else { n };
    if k > order {
        refuse!("k is {k}, but a Q of order {order} has no more reflectors than that");
    }
    let a = MatrixOperand::new(["a", "lda"], a, Op::Plain, (order, k), lda)?;
    with_real!(precision, T => {
        let c = MatrixOperand::new(["c", "ldc"], c, Op::Plain, (m, n), ldc)?.write::<T>(call)?;
        if c.is_empty() || k == 0 {
            return Ok(());
        }
        let (a, tau) = (a.read(call)?, call.read("tau", tau, k)?);
        dispatch!(call.ormqr(side, trans, a, tau, c))
    })
}
