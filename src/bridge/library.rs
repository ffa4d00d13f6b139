use super::declare::natives;
use super::jvm::Jvm;
use super::values::from_java;
use crate::error::Result;
use crate::memory::Ptr;
use crate::ops::batched::{self, Product};
use crate::ops::pattern::CsrPtr;
use crate::ops::{blas, factor, indices, qr, random};
use crate::options::{Diagonal, Distribution, Fill, GeneratorSetting, IndexBase, Measure, Op, Precision, Side};
use jni_sys::jobject;

// An allocation's id and an offset for each place.
from_java!(Vec<Ptr>, jobject, "long[]", |jvm, places, name| {
    let numbers = Vec::<i64>::from_java(jvm, places, name)?;
    Ok(numbers.chunks_exact(2).map(|pair| Ptr { allocation: pair[0] as u64, offset: pair[1] }).collect())
});

natives! {
    class LibraryNatives: "The routines of NVIDIA's libraries that only JCuda's API offers.";

    fn asum[call](precision: Precision, n: usize, x: Ptr, incx: i32) -> f64 {
        blas::measure(call, precision, n, x, incx, Measure::Sum)
    }
    fn nrm2[call](precision: Precision, n: usize, x: Ptr, incx: i32) -> f64 {
        blas::measure(call, precision, n, x, incx, Measure::Norm)
    }
    fn amax[call](precision: Precision, n: usize, x: Ptr, incx: i32) -> i32 {
        blas::measure(call, precision, n, x, incx, Measure::Largest).map(|index| index as i32)
    }
    fn amin[call](precision: Precision, n: usize, x: Ptr, incx: i32) -> i32 {
        blas::measure(call, precision, n, x, incx, Measure::Smallest).map(|index| index as i32)
    }
    fn scal[call](precision: Precision, n: usize, alpha: f64, x: Ptr, incx: i32) = blas::scal;
    fn dot[call](precision: Precision, n: usize, x: Ptr, incx: i32, y: Ptr, incy: i32) -> f64 = blas::dot;
    fn axpy[call](precision: Precision, n: usize, alpha: f64, x: Ptr, incx: i32, y: Ptr, incy: i32) {
        blas::update(call, precision, n, Some(alpha), x, incx, y, incy)
    }
    fn copy[call](precision: Precision, n: usize, x: Ptr, incx: i32, y: Ptr, incy: i32) {
        blas::update(call, precision, n, None, x, incx, y, incy)
    }
    fn swap[call](precision: Precision, n: usize, x: Ptr, incx: i32, y: Ptr, incy: i32) {
        blas::mix(call, precision, n, x, incx, y, incy, None)
    }
    fn rot[call](precision: Precision, n: usize, x: Ptr, incx: i32, y: Ptr, incy: i32, c: f64, s: f64) {
        blas::mix(call, precision, n, x, incx, y, incy, Some([c, -s, s, c]))
    }
    fn rotm[call](precision: Precision, n: usize, x: Ptr, incx: i32, y: Ptr, incy: i32, flag: f64, h11: f64, h21: f64,
        h12: f64, h22: f64) {
        let h = blas::modified_rotation(flag, [h11, h21, h12, h22])?;
        if h.is_none() { Ok(()) } else { blas::mix(call, precision, n, x, incx, y, incy, h) }
    }
    fn rotg(a: f64, b: f64) -> Vec<f64> { Ok(blas::rotg(a, b).into()) }
    fn rotmg(d1: f64, d2: f64, x1: f64, y1: f64) -> Vec<f64> { Ok(blas::rotmg(d1, d2, x1, y1).into()) }
    fn ger[call](precision: Precision, m: usize, n: usize, alpha: f64, x: Ptr, incx: i32, y: Ptr, incy: i32, a: Ptr,
        lda: usize) = blas::ger;
    fn trmv[call](precision: Precision, uplo: Fill, trans: Op, diag: Diagonal, n: usize, a: Ptr, lda: usize, x: Ptr,
        incx: i32) = blas::trmv;

    fn gemmBatched[call](precision: Precision, transa: Op, transb: Op, m: usize, n: usize, k: usize, alpha: f64,
        a: Vec<Ptr>, lda: usize, b: Vec<Ptr>, ldb: usize, beta: f64, c: Vec<Ptr>, ldc: usize, batchCount: usize) {
        let product = Product { ops: [transa, transb], sizes: [m, n, k], lds: [lda, ldb, ldc] };
        batched::gemm(call, precision, product, [alpha, beta], [&a, &b, &c].map(|list| &list[..batchCount]))
    }
    fn gemmStrided[call](precision: Precision, transa: Op, transb: Op, m: usize, n: usize, k: usize, alpha: f64, a: Ptr,
        lda: usize, strideA: i64, b: Ptr, ldb: usize, strideB: i64, beta: f64, c: Ptr, ldc: usize, strideC: i64,
        batchCount: usize) {
        let product = Product { ops: [transa, transb], sizes: [m, n, k], lds: [lda, ldb, ldc] };
        let operands = [(a, strideA), (b, strideB), (c, strideC)];
        batched::gemm_strided(call, precision, product, [alpha, beta], operands, batchCount)
    }
    fn gemmMixed[call](transa: Op, transb: Op, m: usize, n: usize, k: usize, alpha: i64, a: Ptr, typeA: i32, lda: usize,
        b: Ptr, typeB: i32, ldb: usize, beta: i64, c: Ptr, typeC: i32, ldc: usize, computeType: i32) {
        let product = Product { ops: [transa, transb], sizes: [m, n, k], lds: [lda, ldb, ldc] };
        batched::gemm_mixed(call, product, [alpha, beta], [(a, typeA), (b, typeB), (c, typeC)], computeType)
    }
    fn getrfBatched[call](precision: Precision, n: usize, a: Vec<Ptr>, lda: usize, pivots: Ptr, info: Ptr,
        batchCount: usize) {
        batched::getrf(call, precision, n, &a[..batchCount], lda, pivots, info)
    }

    fn getrf[call](precision: Precision, m: usize, n: usize, a: Ptr, lda: usize, pivots: Ptr, info: Ptr)
        = factor::getrf;
    fn getrs[call](precision: Precision, trans: Op, n: usize, nrhs: usize, a: Ptr, lda: usize, pivots: Ptr, b: Ptr,
        ldb: usize, info: Ptr) = factor::getrs;
    fn potrf[call](precision: Precision, uplo: Fill, n: usize, a: Ptr, lda: usize, info: Ptr) = factor::potrf;
    fn potrs[call](precision: Precision, uplo: Fill, n: usize, nrhs: usize, a: Ptr, lda: usize, b: Ptr, ldb: usize,
        info: Ptr) = factor::potrs;
    fn geqrf[call](precision: Precision, m: usize, n: usize, a: Ptr, lda: usize, tau: Ptr, info: Ptr) {
        factor::with_info(call, info, |call| qr::geqrf(call, precision, m, n, a, lda, tau, Ptr::NULL, 0))
    }
    fn ormqr[call](precision: Precision, side: Side, trans: Op, m: usize, n: usize, k: usize, a: Ptr, lda: usize,
        tau: Ptr, c: Ptr, ldc: usize, info: Ptr) {
        factor::with_info(call, info, |call| qr::ormqr(call, precision, side, trans, m, n, k, a, lda, tau, c, ldc))
    }

    fn gather[call](precision: Precision, nnz: usize, y: Ptr, xVal: Ptr, xInd: Ptr, idxBase: IndexBase)
        = indices::gather;
    fn scatter[call](precision: Precision, nnz: usize, xVal: Ptr, xInd: Ptr, y: Ptr, idxBase: IndexBase)
        = indices::scatter;
    fn cooToCsr[call](cooRowInd: Ptr, nnz: usize, m: usize, csrRowPtr: Ptr, idxBase: IndexBase) = indices::coo_to_csr;
    fn csrToCoo[call](csrRowPtr: Ptr, nnz: usize, m: usize, cooRowInd: Ptr, idxBase: IndexBase) = indices::csr_to_coo;
    fn identityPermutation[call](n: usize, p: Ptr) = indices::identity_permutation;
    fn sortColumns[call](a: CsrPtr, permutation: Ptr) = indices::sort_columns;

    fn createGenerator[call](kind: i32) -> u64 = random::create;
    fn destroyGenerator(generator: u64) = random::destroy;
    fn setGenerator(generator: u64, setting: GeneratorSetting, value: i64) = random::set;
    fn generate[call](precision: Precision, generator: u64, distribution: Distribution, output: Ptr, count: u64,
        first: f64, second: f64) = random::generate;
}
