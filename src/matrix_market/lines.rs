//! Cuts a stream into lines and words, in bounded memory.

use super::{MAX_LINE, MAX_SKIPPED, Parsed, quoted};
use crate::error::{Error, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use std::io::{self, BufRead, BufReader, Read};
use std::{cell::Cell, rc::Rc};

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

pub(super) struct Lines<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    line: Vec<u8>,
    number: u64,
    after_carriage_return: bool,
    stored_bytes: Rc<Cell<u64>>,
}

/// Adds up the bytes that pass through it.
struct Counted<R>(R, Rc<Cell<u64>>);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| self.1.set(self.1.get() + count as u64))
    }
}

impl<'a> Lines<'a> {
    pub fn new(mut source: impl Read + 'a) -> Result<Self> {
        let mut start = Vec::new();
        source.by_ref().take(GZIP_MAGIC.len() as u64).read_to_end(&mut start).map_err(Error::Io)?;
        let gzipped = start == GZIP_MAGIC;
        let stored_bytes = Rc::default();
        let source = Counted(io::Cursor::new(start).chain(source), Rc::clone(&stored_bytes));
        let bytes: Box<dyn Read> = if gzipped { Box::new(MultiGzDecoder::new(source)) } else { Box::new(source) };
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        let source = BufReader::with_capacity(MAX_LINE, Box::new(text) as Box<dyn Read>);
        Ok(Self { source, line: Vec::new(), number: 0, after_carriage_return: false, stored_bytes })
    }

    /// How much of the file has been read, before it is decompressed.
    pub fn stored_bytes(&self) -> u64 {
        self.stored_bytes.get()
    }

    /// Parses the next line that is not blank, if there is one.
    pub fn parse_banner<T>(&mut self, parse: impl FnOnce(&[u8]) -> Parsed<T>) -> Result<Option<T>> {
        self.parse_next(|line| line.is_empty(), parse)
    }

    /// Parses the next line that is neither blank nor a comment, if there is one.
    pub fn parse_data<T>(&mut self, parse: impl FnOnce(Words) -> Parsed<T>) -> Result<Option<T>> {
        self.parse_next(|line| matches!(line, [] | [b'%', ..]), |line| parse(Words::new(line)))
    }

    /// The number of the line last read.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// An error at the line last read.
    pub fn error(&self, message: String) -> Error {
        Error::Format { line: self.number.max(1), message }
    }

    fn parse_next<T>(&mut self, skip: fn(&[u8]) -> bool, parse: impl FnOnce(&[u8]) -> Parsed<T>) -> Result<Option<T>> {
        let mut skipped = 0;
        while self.advance()? {
            let line = self.line.trim_ascii();
            if !skip(line) {
                return parse(line).map(Some).map_err(|message| self.error(message));
            }
            skipped += self.line.len() + 1;
            if skipped > MAX_SKIPPED {
                return Err(self.error(format!("comments and blank lines run beyond the limit of {MAX_SKIPPED} bytes")));
            }
        }
        Ok(None)
    }

    /// Reads up to LF, CRLF or CR. Returns false at the end of the stream.
    fn advance(&mut self) -> Result<bool> {
        self.line.clear();
        let line = self.number + 1;
        loop {
            let buffer = match self.source.fill_buf() {
                Ok([]) if self.line.is_empty() => return Ok(false),
                Ok([]) => break,
                Ok(buffer) => buffer,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(stream_error(error, line)),
            };
            let start = usize::from(std::mem::take(&mut self.after_carriage_return) && buffer[0] == b'\n');
            let ending = memchr::memchr2(b'\n', b'\r', &buffer[start..]).map(|length| start + length);
            let end = ending.unwrap_or(buffer.len());
            self.line.extend_from_slice(&buffer[start..end]);
            if self.line.len() > MAX_LINE {
                let message = format!("the line is longer than the limit of {MAX_LINE} bytes");
                return Err(Error::Format { line, message });
            }
            self.after_carriage_return = buffer.get(end) == Some(&b'\r');
            self.source.consume(end + usize::from(ending.is_some()));
            if ending.is_some() {
                break;
            }
        }
        self.number = line;
        Ok(true)
    }
}

/// Tells the gzip decoder's complaints, which are about the file's content, from the system's.
fn stream_error(error: io::Error, line: u64) -> Error {
    match error.kind() {
        io::ErrorKind::InvalidInput | io::ErrorKind::UnexpectedEof if error.raw_os_error().is_none() => {
            Error::Format { line, message: format!("the gzip data is truncated or damaged ({error})") }
        }
        _ => Error::Io(error),
    }
}

/// The words of a line, up to a trailing comment.
pub(super) struct Words<'a> {
    rest: &'a [u8],
}

impl<'a> Words<'a> {
    pub fn new(line: &'a [u8]) -> Self {
        Self { rest: line }
    }

    pub fn expect(&mut self, what: &str) -> Parsed<&'a [u8]> {
        self.next().ok_or_else(|| format!("the line ends before the {what}"))
    }

    pub fn finish(mut self, last: &str) -> Parsed<()> {
        self.next().map_or(Ok(()), |word| Err(format!("unexpected {} after the {last}", quoted(word))))
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        let text = self.rest.trim_ascii_start();
        if matches!(text, [] | [b'%', ..]) {
            return None;
        }
        let (word, rest) = text.split_at(text.iter().position(u8::is_ascii_whitespace).unwrap_or(text.len()));
        self.rest = rest;
        Some(word)
    }
}
