//! Writing. A matrix that does not have the chosen form is refused before any byte is written.

use super::number::Exact;
use super::replace::replace;
use super::{Field, Form, Layout, Parsed, naming};
use crate::csr::HostCsr;
use crate::error::{Error, Result};
use flate2::{Compression, write::GzEncoder};
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Other readers parse integers into 64 bits.
const INTEGER_BOUND: f64 = (1u64 << 63) as f64;
const BUFFER_BYTES: usize = 1 << 16;

/// Writes a canonical matrix to a file, gzipped if the name ends in `.gz`.
pub fn write_file(path: &Path, matrix: &HostCsr<f64>, form: Form) -> Result<()> {
    check(matrix, form).map_err(Error::Invalid)?;
    to_file(path, |out| print(out, matrix, form))
}

/// Writes a file of the form `array real general`.
pub(super) fn write_array_file(path: &Path, shape: (usize, usize), cell: impl Fn(usize, usize) -> f64) -> Result<()> {
    to_file(path, |out| print_array(out, shape, cell, Form::REAL_ARRAY))
}

fn to_file(path: &Path, print: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let written = replace(path, |mut file| {
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) {
            return print(&mut file);
        }
        let mut gzip = GzEncoder::new(file, Compression::default());
        print(&mut gzip)?;
        gzip.try_finish()
    });
    written.map_err(|error| naming(path, Error::Io(error)))
}

/// Writes a canonical matrix as text.
pub fn write(out: impl Write, matrix: &HostCsr<f64>, form: Form) -> Result<()> {
    check(matrix, form).map_err(Error::Invalid)?;
    print(out, matrix, form).map_err(Error::Io)
}

fn check(matrix: &HostCsr<f64>, form: Form) -> Parsed<()> {
    form.check()?;
    form.check_shape(matrix.rows as u64, matrix.columns as u64)?;
    for (row, column, value) in entries(matrix) {
        let refuse = |why: &str| Err(format!("the entry ({row}, {column}) is {}, but {why}", Exact(value)));
        if form.field == Field::Integer && !(value.fract() == 0.0 && value.abs() < INTEGER_BOUND) {
            return refuse("an integer file holds only whole numbers below 2^63");
        }
        if form.field == Field::Pattern && value != 1.0 {
            return refuse("a pattern file holds only ones");
        }
        if let Some(implied) = form.symmetry.mirror(value) {
            let found = value_at(matrix, column, row);
            if found != implied && found.to_bits() != implied.to_bits() {
                let symmetry = form.symmetry.name();
                return refuse(&format!("({column}, {row}) is {}, so the matrix is not {symmetry}", Exact(found)));
            }
        }
    }
    Ok(())
}

fn print(out: impl Write, matrix: &HostCsr<f64>, form: Form) -> io::Result<()> {
    if form.layout == Layout::Array {
        return print_array(out, (matrix.rows, matrix.columns), |row, column| value_at(matrix, row, column), form);
    }
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, out);
    let listed = || entries(matrix).filter(|&(row, column, _)| row >= form.symmetry.first_row(column));
    writeln!(out, "{}\n{} {} {}", form.banner(), matrix.rows, matrix.columns, listed().count())?;
    for (row, column, value) in listed() {
        write!(out, "{} {}", row + 1, column + 1)?;
        end_entry(&mut out, " ", value, form.field)?;
    }
    out.flush()
}

fn print_array(
    out: impl Write,
    (rows, columns): (usize, usize),
    cell: impl Fn(usize, usize) -> f64,
    form: Form,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, out);
    writeln!(out, "{}\n{rows} {columns}", form.banner())?;
    for column in 0..columns {
        for row in form.symmetry.first_row(column)..rows {
            end_entry(&mut out, "", cell(row, column), form.field)?;
        }
    }
    out.flush()
}

fn end_entry(out: &mut impl Write, separator: &str, value: f64, field: Field) -> io::Result<()> {
    match field {
        Field::Real => writeln!(out, "{separator}{}", Exact(value)),
        Field::Integer => writeln!(out, "{separator}{value:.0}"),
        Field::Pattern => writeln!(out),
    }
}

fn row_span(matrix: &HostCsr<f64>, row: usize) -> std::ops::Range<usize> {
    matrix.row_pointers[row] as usize..matrix.row_pointers[row + 1] as usize
}

fn entries(matrix: &HostCsr<f64>) -> impl Iterator<Item = (usize, usize, f64)> {
    (0..matrix.rows).flat_map(move |row| {
        row_span(matrix, row).map(move |at| (row, matrix.column_indices[at] as usize, matrix.values[at]))
    })
}

fn value_at(matrix: &HostCsr<f64>, row: usize, column: usize) -> f64 {
    let span = row_span(matrix, row);
    let found = matrix.column_indices[span.clone()].binary_search(&(column as i32));
    found.map_or(0.0, |at| matrix.values[span.start + at])
}
