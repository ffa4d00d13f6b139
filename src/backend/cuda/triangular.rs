//! Triangular systems: halved until our own kernel suits them, with cuBLAS's products between the halves.

use super::CudaEngine;
use super::kernel::{BLOCK_THREADS, WARP_THREADS, kernel, launch};
use super::module::{Module, module};
use crate::backend::linear::divide_by_trsm;
use crate::backend::{Buffer, Dense, Matrix, MatrixOut, Out, Span, Substitution};
use crate::error::Result;
use crate::options::{Diagonal, Fill, Op};
use crate::real::Real;

static TRIANGULAR: Module = module!("triangular");

/// Our kernel is for so few sides, or so few unknowns in all. Beyond that, its arithmetic is too slow.
const FEW_SIDES: usize = 16;
const FEW_UNKNOWNS: usize = 1 << 19;
/// cuBLAS takes a triangle this small.
const LEAST_HALVED: usize = 256;

#[rustfmt::skip] // One argument a line would hide the shape of these calls.
impl CudaEngine {
    /// Room for the kernel's tickets, and then for all that it publishes.
    fn board<T>(&self, (n, sides): (usize, usize)) -> Result<Buffer> {
        let unknowns = if sides <= FEW_SIDES { n * sides } else { (n * sides).min(FEW_UNKNOWNS) };
        Buffer::of::<T>(&self.queue, if n > WARP_THREADS { 1 + unknowns } else { 0 })
    }

    fn substitute<T: Real>(
        &mut self, fill: Fill, diagonal: Diagonal, a: Matrix<T>, x: MatrixOut<T>, board: Out<T>,
    ) -> Result<()> {
        let ((n, sides), one) = (x.shape(), T::one());
        if sides <= FEW_SIDES || n * sides <= FEW_UNKNOWNS {
            let (mut tickets, mut published) = (Out::EMPTY, Out::EMPTY);
            if n > WARP_THREADS {
                self.queue.fill(board.part(0, 1 + n * sides), 0xff)?;
                (tickets, published) = (board.part(0, 1), board.part(1, n * sides));
            }
            let ((a_down, a_across), (x_down, x_across)) = (a.strides(), x.strides());
            let blocks = n.div_ceil(WARP_THREADS) * sides.div_ceil(BLOCK_THREADS / WARP_THREADS);
            // SAFETY: checked views, a block for each tile of the unknowns, and a board on which all are absent.
            return unsafe {
                launch!(self, kernel!(TRIANGULAR, "substitute", T), blocks; a.data, a_down, a_across, n,
                    fill.code(), diagonal.code(), x.data, x_down, x_across, sides, published, tickets)
            };
        }
        if n <= LEAST_HALVED {
            return divide_by_trsm(self, fill, diagonal, a, x);
        }
        let middle = (n / 2).next_multiple_of(WARP_THREADS);
        let (first, second) = if fill == Fill::Lower { (0..middle, middle..n) } else { (middle..n, 0..middle) };
        let (known, rest) = (x.block(first.clone(), 0..sides), x.block(second.clone(), 0..sides));
        self.substitute(fill, diagonal, a.block(first.clone(), first.clone()), known, board)?;
        let between = a.block(second.clone(), first);
        match x.op {
            Op::Plain => self.gemm(-one, between, *known, one, rest),
            Op::Transpose => self.gemm(-one, *known.transposed(), between.transposed(), one, rest.transposed()),
        }?;
        self.substitute(fill, diagonal, a.block(second.clone(), second), rest, board)
    }
}

#[rustfmt::skip] // One argument a line would hide the shape of these calls.
impl Substitution for CudaEngine {
    fn divide<T: Real>(
        &mut self, fill: Fill, diagonal: Diagonal, a: Matrix<T>, b: Span<T>, x: MatrixOut<T>,
    ) -> Result<()> {
        let board = self.board::<T>(x.shape())?;
        if b.address() != x.data.address() {
            self.queue.copy(b, x.data)?;
        }
        self.substitute(fill, diagonal, a, x, board.out())
    }

    fn divide_by_lu<T: Real>(&mut self, op: Op, a: Matrix<T>, pivots: Span<i32>, b: MatrixOut<T>) -> Result<()> {
        let ((n, sides), a) = (b.shape(), Matrix { op, ..a });
        let (board, copy) = (self.board::<T>(b.shape())?, Buffer::of::<T>(&self.queue, n * sides)?);
        let exchange = |engine: &mut Self| {
            let bands = n.div_ceil(BLOCK_THREADS);
            let parts = (4 * engine.gpu.multiprocessors).div_ceil(bands).min(sides.div_ceil(FEW_SIDES));
            engine.queue.copy(*b.data, copy.out())?;
            // SAFETY: the pivots of an LU of this order, and sides with no gaps between them.
            unsafe {
                launch!(engine, kernel!(TRIANGULAR, "exchange_rows", T), bands * parts;
                    pivots, n, op.code(), copy.span::<T>(), sides, b.data)
            }
        };
        let [first, second] = match op {
            Op::Plain => exchange(self).map(|()| [Diagonal::Unit, Diagonal::NonUnit])?,
            Op::Transpose => [Diagonal::NonUnit, Diagonal::Unit],
        };
        self.substitute(Fill::Lower, first, a, b, board.out())?;
        self.substitute(Fill::Upper, second, a, b, board.out())?;
        if op == Op::Plain { Ok(()) } else { exchange(self) }
    }
}
