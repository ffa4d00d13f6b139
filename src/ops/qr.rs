//! QR factorisation, and products with its Q.

use super::operand::MatrixOperand;
use crate::backend::{Qr, dispatch};
use crate::error::{Result, refuse};
use crate::memory::{Call, Ptr};
use crate::options::{Op, Precision, Side};
use crate::real::with_real;

/// The back ends take their own workspace, whose size can outgrow an int. Callers allocate what they are told, and
/// LAPACK never answers 0.
const WORKSPACE_LEN: usize = 1;

/// The matrix is not read, so it may be null.
pub fn geqrf_workspace(call: &mut Call, precision: Precision, m: usize, n: usize, a: Ptr, lda: usize) -> Result<usize> {
    let operand = MatrixOperand::new(["a", "lda"], a, Op::Plain, (m, n), lda)?;
    if !a.is_null() {
        with_real!(precision, T => operand.read::<T>(call).map(drop))?;
    }
    Ok(WORKSPACE_LEN)
}

/// `work` may be null.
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
        if !work.is_null() {
            if lwork < WORKSPACE_LEN {
                refuse!("lwork is {lwork}, but a {m} x {n} matrix needs {WORKSPACE_LEN}");
            }
            call.write::<T>("work", work, lwork)?;
        }
        dispatch!(call.geqrf(a, tau))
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
