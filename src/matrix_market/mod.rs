//! Matrix Market files. `docs/matrix-market.md` says what is accepted.

mod form;
mod lines;
mod number;
mod reader;
#[cfg(test)]
mod tests;
mod writer;

pub use form::{Field, Form, Layout, Symmetry};
pub use reader::{read, read_file};
pub use writer::{write, write_file};

use crate::error::Error;
use std::{io, path::Path};

/// The most rows, and the most columns. Rows cost memory even when empty: 1 GiB of row pointers at this limit.
pub const MAX_DIMENSION: u64 = 1 << 28;
/// The most entries, after mirroring: the longest array that every JVM can make.
pub const MAX_ENTRIES: u64 = i32::MAX as u64 - 8;
/// The longest line, in bytes.
pub const MAX_LINE: usize = 1 << 16;
/// The longest run of comments and blank lines, in bytes: a small gzip file could hold them almost without end.
pub const MAX_SKIPPED: usize = 1 << 24;
/// The most coordinate entries that a gzipped file may hold beyond one for each of its bits.
pub const MAX_REPEATS: u64 = 1 << 20;

/// Why a line is wrong. The reader adds the line's number.
type Parsed<T> = std::result::Result<T, String>;

/// The system's messages do not say which file they mean.
fn naming(path: &Path, error: Error) -> Error {
    match error {
        Error::Io(cause) => Error::Io(io::Error::new(cause.kind(), format!("{}: {cause}", path.display()))),
        other => other,
    }
}

/// A word of the file, made safe and short enough for a message.
fn quoted(word: &[u8]) -> String {
    const SHOWN: usize = 40;
    let start = String::from_utf8_lossy(&word[..word.len().min(SHOWN)]);
    format!("{start:?}{}", if word.len() > SHOWN { "..." } else { "" })
}
