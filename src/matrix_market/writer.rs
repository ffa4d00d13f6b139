//! Writing. A matrix that does not have the chosen form is refused before any byte is written.

use super::number::Exact;
use super::{Field, Form, Layout, Parsed, naming};
use crate::csr::HostCsr;
use crate::error::{Error, Result};
use flate2::{Compression, write::GzEncoder};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Other readers parse integers into 64 bits.
const INTEGER_BOUND: f64 = (1u64 << 63) as f64;

/// Writes a canonical matrix to a file, gzipped if the name ends in `.gz`.
pub fn write_file(path: &Path, matrix: &HostCsr<f64>, form: Form) -> Result<()> {
    check(matrix, form).map_err(Error::Invalid)?;
    let written = File::create(path).and_then(|file| {
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) {
            return print(file, matrix, form);
        }
        let mut gzip = GzEncoder::new(file, Compression::default());
        print(&mut gzip, matrix, form)?;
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
    let mut out = BufWriter::with_capacity(1 << 16, out);
    write!(out, "{}\n{} {}", form.banner(), matrix.rows, matrix.columns)?;
    match form.layout {
        Layout::Coordinate => {
            let listed = || entries(matrix).filter(|&(row, column, _)| row >= form.symmetry.first_row(column));
            writeln!(out, " {}", listed().count())?;
            for (row, column, value) in listed() {
                write!(out, "{} {}", row + 1, column + 1)?;
                end_entry(&mut out, " ", value, form.field)?;
            }
        }
        Layout::Array => {
            writeln!(out)?;
            for column in 0..matrix.columns {
                for row in form.symmetry.first_row(column)..matrix.rows {
                    end_entry(&mut out, "", value_at(matrix, row, column), form.field)?;
                }
            }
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
