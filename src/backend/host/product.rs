//! Sparse times sparse, row by row, with one accumulator cell for each column.

use super::sparse::{Rows, write_row_pointers};
use super::{slice, slice_mut};
use crate::backend::{Csr, OwnedCsr, Queue};
use crate::csr::{for_each_row, zeros};
use crate::error::Result;
use crate::real::Real;
use rayon::prelude::*;
use std::borrow::Cow;
use std::sync::Arc;

/// B's columns, numbered without gaps where it has more columns than entries, so that accumulators stay small.
struct Slots<'a> {
    of_entry: Cow<'a, [i32]>,
    /// The column that each slot stands for, or `None` if slots are columns.
    columns: Option<Vec<i32>>,
    count: usize,
}

impl<'a> Slots<'a> {
    fn new(indices: &'a [i32], columns: usize) -> Self {
        if columns <= indices.len() {
            return Self { of_entry: Cow::Borrowed(indices), columns: None, count: columns };
        }
        let mut used = indices.to_vec();
        used.par_sort_unstable();
        used.dedup();
        let of_entry = indices.par_iter().map(|column| used.partition_point(|other| other < column) as i32).collect();
        Self { of_entry: Cow::Owned(of_entry), count: used.len(), columns: Some(used) }
    }
}

fn count_rows(a: Rows, b: Rows, slots: &Slots) -> Result<Vec<i32>> {
    let mut counts = zeros::<i32>(a.len())?;
    let share = a.len().div_ceil(4 * rayon::current_num_threads()).max(64);
    counts.par_chunks_mut(share).enumerate().try_for_each(|(part, counts)| -> Result<()> {
        // One more than the last row that reached each slot.
        let mut reached = zeros::<u32>(slots.count)?;
        for (row, count) in (part * share..).zip(counts) {
            for &inner in a.columns(row) {
                for &slot in &slots.of_entry[b.range(inner as usize)] {
                    *count += i32::from(std::mem::replace(&mut reached[slot as usize], row as u32 + 1) <= row as u32);
                }
            }
        }
        Ok(())
    })?;
    Ok(counts)
}

/// The number of entries in each row of a product. Each operand is its row pointers and column indices, from 0.
pub fn product_row_counts(a: [&[i32]; 2], b: [&[i32]; 2], columns: usize) -> Result<Vec<i32>> {
    let rows = |[starts, indices]: [_; 2]| Rows { starts, indices, base: 0 };
    count_rows(rows(a), rows(b), &Slots::new(b[1], columns))
}

pub(super) fn multiply<T: Real>(queue: &Arc<Queue>, a: Csr<T>, b: Csr<T>) -> Result<OwnedCsr> {
    let (left, right) = (Rows::of(a.pattern), Rows::of(b.pattern));
    let slots = Slots::new(right.indices, b.pattern.columns);
    let counts = count_rows(left, right, &slots)?;
    let nnz = counts.iter().map(|&count| count as usize).sum();
    let result = OwnedCsr::new::<T>(queue, a.pattern.rows, b.pattern.columns, nnz)?;
    let Csr { pattern, values } = result.view::<T>();
    write_row_pointers(&counts, slice_mut(pattern.row_pointers));

    let right = Rows { indices: &slots.of_entry, ..right };
    let fill = |sums: &mut Vec<Option<T>>, row, columns: &mut [i32], values: &mut [T]| {
        let mut found = 0;
        for (inner, factor) in left.entries(row, slice(a.values)) {
            for (slot, value) in right.entries(inner, slice(b.values)) {
                *sums[slot].get_or_insert_with(|| {
                    columns[found] = slot as i32;
                    found += 1;
                    T::zero()
                }) += factor * value;
            }
        }
        columns.sort_unstable();
        for (column, value) in columns.iter_mut().zip(values) {
            *value = sums[*column as usize].take().unwrap_or_else(T::zero);
            *column = slots.columns.as_ref().map_or(*column, |columns| columns[*column as usize]);
        }
    };
    let (starts, indices) = (slice(pattern.row_pointers), slice_mut(pattern.column_indices));
    for_each_row(starts, indices, slice_mut(values), || vec![None; slots.count], fill);
    Ok(result)
}
