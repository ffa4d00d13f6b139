//! Sends an array file to a device a tile at a time, so that the matrix is never held twice.

use super::{Header, Reader, Symmetry};
use crate::error::Result;
use crate::memory::StreamId;
use crate::ops::matrix::{Stored, cells, create};
use crate::options::Precision;
use crate::ram::zeros;
use crate::real::Real;
use std::ops::Range;

const TILE_CELLS: usize = 1 << 16;

/// Whole columns, or a part of one.
struct Tile<T> {
    rows: Range<usize>,
    columns: Range<usize>,
    /// Row by row.
    cells: Vec<T>,
}

impl<T: Real> Tile<T> {
    /// The tile that starts with this cell. One that is to be mirrored goes from the diagonal to the last row.
    fn starting_at(row: usize, column: usize, header: Header) -> Result<Self> {
        let is_mirrored = header.form.symmetry != Symmetry::General;
        let rows = if is_mirrored { column..header.rows } else { row..header.rows.min(row + TILE_CELLS) };
        let columns = column..header.columns.min(column + (TILE_CELLS / header.rows).max(1));
        Ok(Self { cells: zeros(rows.len() * columns.len())?, rows, columns })
    }

    fn place_of(&self, row: usize, column: usize) -> Option<usize> {
        (self.rows.contains(&row) && self.columns.contains(&column))
            .then(|| (row - self.rows.start) * self.columns.len() + column - self.columns.start)
    }

    fn send(self, stream: StreamId, matrix: &Stored, symmetry: Symmetry) -> Result<()> {
        let (height, width) = (self.rows.len(), self.columns.len());
        if symmetry != Symmetry::General && height > width {
            let (below, mut image) = (&self.cells[width * width..], zeros::<T>((height - width) * width)?);
            for (at, cell) in below.iter().enumerate() {
                image[at % width * (height - width) + at / width] = symmetry.mirror(cell.widen()).map_or(*cell, T::of);
            }
            let beside = self.columns.end..self.rows.end;
            stream.run(|call| create::set_block(call, matrix, self.columns.clone(), beside, image))?;
        }
        stream.run(|call| create::set_block(call, matrix, self.rows, self.columns, self.cells))
    }
}

pub(super) fn read<T: Real>(stream: StreamId, precision: Precision, reader: Reader) -> Result<Stored> {
    let header @ Header { rows, columns, form, .. } = reader.header;
    let matrix = stream.run(|call| Stored::dense(call, precision, rows, columns))?;
    // No file lists the diagonal of a skew matrix.
    stream.run(|call| cells::fill(call, &matrix, 0.0))?;
    let (mut tile, mut sent) = (Tile::<T>::starting_at(0, 0, header)?, Ok(()));
    let mut take = |row, column, value| {
        if tile.place_of(row, column).is_none() {
            let next = Tile::starting_at(row, column, header)?;
            std::mem::replace(&mut tile, next).send(stream, &matrix, form.symmetry)?;
        }
        let image = form.symmetry.mirror(value).zip(tile.place_of(column, row));
        for (value, place) in image.into_iter().chain(Some(value).zip(tile.place_of(row, column))) {
            tile.cells[place] = T::of(value);
        }
        Ok(())
    };
    let parsed = reader.for_each(|row, column, value| {
        sent = take(row, column, value);
        if sent.is_ok() { Ok(()) } else { Err(String::new()) }
    });
    sent.and(parsed)?;
    tile.send(stream, &matrix, form.symmetry).map(|()| matrix)
}
