//! A X = B: by LU if A is square, and by QR for least squares or the solution of least norm.

use super::Stored;
use crate::backend::matrices::{Factorisation, Judgement, Solver};
use crate::backend::{Dense, Matrix, Qr, Span, dispatch};
use crate::error::{Result, refuse};
use crate::memory::Call;
use crate::options::{Diagonal, Fill, Op, Side};
use crate::real::{Real, with_real};

/// A pivot counts as lost when it is within this many roundings, for each row, of what cancelled to give it.
const ROUNDINGS: f64 = 16.0;
/// Sound systems come within reach of that bound in single precision, so it stops growing here.
const LARGEST_TOLERANCE: f64 = 1e-5;

pub fn solve(call: &mut Call, a: &Stored, b: &Stored, into: Option<&Stored>) -> Result<Stored> {
    let (precision, (m, n)) = (a.dense_precision(call)?, a.shape());
    b.require_dense("b", call, precision)?;
    let count = match b.shape() {
        (rows, columns) if rows == m => columns,
        (1, columns) if columns == m => 1,
        _ => refuse!("the matrix is {a}, but b is {b}"),
    };
    let x = Stored::dense_result(call, precision, (n, count), into)?;
    with_real!(precision, T => {
        let target = x.write::<T>(call)?;
        if a.stored() == 0 || count == 0 {
            return call.queue().fill(target, 0).map(|()| x);
        }
        let b = Matrix { data: b.read(call)?, rows: count, columns: m, ld: count, op: Op::Transpose };
        let view = a.view(a.read(call)?, Op::Plain);
        let solution = solution_of(call, view, b)?;
        dispatch!(call.geam(1.0, Matrix { op: Op::Transpose, ..solution }, None, x.view(target, Op::Transpose)))?;
    });
    Ok(x)
}

/// A column-major copy of op(source), with zeros below it to a height of `rows`.
fn working_copy<T: Real>(call: &mut Call, source: Matrix<T>, rows: usize) -> Result<Matrix<T>> {
    let (used_rows, columns) = source.shape();
    let copy = Matrix { data: call.temporary(rows * columns)?, rows, columns, ld: rows, op: Op::Plain };
    if used_rows < rows {
        call.queue().fill(copy.data, 0)?;
    }
    dispatch!(call.geam(T::one(), source, None, Matrix { rows: used_rows, ..copy }))?;
    Ok(copy)
}

fn solution_of<T: Real>(call: &mut Call, a: Matrix<T>, b: Matrix<T>) -> Result<Matrix<T>> {
    let (m, n) = a.shape();
    let tall = if m >= n { a } else { Matrix { op: a.op.flipped(), ..a } };
    let (factors, b) = (working_copy(call, tall, m.max(n))?, working_copy(call, b, m.max(n))?);
    let kind = if m == n { Factorisation::Lu } else { Factorisation::Qr };
    match kind {
        Factorisation::Lu => dispatch!(call.solve_by_lu(factors, b))?,
        Factorisation::Qr => solve_by_qr(call, m < n, factors, b)?,
    }
    let tolerance = (ROUNDINGS * m.max(n) as f64 * T::epsilon().widen()).min(LARGEST_TOLERANCE);
    match dispatch!(call.judge(kind, factors, tolerance, b.data))? {
        Judgement::Sound => Ok(Matrix { rows: n, ..b }),
        Judgement::LostPivot(pivot) => {
            let line = if m >= n { "column" } else { "row" };
            refuse!("the {m} x {n} matrix is singular: {line} {pivot} depends on those before it, or is not finite")
        }
        Judgement::NotFinite => {
            refuse!("the {m} x {n} system has no finite solution: it overflows, or b is not finite")
        }
    }
}

/// `factors` holds A, or the transpose of a wide A.
fn solve_by_qr<T: Real>(call: &mut Call, is_wide: bool, factors: Matrix<T>, b: Matrix<T>) -> Result<()> {
    let (order, workspace_len) = (factors.columns, dispatch!(call.geqrf_workspace(factors))?);
    let (tau, workspace): (Span<T>, Span<T>) = (call.temporary(order)?, call.temporary(workspace_len)?);
    dispatch!(call.geqrf(factors, tau, workspace))?;
    let divide = |call: &mut Call, op| {
        let (r, top) = (Matrix { rows: order, op, ..factors }, Matrix { rows: order, ..b });
        dispatch!(call.trsm(Side::Left, Fill::Upper, Diagonal::NonUnit, T::one(), r, top))
    };
    if is_wide {
        divide(call, Op::Transpose)?;
        dispatch!(call.ormqr(Side::Left, Op::Plain, factors, tau, b))
    } else {
        dispatch!(call.ormqr(Side::Left, Op::Transpose, factors, tau, b))?;
        divide(call, Op::Plain)
    }
}
