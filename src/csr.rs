//! CSR matrices in host vectors, and the one place where entries are brought to canonical form.

use crate::error::{Result, refuse};
use crate::ram::zeros;
use crate::real::Real;
use bytemuck::Pod;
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
        let is_outside = |(&row, &column): (&i32, &i32)| row as usize >= rows || column as usize >= columns;
        if let Some(at) = row_indices.iter().zip(column_indices).position(is_outside) {
            refuse!(
                "entry {at} is at ({}, {}), outside a {rows} x {columns} matrix",
                row_indices[at],
                column_indices[at]
            );
        }
        let mut matrix =
            Self { rows, columns, row_pointers: zeros(rows + 1)?, column_indices: zeros(nnz)?, values: zeros(nnz)? };
        matrix.arrays().place(row_indices, column_indices, values);
        matrix.canonical()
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
        let kept = self.arrays().make_canonical()?;
        self.column_indices.truncate(kept);
        self.values.truncate(kept);
        Ok(self)
    }

    fn arrays(&mut self) -> Arrays<'_, T> {
        let Self { row_pointers, column_indices, values, .. } = self;
        Arrays { row_pointers, column_indices, values }
    }
}

/// The arrays of a matrix that is being built, whoever owns them.
pub(crate) struct Arrays<'a, T> {
    pub row_pointers: &'a mut [i32],
    pub column_indices: &'a mut [i32],
    pub values: &'a mut [T],
}

impl<T: Real> Arrays<'_, T> {
    /// Groups entries by row, in their order. They are all within the matrix, and fill the arrays.
    pub fn place(&mut self, row_indices: &[i32], column_indices: &[i32], values: &[T]) {
        self.row_pointers.fill(0);
        row_indices.iter().for_each(|&row| self.row_pointers[row as usize] += 1);
        accumulate(self.row_pointers);
        // Filling each row from its end leaves its pointer at its start.
        for at in (0..values.len()).rev() {
            let cursor = &mut self.row_pointers[row_indices[at] as usize];
            *cursor -= 1;
            self.column_indices[*cursor as usize] = column_indices[at];
            self.values[*cursor as usize] = values[at];
        }
    }

    /// Returns the number of entries that are left.
    pub fn make_canonical(&mut self) -> Result<usize> {
        sort_rows(self.row_pointers, self.column_indices, self.values)?;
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
        Ok(kept)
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
pub(crate) fn sort_rows<T: Pod + Send>(row_pointers: &[i32], columns: &mut [i32], payload: &mut [T]) -> Result<()> {
    let shortage = OnceLock::new();
    let sort = |entries: &mut Vec<(i32, u32, T)>, _, columns: &mut [i32], payload: &mut [T]| {
        if columns.is_sorted() {
            return;
        }
        if entries.len() < columns.len() {
            match zeros(columns.len()) {
                Ok(longer) => *entries = longer,
                Err(error) => return drop(shortage.set(error)),
            }
        }
        let entries = &mut entries[..columns.len()];
        entries.iter_mut().enumerate().for_each(|(at, entry)| *entry = (columns[at], at as u32, payload[at]));
        // The stable sort allocates, and would end the JVM if it could not.
        entries.sort_unstable_by_key(|&(column, at, _)| (column, at));
        for (at, &entry) in entries.iter().enumerate() {
            (columns[at], _, payload[at]) = entry;
        }
    };
    for_each_row(row_pointers, columns, payload, || Ok(Vec::new()), sort)?;
    shortage.into_inner().map_or(Ok(()), Err)
}

/// Hands each row's own part of two entry arrays to `body`, in parallel, with scratch that rows share.
pub(crate) fn for_each_row<T: Send, S>(
    row_pointers: &[i32],
    mut columns: &mut [i32],
    mut payload: &mut [T],
    scratch: impl Fn() -> Result<S> + Sync,
    body: impl Fn(&mut S, usize, &mut [i32], &mut [T]) + Sync,
) -> Result<()> {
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
    parts.into_par_iter().try_for_each(|(rows, columns, payload)| {
        let (origin, mut scratch) = (row_pointers[rows.start], scratch()?);
        for row in rows {
            let range = (row_pointers[row] - origin) as usize..(row_pointers[row + 1] - origin) as usize;
            body(&mut scratch, row, &mut columns[range.clone()], &mut payload[range]);
        }
        Ok(())
    })
}

/// Replaces each count by the sum up to and including it.
pub(crate) fn accumulate(counts: &mut [i32]) {
    let mut total = 0;
    for count in counts {
        total += *count;
        *count = total;
    }
}
