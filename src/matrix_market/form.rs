//! The three choices that a file's banner makes.

use super::{MAX_DIMENSION, MAX_ENTRIES, Parsed, lines::Words, quoted};

/// How a file lists the entries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    #[default]
    Coordinate,
    Array,
}

/// What a file's values are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Field {
    #[default]
    Real,
    Integer,
    Pattern,
}

/// Which entries a file leaves out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    #[default]
    General,
    Symmetric,
    SkewSymmetric,
}

/// A banner's choices. The default, `coordinate real general`, fits any matrix.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Form {
    pub layout: Layout,
    pub field: Field,
    pub symmetry: Symmetry,
}

// Each table is in the order of its enum, and of the Java enum of the same name.
const LAYOUTS: [(&str, Layout); 2] = [("coordinate", Layout::Coordinate), ("array", Layout::Array)];
const FIELDS: [(&str, Field); 3] = [("real", Field::Real), ("integer", Field::Integer), ("pattern", Field::Pattern)];
const SYMMETRIES: [(&str, Symmetry); 3] =
    [("general", Symmetry::General), ("symmetric", Symmetry::Symmetric), ("skew-symmetric", Symmetry::SkewSymmetric)];

// Words that other programs write, and that are only ever read.
const FIELD_SYNONYMS: [(&str, Field); 3] =
    [("float", Field::Real), ("double", Field::Real), ("unsigned-integer", Field::Integer)];
const SYMMETRY_SYNONYMS: [(&str, Symmetry); 1] = [("hermitian", Symmetry::Symmetric)];

impl Symmetry {
    /// The value that an entry implies across the diagonal.
    pub(super) fn mirror(self, value: f64) -> Option<f64> {
        match self {
            Self::General => None,
            Self::Symmetric => Some(value),
            Self::SkewSymmetric => Some(-value),
        }
    }

    /// The first row that a file lists of this column.
    pub(super) fn first_row(self, column: usize) -> usize {
        match self {
            Self::General => 0,
            Self::Symmetric => column,
            Self::SkewSymmetric => column + 1,
        }
    }

    pub(super) fn name(self) -> &'static str {
        SYMMETRIES[self as usize].0
    }
}

impl Form {
    pub(super) const REAL_ARRAY: Self = Self { layout: Layout::Array, field: Field::Real, symmetry: Symmetry::General };

    /// From the ordinals of the Java enums.
    pub fn from_ordinals(layout: i32, field: i32, symmetry: i32) -> Option<Self> {
        fn at<T: Copy>(table: &[(&str, T)], ordinal: i32) -> Option<T> {
            Some(table.get(usize::try_from(ordinal).ok()?)?.1)
        }
        Some(Self { layout: at(&LAYOUTS, layout)?, field: at(&FIELDS, field)?, symmetry: at(&SYMMETRIES, symmetry)? })
    }

    pub(super) fn banner(self) -> String {
        let (layout, field) = (LAYOUTS[self.layout as usize].0, FIELDS[self.field as usize].0);
        format!("%%MatrixMarket matrix {layout} {field} {}", self.symmetry.name())
    }

    pub(super) fn parse(line: &[u8]) -> Parsed<Self> {
        // Many published files have lost one of the two percent signs.
        let marks = line.iter().take_while(|&&byte| byte == b'%').count();
        let mut words = Words::new(&line[marks..]);
        if marks == 0 || !words.next().is_some_and(|word| word.eq_ignore_ascii_case(b"MatrixMarket")) {
            return Err(format!("expected a banner such as \"{}\", found {}", Self::default().banner(), quoted(line)));
        }
        choose(&mut words, "object", &[("matrix", ())])?;
        let form = Self {
            layout: choose(&mut words, "layout", &LAYOUTS)?,
            field: choose(&mut words, "field", &[FIELDS, FIELD_SYNONYMS].concat())?,
            symmetry: choose(&mut words, "symmetry", &[&SYMMETRIES[..], &SYMMETRY_SYNONYMS].concat())?,
        };
        words.finish("symmetry")?;
        form.check()?;
        Ok(form)
    }

    /// Refuses the combinations that the format does not define.
    pub(super) fn check(self) -> Parsed<()> {
        match (self.field, self.layout, self.symmetry) {
            (Field::Pattern, Layout::Array, _) => Err("a pattern needs the coordinate layout, not array".into()),
            (Field::Pattern, _, Symmetry::SkewSymmetric) => Err("a pattern cannot be skew-symmetric".into()),
            _ => Ok(()),
        }
    }

    pub(super) fn check_shape(self, rows: u64, columns: u64) -> Parsed<()> {
        if rows.max(columns) > MAX_DIMENSION {
            Err(format!("{rows} x {columns} is beyond the limit of {MAX_DIMENSION} rows or columns"))
        } else if self.symmetry != Symmetry::General && rows != columns {
            Err(format!("a {} matrix must be square, not {rows} x {columns}", self.symmetry.name()))
        } else if self.layout == Layout::Array && rows * columns > MAX_ENTRIES {
            Err(format!("an array of {rows} x {columns} is beyond the limit of {MAX_ENTRIES} entries"))
        } else {
            Ok(())
        }
    }
}

fn choose<T: Copy>(words: &mut Words, what: &str, table: &[(&str, T)]) -> Parsed<T> {
    let word = words.expect(what)?;
    let choice = table.iter().find(|(name, _)| word.eq_ignore_ascii_case(name.as_bytes()));
    choice.map(|&(_, choice)| choice).ok_or_else(|| {
        let names: Vec<_> = table.iter().map(|&(name, _)| name).collect();
        format!("the {what} {} is not supported, only {}", quoted(word), names.join(", "))
    })
}
