//! Batches of small routines, and products of mixed types. The host, and a GPU with nothing to multiply, go through
//! a batch one routine at a time.

use super::dense;
use super::operand::MatrixOperand;
use super::runtime::{gpu, needs_gpu};
use crate::backend::cuda::{CudaEngine, Typed};
use crate::backend::{Engine, Factor, Matrix, Span, dispatch};
use crate::error::{Result, refuse};
use crate::memory::{Call, Ptr};
use crate::options::{Op, Precision, known};
use crate::real::{Real, with_real};

/// A product's numbers: C = alpha op(A) op(B) + beta C, where op(A) is m x k and op(B) is k x n.
#[derive(Clone, Copy)]
pub struct Product {
    pub ops: [Op; 2],
    pub sizes: [usize; 3],
    pub lds: [usize; 3],
}

impl Product {
    /// A, B or C, for 0, 1 or 2.
    fn operand(self, which: usize, pointer: Ptr) -> Result<MatrixOperand> {
        let [m, n, k] = self.sizes;
        let (names, op, shape) = match which {
            0 => (["A", "lda"], self.ops[0], (m, k)),
            1 => (["B", "ldb"], self.ops[1], (k, n)),
            _ => (["C", "ldc"], Op::Plain, (m, n)),
        };
        MatrixOperand::new(names, pointer, op, shape, self.lds[which])
    }

    /// Claims an operand by itself: the matrices of a batch may interleave.
    fn claim<T: Copy>(self, call: &mut Call, which: usize, pointer: Ptr) -> Result<Matrix<T>> {
        call.next_step();
        self.claim_beside(call, which, pointer)
    }

    fn claim_beside<T: Copy>(self, call: &mut Call, which: usize, pointer: Ptr) -> Result<Matrix<T>> {
        let operand = self.operand(which, pointer)?;
        if which == 2 { operand.write(call) } else { operand.read(call) }
    }

    fn is_for_cublas(self, call: &Call, alpha: f64, count: usize) -> bool {
        gpu(call).is_some() && alpha != 0.0 && count > 0 && !self.sizes.contains(&0)
    }

    /// Checks the whole batch first, so that a refusal leaves none of it done.
    #[rustfmt::skip]
    fn one_by_one(
        self, call: &mut Call, precision: Precision, [alpha, beta]: [f64; 2], count: usize,
        places: impl Fn(usize) -> [Ptr; 3],
    ) -> Result<()> {
        let Self { ops: [transa, transb], sizes: [m, n, k], lds: [lda, ldb, ldc] } = self;
        let count = if m == 0 || n == 0 { count.min(1) } else { count };
        let first_needed = if alpha == 0.0 || self.sizes.contains(&0) { 2 } else { 0 };
        for (at, which) in (0..count).flat_map(|at| (first_needed..3).map(move |which| (at, which))) {
            with_real!(precision, T => self.claim::<T>(call, which, places(at)[which]).map(drop))?;
        }
        (0..count).map(places).try_for_each(|[a, b, c]| {
            call.next_step();
            dense::gemm(call, precision, transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc)
        })
    }
}

fn cuda<'a>(call: &'a mut Call, what: &str) -> Result<&'a mut CudaEngine> {
    match call.engine() {
        Engine::Cuda(engine) => Ok(engine),
        Engine::Host(_) => Err(needs_gpu(what)),
    }
}

/// The three lists have one length.
pub fn gemm(
    call: &mut Call,
    precision: Precision,
    product: Product,
    factors: [f64; 2],
    lists: [&[Ptr]; 3],
) -> Result<()> {
    let count = lists[2].len();
    assert!(lists.iter().all(|list| list.len() == count));
    if !product.is_for_cublas(call, factors[0], count) {
        return product.one_by_one(call, precision, factors, count, |at| lists.map(|list| list[at]));
    }
    with_real!(precision, T => {
        let mut claim = |which: usize| -> Result<Vec<Matrix<T>>> {
            lists[which].iter().map(|&pointer| product.claim(call, which, pointer)).collect()
        };
        let batches = [claim(0)?, claim(1)?, claim(2)?];
        // cuBLAS cannot see the addresses in a list, and may assume that they are aligned as the columns are.
        let is_aligned = |matrix: &Matrix<T>| {
            matrix.data.address().trailing_zeros() >= (matrix.ld * size_of::<T>()).trailing_zeros().min(4)
        };
        if !batches.iter().flatten().all(is_aligned) {
            return product.one_by_one(call, precision, factors, count, |at| lists.map(|list| list[at]));
        }
        let batches = batches.each_ref().map(Vec::as_slice);
        cuda(call, "a batch")?.gemm_batched(T::of(factors[0]), T::of(factors[1]), batches)
    })
}

/// Each operand is its first matrix and the number of values from one to the next.
#[rustfmt::skip]
pub fn gemm_strided(
    call: &mut Call, precision: Precision, product: Product, factors: [f64; 2], operands: [(Ptr, i64); 3], count: usize,
) -> Result<()> {
    with_real!(precision, T => {
        let place = |which: usize, at: usize| {
            let (first, stride) = operands[which];
            first.plus(stride.saturating_mul((at * size_of::<T>()) as i64))
        };
        if !product.is_for_cublas(call, factors[0], count) {
            let places = |at| [0, 1, 2].map(|which| place(which, at));
            return product.one_by_one(call, precision, factors, count, places);
        }
        // The rest lie between the first and the last.
        let mut claim = |which| -> Result<(Matrix<T>, i64)> {
            product.claim::<T>(call, which, place(which, count - 1))?;
            Ok((product.claim(call, which, place(which, 0))?, if count > 1 { operands[which].1 } else { 0 }))
        };
        let operands = [claim(0)?, claim(1)?, claim(2)?];
        cuda(call, "a batch")?.gemm_strided(T::of(factors[0]), T::of(factors[1]), operands, count)
    })
}

/// Each operand goes with its `cudaDataType`, and the factors are bits of the type that `compute_type` implies.
#[rustfmt::skip]
pub fn gemm_mixed(
    call: &mut Call, product: Product, factors: [i64; 2], operands: [(Ptr, i32); 3], compute_type: i32,
) -> Result<()> {
    let mut claim = |which: usize| {
        let (pointer, data_type) = operands[which];
        let data = match data_type {
            3 => product.claim_beside::<u8>(call, which, pointer)?.data,
            2 | 14 => product.claim_beside::<u16>(call, which, pointer)?.data.bytes(),
            0 | 10 => product.claim_beside::<u32>(call, which, pointer)?.data.bytes(),
            1 => product.claim_beside::<u64>(call, which, pointer)?.data.bytes(),
            _ => refuse!("the data type {data_type} is not a real one of 8, 16, 32 or 64 bits that cuBLAS multiplies"),
        };
        Ok(Typed { matrix: product.operand(which, pointer)?.over(data), data_type })
    };
    let c = claim(2)?;
    let operands = [claim(0)?, claim(1)?, c];
    cuda(call, "a product of mixed types")?.gemm_mixed(factors, operands, known("computeType", compute_type, 64..=78)?)
}

#[rustfmt::skip]
pub fn getrf(
    call: &mut Call, precision: Precision, n: usize, matrices: &[Ptr], lda: usize, pivots: Ptr, info: Ptr,
) -> Result<()> {
    let count = matrices.len();
    let claim_lists = |call: &mut Call| -> Result<[Span<i32>; 2]> {
        let pivots = if pivots.is_null() { Span::EMPTY } else { call.write("PivotArray", pivots, count * n)? };
        Ok([pivots, call.write("infoArray", info, count)?])
    };
    let [pivots, info] = claim_lists(call)?;
    with_real!(precision, T => {
        let claim = |&a: &Ptr| {
            // The matrices may interleave, but none may meet the lists.
            call.next_step();
            claim_lists(call)?;
            MatrixOperand::new(["A", "lda"], a, Op::Plain, (n, n), lda)?.write::<T>(call)
        };
        let batch = matrices.iter().map(claim).collect::<Result<Vec<_>>>()?;
        if n == 0 || count == 0 {
            call.queue().fill(info, 0)
        } else if gpu(call).is_some() {
            cuda(call, "a batch")?.getrf_batched(&batch, pivots, info)
        } else {
            let each = pivots.len() / count;
            batch.iter().enumerate().try_for_each(|(at, &a)| {
                dispatch!(call.getrf(a, pivots.part(at * each, each), info.part(at, 1)))
            })
        }
    })
}
