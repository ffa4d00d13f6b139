//! Between files and a device's matrices. The stream is not held while the file is in use, since a pipe may stall.

use super::writer::write_array_file;
use super::{Form, Header, Layout, Packed, Reader, tiles};
use crate::csr::HostCsr;
use crate::error::{Error, Result};
use crate::memory::{Call, StreamId};
use crate::ops::matrix::{Stored, create, extract, sparse};
use crate::options::Precision;
use crate::ram::zeros;
use crate::real::{Real, with_real};
use std::path::Path;

/// A dense matrix travels in blocks of about this many cells.
const BLOCK_CELLS: usize = 1 << 20;

pub fn read_dense(stream: StreamId, precision: Precision, reader: Reader) -> Result<Stored> {
    let Header { form, rows, columns, .. } = reader.header;
    require_room(stream, rows * columns * width(precision))?;
    with_real!(precision, T => match form.layout {
        Layout::Array if rows * columns > 0 => tiles::read::<T>(stream, precision, reader),
        _ => dense_of_entries::<T>(stream, precision, &Packed::read(reader)?),
    })
}

pub fn read_sparse(stream: StreamId, precision: Precision, reader: Reader) -> Result<Stored> {
    require_room(stream, reader.header.csr_bytes(width(precision)))?;
    let csr = Packed::read(reader)?.into_csr()?;
    stream.run(|call| upload(call, precision, &csr))
}

pub fn read_bool(stream: StreamId, reader: Reader) -> Result<Stored> {
    // The pattern is copied from a matrix that has values.
    require_room(stream, reader.header.csr_bytes(size_of::<f32>()) + reader.header.csr_bytes(0))?;
    let csr = Packed::read(reader)?.into_csr()?;
    let with_values = stream.run(|call| upload(call, Precision::Single, &csr))?;
    drop(csr);
    stream.run(|call| sparse::to_bool(call, &with_values))
}

/// A copy of a dense matrix on the host, so that the matrix is free again while the file is written.
pub struct Cells {
    shape: (usize, usize),
    cell: Box<dyn Fn(usize, usize) -> f64>,
}

impl Cells {
    pub fn download(call: &mut Call, precision: Precision, matrix: &Stored) -> Result<Self> {
        let shape @ (rows, columns) = matrix.shape();
        Form::REAL_ARRAY.check_shape(rows as u64, columns as u64).map_err(Error::Invalid)?;
        with_real!(precision, T => {
            let mut cells = zeros::<T>(rows * columns)?;
            extract::to_array(call, matrix, 0, rows, &mut cells, rows * columns, precision)?;
            Ok(Self { shape, cell: Box::new(move |row, column| cells[row * columns + column].widen()) })
        })
    }

    pub fn write(self, path: &Path) -> Result<()> {
        write_array_file(path, self.shape, self.cell)
    }
}

fn width(precision: Precision) -> usize {
    with_real!(precision, T => size_of::<T>())
}

/// Takes none of the room, since the file may yet prove wrong.
fn require_room(stream: StreamId, bytes: usize) -> Result<()> {
    stream.run(|call| {
        let device = call.device();
        device.with_room(bytes, || Ok((device.usage()?.free >= bytes).then_some(())))
    })
}

fn upload(call: &mut Call, precision: Precision, csr: &HostCsr<f64>) -> Result<Stored> {
    let (shape, lens) = ((csr.rows, csr.columns), [csr.rows + 1, csr.values.len()]);
    create::of_csr(call, precision, shape, &csr.row_pointers, &csr.column_indices, lens, Some(&csr.values))
}

fn dense_of_entries<T: Real>(stream: StreamId, precision: Precision, packed: &Packed) -> Result<Stored> {
    let &Packed { rows, columns, .. } = packed;
    let matrix = stream.run(|call| Stored::dense(call, precision, rows, columns))?;
    if columns == 0 {
        return Ok(matrix);
    }
    let height = BLOCK_CELLS.div_ceil(columns);
    let mut spans = packed.row_spans.iter().peekable();
    for from in (0..rows).step_by(height) {
        let to = rows.min(from + height);
        let mut block = zeros::<T>((to - from) * columns)?;
        while let Some((row, span)) = spans.next_if(|(row, _)| *row < to) {
            for at in span {
                block[(row - from) * columns + packed.column_indices[at] as usize] = T::of(packed.values[at]);
            }
        }
        stream.run(|call| create::set(call, &matrix, from, to, &block, block.len(), precision))?;
    }
    Ok(matrix)
}
