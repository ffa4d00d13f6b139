//! Square systems, by faer's LU, and the check that a factorisation has kept its pivots.

use super::{HostEngine, mat, mat_mut, slice, threads_for};
use crate::backend::matrices::{Factorisation, Judgement, Solver};
use crate::backend::{Matrix, Span};
use crate::csr::zeros;
use crate::error::Result;
use crate::real::Real;
use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::lu::partial_pivoting::{factor, solve};
use rayon::prelude::*;

impl Solver for HostEngine {
    fn solve_by_lu<T: Real>(&mut self, a: Matrix<T>, b: Matrix<T>) -> Result<()> {
        let (n, threads) = (a.rows, threads_for(a.data.len().saturating_mul(a.rows.max(b.columns))));
        let (mut forward, mut backward) = (zeros::<usize>(n)?, zeros::<usize>(n)?);
        let needed = factor::lu_in_place_scratch::<usize, T>(n, n, threads, Default::default())
            .or(solve::solve_in_place_scratch::<usize, T>(n, b.columns, threads));
        let Ok(mut scratch) = MemBuffer::try_new(needed) else {
            crate::error::refuse!("the host has no room for a workspace of {} bytes", needed.size_bytes());
        };
        let stack = MemStack::new(&mut scratch);
        let (_, order) =
            factor::lu_in_place(mat_mut(a), &mut forward, &mut backward, threads, stack, Default::default());
        solve::solve_in_place(mat(a), mat(a), order, mat_mut(b), threads, stack);
        Ok(())
    }

    fn judge<T: Real>(
        &mut self,
        kind: Factorisation,
        factors: Matrix<T>,
        tolerance: f64,
        solution: Span<T>,
    ) -> Result<Judgement> {
        let size = |row, column| mat(factors)[(row, column)].widen().abs();
        let is_sound = |pivot| {
            let weight = |k| if kind == Factorisation::Lu { size(pivot, k) } else { 1.0 };
            size(pivot, pivot) > tolerance * (0..pivot).map(|k| weight(k) * size(k, pivot)).sum::<f64>()
        };
        Ok(match (0..factors.columns).into_par_iter().with_min_len(64).position_first(|pivot| !is_sound(pivot)) {
            Some(pivot) => Judgement::LostPivot(pivot),
            None if slice(solution).iter().all(|value| value.is_finite()) => Judgement::Sound,
            None => Judgement::NotFinite,
        })
    }
}
