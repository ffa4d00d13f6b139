//! Reading. Memory grows with the entries that arrive, never with what the header claims.

use super::lines::{Lines, Words};
use super::number::{parse_count, parse_integer, parse_real};
use super::{Field, Form, Layout, MAX_ENTRIES, MAX_REPEATS, Parsed, Symmetry, naming};
use crate::csr::HostCsr;
use crate::error::{Error, Result};
use std::{collections::HashSet, fs::File, io::Read, path::Path};

/// Reads a file, gzipped or not, into canonical CSR.
pub fn read_file(path: &Path) -> Result<HostCsr<f64>> {
    File::open(path).map_err(Error::Io).and_then(read).map_err(|error| naming(path, error))
}

/// Reads a stream, gzipped or not, into canonical CSR.
pub fn read(source: impl Read) -> Result<HostCsr<f64>> {
    let mut lines = Lines::new(source)?;
    let form = lines.parse_banner(Form::parse)?.ok_or_else(|| lines.error("the file is empty".into()))?;
    let size = lines.parse_data(|words| Size::parse(words, form))?;
    let size = size.ok_or_else(|| lines.error("the file ends before the line that gives the size".into()))?;

    let mut entries = Entries { symmetry: form.symmetry, ..Entries::default() };
    let mut array_positions = (0..size.columns)
        .flat_map(|column| (form.symmetry.first_row(column)..size.rows).map(move |row| (row as i32, column as i32)));
    for seen in 0..size.entries {
        let entry = lines.parse_data(|mut words| {
            let (row, column) = match form.layout {
                Layout::Coordinate => {
                    (parse_index(&mut words, "row", size.rows)?, parse_index(&mut words, "column", size.columns)?)
                }
                Layout::Array => array_positions.next().expect("an array has as many positions as entries"),
            };
            entries.add(row, column, parse_value(words, form.field)?)
        })?;
        if entry.is_none() {
            return Err(lines.error(format!("the file is truncated: it ends after {seen} of {} entries", size.entries)));
        }
        // Gzip spends at least a bit on a line that it has not seen before, so only repeats can pass this.
        if form.layout == Layout::Coordinate && seen > MAX_REPEATS + 8 * lines.stored_bytes() {
            return Err(lines.error(format!(
                "{} bytes of gzip hold over {seen} entries, as only a bomb of repeats does: \
                 decompress the file first if you trust it",
                lines.stored_bytes()
            )));
        }
    }
    // Reading to the end also verifies gzip's checksum.
    lines.parse_data::<()>(|_| Err(format!("there are more entries than the {} declared", size.entries)))?;
    HostCsr::from_triples(size.rows, size.columns, &entries.rows, &entries.columns, &entries.values)
}

struct Size {
    rows: usize,
    columns: usize,
    /// As listed in the file, before mirroring.
    entries: u64,
}

impl Size {
    fn parse(mut words: Words, form: Form) -> Parsed<Self> {
        let mut count = |what| parse_count(words.expect(what)?, what);
        let (rows, columns) = (count("number of rows")?, count("number of columns")?);
        form.check_shape(rows, columns)?;
        let entries = match (form.layout, form.symmetry) {
            (Layout::Coordinate, _) => count("number of entries")?,
            (Layout::Array, Symmetry::General) => rows * columns,
            (Layout::Array, Symmetry::Symmetric) => (rows * rows + rows) / 2,
            (Layout::Array, Symmetry::SkewSymmetric) => (rows * rows - rows) / 2,
        };
        words.finish("size")?;
        if entries > MAX_ENTRIES {
            return Err(format!("{entries} entries are beyond the limit of {MAX_ENTRIES}"));
        }
        Ok(Self { rows: rows as usize, columns: columns as usize, entries })
    }
}

fn parse_index(words: &mut Words, what: &str, extent: usize) -> Parsed<i32> {
    match parse_count(words.expect(what)?, what)? {
        0 => Err(format!("the {what} is 0, but Matrix Market counts from 1")),
        index if index > extent as u64 => Err(format!("{what} {index} is outside the {extent} {what}s declared")),
        index => Ok(index as i32 - 1),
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

/// The entries so far. One that has a mirror image is followed by it.
#[derive(Default)]
struct Entries {
    symmetry: Symmetry,
    rows: Vec<i32>,
    columns: Vec<i32>,
    values: Vec<f64>,
    first_is_below_diagonal: Option<bool>,
    /// The positions listed off the diagonal. Empty until the file has used both triangles, which few do.
    listed: HashSet<(i32, i32)>,
}

impl Entries {
    fn add(&mut self, row: i32, column: i32, value: f64) -> Parsed<()> {
        if row == column && self.symmetry == Symmetry::SkewSymmetric && value != 0.0 {
            return Err(format!("the diagonal of a skew-symmetric matrix is zero, not {value:?}"));
        }
        let Some(mirrored) = self.symmetry.mirror(value).filter(|_| row != column) else {
            return self.push(row, column, value);
        };
        if *self.first_is_below_diagonal.get_or_insert(row > column) != (row > column) || !self.listed.is_empty() {
            self.refuse_if_mirror_is_listed(row, column)?;
        }
        self.push(row, column, value)?;
        self.push(column, row, mirrored)
    }

    /// A whole matrix saved under a symmetric banner would otherwise read with its values doubled.
    fn refuse_if_mirror_is_listed(&mut self, row: i32, column: i32) -> Parsed<()> {
        if self.listed.is_empty() {
            self.listed.try_reserve(self.values.len() / 2).map_err(|_| self.out_of_memory())?;
            let positions = self.rows.iter().copied().zip(self.columns.iter().copied());
            self.listed.extend(positions.filter(|(row, column)| row != column).step_by(2));
        }
        if self.listed.contains(&(column, row)) {
            let (row, column, symmetry) = (row + 1, column + 1, self.symmetry.name());
            return Err(format!(
                "both ({row}, {column}) and ({column}, {row}) are listed, but a {symmetry} file gives only one: \
                 write \"general\" in the banner if the file has the whole matrix"
            ));
        }
        self.listed.try_reserve(1).map_err(|_| self.out_of_memory())?;
        self.listed.insert((row, column));
        Ok(())
    }

    fn push(&mut self, row: i32, column: i32, value: f64) -> Parsed<()> {
        if self.values.len() as u64 == MAX_ENTRIES {
            return Err(format!("with their mirror images, the entries are beyond the limit of {MAX_ENTRIES}"));
        }
        // A failed allocation inside `push` would end the JVM.
        let room = self.rows.try_reserve(1).and(self.columns.try_reserve(1)).and(self.values.try_reserve(1));
        room.map_err(|_| self.out_of_memory())?;
        self.rows.push(row);
        self.columns.push(column);
        self.values.push(value);
        Ok(())
    }

    fn out_of_memory(&self) -> String {
        format!("there is no memory for more than {} entries", self.values.len())
    }
}
