//! Fills, sums, products and noise: kernels that stream through memory a tile at a time.

use super::CudaEngine;
use super::kernel::{kernel, launch, tiles_of};
use super::module::{Module, module};
use crate::backend::matrices::{Elementwise, Generator, GridOut, Mask, Pairing, Random};
use crate::backend::{Out, Span};
use crate::error::Result;
use crate::real::Real;

static ELEMENTWISE: Module = module!("elementwise");
static NOISE: Module = module!("noise");

#[rustfmt::skip] // One argument a line would hide the shape of these calls.
impl Elementwise for CudaEngine {
    fn fill_cells<T: Real>(&mut self, value: T, target: Out<T>) -> Result<()> {
        if value.widen().to_bits() == 0 {
            return self.queue.fill(target, 0);
        }
        // SAFETY: a checked span.
        unsafe { launch!(self, kernel!(ELEMENTWISE, "fill", T), tiles_of(target); target, target.len(), value.widen()) }
    }

    fn unit_diagonal<T: Real>(&mut self, target: GridOut<T>) -> Result<()> {
        let blocks = self.gpu.blocks_for(target.rows);
        // SAFETY: a checked square matrix.
        unsafe { launch!(self, kernel!(ELEMENTWISE, "unit_diagonal", T), blocks; target.cells, target.rows) }
    }

    fn zip<T: Real>(&mut self, pairing: Pairing<T>, left: Span<T>, right: Span<T>, target: Out<T>) -> Result<()> {
        let (kernel, alpha, beta) = match pairing {
            Pairing::Product => (kernel!(ELEMENTWISE, "product", T), 1.0, 1.0),
            Pairing::Sum(alpha, beta) => (kernel!(ELEMENTWISE, "sum", T), alpha.widen(), beta.widen()),
        };
        // SAFETY: checked spans of one length.
        unsafe { launch!(self, kernel, tiles_of(target); left, right, target, target.len(), alpha, beta) }
    }
}

impl CudaEngine {
    /// Where a recorded kernel finds what each replay adds to its seed, and else null.
    fn seed_shift(&self) -> Span<'_, u64> {
        self.queue.recorder.as_ref().map_or(Span::EMPTY, |recorder| recorder.seed_shift())
    }
}

#[rustfmt::skip] // One argument a line would hide the shape of these calls.
impl Random for CudaEngine {
    fn uniform<T: Real>(&mut self, draw: Generator, low: T, width: T, largest: T, target: Out<T>) -> Result<()> {
        // SAFETY: a checked span.
        unsafe {
            launch!(self, kernel!(NOISE, "uniform", T), tiles_of(target);
                target, target.len(), draw.seed, self.seed_shift(), u64::from(draw.purpose),
                low.widen(), width.widen(), largest.widen())
        }
    }

    fn normal<T: Real>(
        &mut self, draw: Generator, mean: T, deviation: T, source: Span<T>, target: Out<T>,
    ) -> Result<()> {
        // SAFETY: checked spans of one length, or a source that is null.
        unsafe {
            launch!(self, kernel!(NOISE, "normal", T), tiles_of(target);
                source, target, target.len(), draw.seed, self.seed_shift(), u64::from(draw.purpose),
                mean.widen(), deviation.widen())
        }
    }

    fn mask<T: Real>(&mut self, draw: Generator, mask: Mask<T>, source: Span<T>, target: Out<T>) -> Result<()> {
        // SAFETY: checked spans of one length.
        unsafe {
            launch!(self, kernel!(NOISE, "mask", T), tiles_of(target);
                source, target, target.len(), draw.seed, self.seed_shift(), u64::from(draw.purpose),
                u64::from(mask.ones), mask.hits, mask.factor.widen())
        }
    }
}
