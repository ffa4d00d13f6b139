//! CSR matrices in host vectors, and the one place where entries are brought to canonical form.

use crate::error::{Result, refuse};
use crate::real::Real;
use rayon::prelude::*;
use std::sync::OnceLock;

/// The most rows, columns or entries that 32-bit indices can describe.
pub const INDEX_LIMIT: usize = i32::MAX as usize;

/// Indices count from 0.
#[derive(Clone, Debug, PartialEq)]
pub struct HostCsr<T> {
    pub rows: usize,
    pub columns: usize,
    pub row_pointers: Vec<i32>,
    pub column_indices: Vec<i32>,
    pub values: Vec<T>,
}

impl<T: Real> HostCsr<T> {
    /// Builds the canonical matrix from entries in any order. Duplicates are summed in the order given.
    pub fn from_triples(
        rows: usize,
        columns: usize,
        row_indices: &[i32],
        column_indices: &[i32],
        values: &[T],
    ) -> Result<Self> {
        let nnz = values.len();
        if row_indices.len() != nnz || column_indices.len() != nnz {
            refuse!("{} row indices, {} column indices and {nnz} values", row_indices.len(), column_indices.len());
        }
        if rows.max(columns).max(nnz) > INDEX_LIMIT {
            refuse!("a {rows} x {columns} matrix of {nnz} entries is beyond the limit of {INDEX_LIMIT} for each");
        }
        let mut row_pointers = zeros::<i32>(rows + 1)?;
        for (at, (&row, &column)) in row_indices.iter().zip(column_indices).enumerate() {
            if row as usize >= rows || column as usize >= columns {
                refuse!("entry {at} is at ({row}, {column}), outside a {rows} x {columns} matrix");
            }
            row_pointers[row as usize] += 1;
        }
        accumulate(&mut row_pointers);
        let (mut placed_columns, mut placed_values) = (zeros(nnz)?, zeros(nnz)?);
        // Filling each row from its end leaves its pointer at its start.
        for at in (0..nnz).rev() {
            let cursor = &mut row_pointers[row_indices[at] as usize];
            *cursor -= 1;
            placed_columns[*cursor as usize] = column_indices[at];
            placed_values[*cursor as usize] = values[at];
        }
        Self { rows, columns, row_pointers, column_indices: placed_columns, values: placed_values }.canonical()
    }

    /// Refuses arrays that are not those of a CSR matrix of this shape.
    pub fn validated(self) -> Result<Self> {
        let (Self { rows, columns, row_pointers, column_indices, .. }, nnz) = (&self, self.values.len());
        if row_pointers.len() != rows + 1 || column_indices.len() != nnz {
            let (starts, indices) = (row_pointers.len(), column_indices.len());
            refuse!("{rows} rows and {nnz} values do not go with {starts} row pointers and {indices} column indices");
        }
        if let Some(at) = first_bad_row_pointer(row_pointers, 0, nnz) {
            refuse!("{}", bad_row_pointer("rowPointers", at, row_pointers[at], 0, nnz));
        }
        if let Some(at) = first_bad_column(column_indices, 0, *columns) {
            refuse!("{}", bad_column("columnIndices", at, column_indices[at], 0, *columns));
        }
        Ok(self)
    }

    /// Sorts each row with its values, and sums duplicates. The row pointers must be valid.
    pub fn canonical(mut self) -> Result<Self> {
        sort_rows(&self.row_pointers, &mut self.column_indices, &mut self.values)?;
        let (mut kept, mut start) = (0, 0);
        for end in &mut self.row_pointers[1..] {
            let first = kept;
            for at in start..*end as usize {
                let (column, value) = (self.column_indices[at], self.values[at]);
                if kept > first && self.column_indices[kept - 1] == column {
                    self.values[kept - 1] += value;
                } else {
                    (self.column_indices[kept], self.values[kept]) = (column, value);
                    kept += 1;
                }
            }
            start = std::mem::replace(end, kept as i32) as usize;
        }
        self.column_indices.truncate(kept);
        self.values.truncate(kept);
        Ok(self)
    }
}

pub(crate) fn first_bad_row_pointer(row_pointers: &[i32], base: i32, nnz: usize) -> Option<usize> {
    let start = |row: usize| i64::from(row_pointers[row]) - i64::from(base);
    (0..row_pointers.len()).find(|&row| {
        let least = if row + 1 == row_pointers.len() { nnz as i64 } else { start(row.saturating_sub(1)) };
        !(least.max(0)..=if row == 0 { 0 } else { nnz as i64 }).contains(&start(row))
    })
}

pub(crate) fn first_bad_column(indices: &[i32], base: i32, columns: usize) -> Option<usize> {
    let is_outside = |&column: &i32| (i64::from(column) - i64::from(base)) as usize >= columns;
    indices.par_iter().with_min_len(1 << 15).position_first(is_outside)
}

pub(crate) fn bad_row_pointer(name: &str, at: usize, found: i32, base: i32, nnz: usize) -> String {
    format!("{name}[{at}] is {found}, but row pointers must rise from {base} to {} and never fall", nnz + base as usize)
}

pub(crate) fn bad_column(name: &str, at: usize, found: i32, base: i32, columns: usize) -> String {
    format!("{name}[{at}] is {found}, but there are {columns} columns, counted from {base}")
}

/// Sorts the columns of each row, stably and with their payload. The slices start at the first row's first entry.
pub(crate) fn sort_rows<T: Copy + Send>(row_pointers: &[i32], columns: &mut [i32], payload: &mut [T]) -> Result<()> {
    let too_long = OnceLock::new();
    for_each_row(row_pointers, columns, payload, Vec::new, |entries: &mut Vec<(i32, u32, T)>, _, columns, payload| {
        if columns.is_sorted() {
            return;
        }
        entries.clear();
        if entries.try_reserve_exact(columns.len()).is_err() {
            too_long.get_or_init(|| columns.len());
            return;
        }
        entries.extend((0..columns.len()).map(|at| (columns[at], at as u32, payload[at])));
        // The stable sort allocates, and would end the JVM if it could not.
        entries.sort_unstable_by_key(|&(column, at, _)| (column, at));
        for (at, &entry) in entries.iter().enumerate() {
            (columns[at], _, payload[at]) = entry;
        }
    });
    if let Some(length) = too_long.get() {
        refuse!("the host has no room to sort a row of {length} entries");
    }
    Ok(())
}

/// Hands each row's own part of two entry arrays to `body`, in parallel, with scratch that rows share.
pub(crate) fn for_each_row<T: Send, S>(
    row_pointers: &[i32],
    mut columns: &mut [i32],
    mut payload: &mut [T],
    scratch: impl Fn() -> S + Sync,
    body: impl Fn(&mut S, usize, &mut [i32], &mut [T]) + Sync,
) {
    let rows = row_pointers.len() - 1;
    let share = (columns.len() / (4 * rayon::current_num_threads())).max(1 << 14);
    let mut parts = Vec::new();
    let mut first = 0;
    while first < rows {
        let start = row_pointers[first];
        let end = first + row_pointers[first..rows].partition_point(|&at| ((at - start) as usize) < share);
        let (own_columns, own_payload);
        (own_columns, columns) = columns.split_at_mut((row_pointers[end] - start) as usize);
        (own_payload, payload) = payload.split_at_mut(own_columns.len());
        parts.push((first..end, own_columns, own_payload));
        first = end;
    }
    parts.into_par_iter().for_each(|(rows, columns, payload)| {
        let (origin, mut scratch) = (row_pointers[rows.start], scratch());
        for row in rows {
            let range = (row_pointers[row] - origin) as usize..(row_pointers[row + 1] - origin) as usize;
            body(&mut scratch, row, &mut columns[range.clone()], &mut payload[range]);
        }
    });
}

/// Replaces each count by the sum up to and including it.
pub(crate) fn accumulate(counts: &mut [i32]) {
    let mut total = 0;
    for count in counts {
        total += *count;
        *count = total;
    }
}

/// A vector whose size the caller chose, so that a lack of memory is an error and not an abort.
pub(crate) fn zeros<T: bytemuck::Zeroable>(len: usize) -> Result<Vec<T>> {
    let Ok(vector) = bytemuck::allocation::try_zeroed_vec(len) else {
        refuse!("the host has no room for {len} values of {} bytes", size_of::<T>());
    };
    Ok(vector)
}
