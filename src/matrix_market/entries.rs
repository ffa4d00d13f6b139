//! The entries of a coordinate file. Their memory grows as they arrive, never with what the header claims.

use super::{MAX_ENTRIES, Parsed, Reader, Symmetry};
use crate::error::Result;
use std::collections::HashSet;

/// The entries so far. One that has a mirror image is followed by it.
#[derive(Default)]
pub(super) struct Entries {
    symmetry: Symmetry,
    pub rows: Vec<i32>,
    pub columns: Vec<i32>,
    pub values: Vec<f64>,
    first_is_below_diagonal: Option<bool>,
    /// The positions listed off the diagonal. Empty until the file has used both triangles, which few do.
    listed: HashSet<(i32, i32)>,
}

impl Entries {
    pub fn read(reader: Reader) -> Result<Self> {
        let mut entries = Self { symmetry: reader.header.form.symmetry, ..Self::default() };
        reader.for_each(|row, column, value| entries.add(row as i32, column as i32, value))?;
        Ok(Self { listed: HashSet::new(), ..entries })
    }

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
