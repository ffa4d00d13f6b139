//! New patterns.

use super::sparse::{Rows, merge};
use super::{GRAIN, HostEngine, slice, slice_mut};
use crate::backend::matrices::{Assembly, Grid, Triples};
use crate::backend::{Buffer, Csr, Matrix, OwnedCsr, Span, Sparse};
use crate::csr::{HostCsr, for_each_row};
use crate::error::Result;
use crate::options::Op;
use crate::real::Real;
use rayon::prelude::*;

impl Assembly for HostEngine {
    fn count_up(&mut self, target: Span<i32>) -> Result<()> {
        slice_mut(target).iter_mut().enumerate().for_each(|(at, cell)| *cell = at as i32);
        Ok(())
    }

    fn find_outside<T: Real>(&mut self, triples: Triples<T>) -> Result<Option<usize>> {
        let places = slice(triples.row_indices).par_iter().zip(slice(triples.column_indices)).with_min_len(GRAIN);
        Ok(places.position_first(|(&row, &column)| row as usize >= triples.rows || column as usize >= triples.columns))
    }

    fn assemble<T: Real>(&mut self, triples: Triples<T>) -> Result<OwnedCsr> {
        let Triples { rows, columns, row_indices, column_indices, values } = triples;
        let built = HostCsr::from_triples(rows, columns, slice(row_indices), slice(column_indices), slice(values))?;
        let result = OwnedCsr::new::<T>(&self.queue, rows, columns, built.values.len())?;
        self.queue.write(&built.row_pointers, result.row_pointers.span())?;
        self.queue.write(&built.column_indices, result.column_indices.span())?;
        self.queue.write(&built.values, result.values.span())?;
        Ok(result)
    }

    fn compress_grid<T: Real>(&mut self, Grid { cells, rows, columns }: Grid<T>) -> Result<OwnedCsr> {
        let a = Matrix { data: cells, rows: columns, columns: rows, ld: columns, op: Op::Transpose };
        let nnz = slice(cells).par_iter().with_min_len(GRAIN).filter(|cell| !cell.is_zero()).count();
        let result = OwnedCsr::new::<T>(&self.queue, rows, columns, nnz)?;
        self.compress(a, result.view())?;
        Ok(result)
    }

    fn merge<T: Real>(&mut self, a: Csr<T>, b: Csr<T>, factors: Option<(T, T)>) -> Result<OwnedCsr> {
        let starts = Buffer::of::<i32>(&self.queue, a.pattern.rows + 1)?;
        let nnz = self.sum_rows(a.pattern, b.pattern, starts.span())?;
        let Some((alpha, beta)) = factors else {
            let result = OwnedCsr::with_row_pointers::<()>(starts, a.pattern.columns, nnz)?;
            let (left, right) = (Rows::of(a.pattern), Rows::of(b.pattern));
            let fill = |_: &mut (), row, columns: &mut [i32], _: &mut [()]| {
                let mut at = 0;
                merge(left.columns(row), right.columns(row), |column, _, _| {
                    columns[at] = column;
                    at += 1;
                });
            };
            let (starts, indices) = (slice(result.row_pointers.span()), slice_mut(result.column_indices.span()));
            for_each_row(starts, indices, &mut vec![(); nnz], || (), fill);
            return Ok(result);
        };
        let result = OwnedCsr::with_row_pointers::<T>(starts, a.pattern.columns, nnz)?;
        self.sum(alpha, a, beta, b, result.view())?;
        Ok(result)
    }
}
