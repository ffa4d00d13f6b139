//! A file's matrix in CSR form, in memory that grows with its entries and not with its shape.

use super::{Header, Layout, Reader, Symmetry, entries::Entries};
use crate::csr::HostCsr;
use crate::error::Result;
use crate::ram::zeros;
use std::ops::Range;

/// A canonical matrix that may leave out its empty rows.
pub struct Packed {
    pub rows: usize,
    pub columns: usize,
    pub row_spans: RowSpans,
    pub column_indices: Vec<i32>,
    pub values: Vec<f64>,
}

/// Where the entries of each row are.
pub struct RowSpans {
    /// The rows that `starts` describes, in order. `None` stands for all.
    occupied: Option<Vec<i32>>,
    starts: Vec<i32>,
}

impl RowSpans {
    /// Each row that has entries, with their positions.
    pub fn iter(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let spans = self.starts.windows(2).map(|ends| ends[0] as usize..ends[1] as usize).enumerate();
        let row = |at: usize| self.occupied.as_ref().map_or(at, |occupied| occupied[at] as usize);
        spans.filter(|(_, span)| !span.is_empty()).map(move |(at, span)| (row(at), span))
    }

    /// The row pointers of the whole matrix.
    pub fn pointers(&self, rows: usize) -> impl Iterator<Item = i32> {
        let (mut spans, mut pointer) = (self.iter().peekable(), 0);
        (0..rows + 1).map(move |row| {
            if let Some((_, span)) = spans.next_if(|(occupied, _)| *occupied < row) {
                pointer = span.end as i32;
            }
            pointer
        })
    }
}

impl Packed {
    pub fn read(reader: Reader) -> Result<Self> {
        match reader.header {
            Header { form, listed: 1.., .. } if form.layout == Layout::Array => Self::of_array(reader),
            _ => Self::of_entries(reader),
        }
    }

    pub fn into_csr(self) -> Result<HostCsr<f64>> {
        let Self { rows, columns, row_spans, column_indices, values } = self;
        if row_spans.occupied.is_none() {
            return Ok(HostCsr { rows, columns, row_pointers: row_spans.starts, column_indices, values });
        }
        let mut row_pointers = zeros(rows + 1)?;
        // Memory that is never written costs nothing.
        let written = row_pointers.iter_mut().zip(row_spans.pointers(rows)).filter(|&(_, pointer)| pointer > 0);
        written.for_each(|(target, pointer)| *target = pointer);
        Ok(HostCsr { rows, columns, row_pointers, column_indices, values })
    }

    fn of_entries(reader: Reader) -> Result<Self> {
        let Header { rows, columns, .. } = reader.header;
        let mut entries = Entries::read(reader)?;
        // Renumbering takes a sort, which pays only where the row pointers would outweigh the entries.
        let occupied = (rows > 8 * entries.rows.len()).then(|| renumber(&mut entries.rows)).transpose()?;
        let kept_rows = occupied.as_ref().map_or(rows, Vec::len);
        let HostCsr { row_pointers: starts, column_indices, values, .. } =
            HostCsr::from_triples(kept_rows, columns, &entries.rows, &entries.columns, &entries.values)?;
        Ok(Self { rows, columns, row_spans: RowSpans { occupied, starts }, column_indices, values })
    }

    /// The pattern follows from the header, so each value goes straight to its place.
    fn of_array(reader: Reader) -> Result<Self> {
        let header @ Header { form, rows, columns, .. } = reader.header;
        let lacks_diagonal = form.symmetry == Symmetry::SkewSymmetric;
        let row_len = columns - usize::from(lacks_diagonal);
        let mut values = zeros(header.entries())?;
        reader.for_each_cell(|row, column, value| {
            values[row * row_len + column - usize::from(lacks_diagonal && column > row)] = value;
        })?;
        let (mut starts, mut column_indices) = (zeros(rows + 1)?, zeros(values.len())?);
        for (row, indices) in column_indices.chunks_mut(row_len).enumerate() {
            starts[row + 1] = ((row + 1) * row_len) as i32;
            for (at, index) in indices.iter_mut().enumerate() {
                *index = (at + usize::from(lacks_diagonal && at >= row)) as i32;
            }
        }
        Ok(Self { rows, columns, row_spans: RowSpans { occupied: None, starts }, column_indices, values })
    }
}

/// Returns the distinct rows in order, and replaces each row by its place among them.
fn renumber(rows: &mut [i32]) -> Result<Vec<i32>> {
    let mut distinct = zeros(rows.len())?;
    distinct.copy_from_slice(rows);
    distinct.sort_unstable();
    distinct.dedup();
    for row in rows {
        *row = distinct.partition_point(|other| other < row) as i32;
    }
    Ok(distinct)
}
