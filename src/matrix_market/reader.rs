//! Reads the header, so that the caller can refuse it, and then one entry at a time.

use super::lines::{Lines, Words};
use super::number::{parse_count, parse_integer, parse_real};
use super::{Field, Form, Layout, MAX_ENTRIES, MAX_REPEATS, Parsed, Symmetry};
use crate::error::Result;
use std::io::Read;

/// What a file says of itself before its first entry.
#[derive(Clone, Copy)]
pub struct Header {
    pub form: Form,
    pub rows: usize,
    pub columns: usize,
    /// The entries as listed in the file, before mirroring.
    pub listed: usize,
}

impl Header {
    fn parse(mut words: Words, form: Form) -> Parsed<Self> {
        let mut count = |what| parse_count(words.expect(what)?, what);
        let (rows, columns) = (count("number of rows")?, count("number of columns")?);
        form.check_shape(rows, columns)?;
        let listed = match (form.layout, form.symmetry) {
            (Layout::Coordinate, _) => count("number of entries")?,
            (Layout::Array, Symmetry::General) => rows * columns,
            (Layout::Array, Symmetry::Symmetric) => (rows * rows + rows) / 2,
            (Layout::Array, Symmetry::SkewSymmetric) => (rows * rows - rows) / 2,
        };
        words.finish("size")?;
        if listed > MAX_ENTRIES {
            return Err(format!("{listed} entries are beyond the limit of {MAX_ENTRIES}"));
        }
        Ok(Self { form, rows: rows as usize, columns: columns as usize, listed: listed as usize })
    }

    /// The entries after mirroring: exact for an array, and otherwise the fewest that there are if none is repeated.
    pub(super) fn entries(&self) -> usize {
        let mirrored = match (self.form.symmetry, self.form.layout) {
            (Symmetry::General, _) => 0,
            (Symmetry::SkewSymmetric, Layout::Array) => self.listed,
            _ => self.listed.saturating_sub(self.rows),
        };
        (self.listed + mirrored).min(self.rows * self.columns)
    }

    /// The size as CSR, with values of `width` bytes.
    pub fn csr_bytes(&self, width: usize) -> usize {
        (self.rows + 1) * size_of::<i32>() + self.entries() * (size_of::<i32>() + width)
    }
}

/// A stream, gzipped or not, whose header has been read.
pub struct Reader<'a> {
    pub header: Header,
    lines: Lines<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(source: impl Read + 'a) -> Result<Self> {
        let mut lines = Lines::new(source)?;
        let form = lines.parse_banner(Form::parse)?.ok_or_else(|| lines.error("the file is empty".into()))?;
        let header = lines.parse_data(|words| Header::parse(words, form))?;
        let header = header.ok_or_else(|| lines.error("the file ends before the line that gives the size".into()))?;
        Ok(Self { header, lines })
    }

    /// The number of the line that gives the size.
    pub fn line(&self) -> u64 {
        self.lines.number()
    }

    /// Hands over the row, the column and the value of each entry as it is listed, with indices from 0.
    pub(super) fn for_each(self, mut take: impl FnMut(usize, usize, f64) -> Parsed<()>) -> Result<()> {
        let Self { header: Header { form, rows, columns, listed }, mut lines } = self;
        let mut array_positions =
            (0..columns).flat_map(|column| (form.symmetry.first_row(column)..rows).map(move |row| (row, column)));
        for seen in 0..listed {
            let entry = lines.parse_data(|mut words| {
                let (row, column) = match form.layout {
                    Layout::Coordinate => {
                        (parse_index(&mut words, "row", rows)?, parse_index(&mut words, "column", columns)?)
                    }
                    Layout::Array => array_positions.next().expect("an array has as many positions as entries"),
                };
                take(row, column, parse_value(words, form.field)?)
            })?;
            if entry.is_none() {
                return Err(lines.error(format!("the file is truncated: it ends after {seen} of {listed} entries")));
            }
            // Gzip spends at least a bit on a line that it has not seen before, so only repeats can pass this.
            if form.layout == Layout::Coordinate && seen as u64 > MAX_REPEATS + 8 * lines.stored_bytes() {
                return Err(lines.error(format!(
                    "{} bytes of gzip hold over {seen} entries, as only a bomb of repeats does: \
                     decompress the file first if you trust it",
                    lines.stored_bytes()
                )));
            }
        }
        // Reading to the end also verifies gzip's checksum.
        lines.parse_data::<()>(|_| Err(format!("there are more entries than the {listed} declared")))?;
        Ok(())
    }

    /// Hands over each cell of an array once, mirror images included. It leaves out +0, so that memory which starts as
    /// zeros stays untouched.
    pub(super) fn for_each_cell(self, mut take: impl FnMut(usize, usize, f64)) -> Result<()> {
        let symmetry = self.header.form.symmetry;
        let mut take = |row, column, value: f64| {
            if value.to_bits() != 0 {
                take(row, column, value);
            }
        };
        self.for_each(|row, column, value| {
            take(row, column, value);
            if let Some(mirrored) = symmetry.mirror(value).filter(|_| row != column) {
                take(column, row, mirrored);
            }
            Ok(())
        })
    }
}

fn parse_index(words: &mut Words, what: &str, extent: usize) -> Parsed<usize> {
    match parse_count(words.expect(what)?, what)? {
        0 => Err(format!("the {what} is 0, but Matrix Market counts from 1")),
        index if index > extent as u64 => Err(format!("{what} {index} is outside the {extent} {what}s declared")),
        index => Ok(index as usize - 1),
    }
}

fn parse_value(mut words: Words, field: Field) -> Parsed<f64> {
    let value = match field {
        Field::Real => parse_real(words.expect("value")?)?,
        Field::Integer => parse_integer(words.expect("value")?)?,
        Field::Pattern => return words.finish("column: the banner says pattern, which has no values").map(|()| 1.0),
    };
    words.finish("value").map(|()| value)
}
