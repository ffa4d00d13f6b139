//! Words by which streams signal to each other. The driver's own functions for them refuse the pool's memory.

use super::CudaEngine;
use super::kernel::{kernel, launch};
use super::module::{Module, module};
use crate::backend::{Out, Span};
use crate::error::Result;

static SIGNAL: Module = module!("signal");

const WRITE: i32 = -1;

/// A word has 4 or 8 bytes, and is aligned to them.
impl CudaEngine {
    pub fn write_word(&self, word: Out<u8>, value: u64) -> Result<()> {
        self.signal(*word, value, WRITE)
    }

    /// Holds the queue's later work back until the word meets a `CUstreamWaitValue_flags`.
    pub fn await_word(&self, word: Span<u8>, value: u64, condition: u8) -> Result<()> {
        self.signal(word, value, condition.into())
    }

    fn signal(&self, word: Span<u8>, value: u64, action: i32) -> Result<()> {
        assert!(matches!(word.len(), 4 | 8) && word.address().is_multiple_of(word.len()));
        // SAFETY: a checked view of one word.
        unsafe { launch!(self, kernel!(SIGNAL, "signal_word"), 1; word, word.len(), value, action) }
    }
}
