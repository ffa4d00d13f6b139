// Generated from spec/cublas.rows by `spec/generate`.
use super::address::JavaMemory;
use super::declare::natives;
use crate::memory::Ptr;
use crate::ops::rows::Place;
use crate::options::{Diagonal, Element, Fill, Operation, Side};
use crate::vendor::cublas;
use crate::vendor::extent::{Algorithm, Compute};

natives! {
    class CublasNatives: "cuBLAS's functions, one for each family.";

    fn amax[call](element: Element, n: usize, x: Ptr, incx: i32, result: Place<JavaMemory>) = cublas::amax;
    fn amin[call](element: Element, n: usize, x: Ptr, incx: i32, result: Place<JavaMemory>) = cublas::amin;
    fn asum[call](element: Element, n: usize, x: Ptr, incx: i32, result: Place<JavaMemory>) = cublas::asum;
    fn nrm2[call](element: Element, n: usize, x: Ptr, incx: i32, result: Place<JavaMemory>) = cublas::nrm2;
    fn dot[call](element: Element, n: usize, x: Ptr, incx: i32, y: Ptr, incy: i32, result: Place<JavaMemory>) =
        cublas::dot;
    fn dotc[call](element: Element, n: usize, x: Ptr, incx: i32, y: Ptr, incy: i32, result: Place<JavaMemory>) =
        cublas::dotc;
    fn axpy[call](element: Element, n: usize, alpha: Place<JavaMemory>, x: Ptr, incx: i32, y: Ptr, incy: i32) =
        cublas::axpy;
    fn scal[call](element: Element, n: usize, alpha: Place<JavaMemory>, x: Ptr, incx: i32) = cublas::scal;
    fn copy[call](element: Element, n: usize, x: Ptr, incx: i32, y: Ptr, incy: i32) = cublas::copy;
    fn swap[call](element: Element, n: usize, x: Ptr, incx: i32, y: Ptr, incy: i32) = cublas::swap;
    fn rot[call](element: Element, n: usize, x: Ptr, incx: i32, y: Ptr, incy: i32, c: Place<JavaMemory>,
        s: Place<JavaMemory>) = cublas::rot;
    fn gemv[call](element: Element, trans: Operation, m: usize, n: usize, alpha: Place<JavaMemory>, A: Ptr, lda: usize,
        x: Ptr, incx: i32, beta: Place<JavaMemory>, y: Ptr, incy: i32) = cublas::gemv;
    fn ger[call](element: Element, m: usize, n: usize, alpha: Place<JavaMemory>, x: Ptr, incx: i32, y: Ptr, incy: i32,
        A: Ptr, lda: usize) = cublas::ger;
    fn trmv[call](element: Element, uplo: Fill, trans: Operation, diag: Diagonal, n: usize, A: Ptr, lda: usize, x: Ptr,
        incx: i32) = cublas::trmv;
    fn gemm[call](element: Element, transa: Operation, transb: Operation, m: usize, n: usize, k: usize,
        alpha: Place<JavaMemory>, A: Ptr, lda: usize, B: Ptr, ldb: usize, beta: Place<JavaMemory>, C: Ptr, ldc: usize) =
        cublas::gemm;
    fn syrk[call](element: Element, uplo: Fill, trans: Operation, n: usize, k: usize, alpha: Place<JavaMemory>, A: Ptr,
        lda: usize, beta: Place<JavaMemory>, C: Ptr, ldc: usize) = cublas::syrk;
    fn trsm[call](element: Element, side: Side, uplo: Fill, trans: Operation, diag: Diagonal, m: usize, n: usize,
        alpha: Place<JavaMemory>, A: Ptr, lda: usize, B: Ptr, ldb: usize) = cublas::trsm;
    fn geam[call](element: Element, transa: Operation, transb: Operation, m: usize, n: usize, alpha: Place<JavaMemory>,
        A: Ptr, lda: usize, beta: Place<JavaMemory>, B: Ptr, ldb: usize, C: Ptr, ldc: usize) = cublas::geam;
    fn dgmm[call](element: Element, mode: Side, m: usize, n: usize, A: Ptr, lda: usize, x: Ptr, incx: i32, C: Ptr,
        ldc: usize) = cublas::dgmm;
    fn gemmEx[call](transa: Operation, transb: Operation, m: usize, n: usize, k: usize, alpha: Place<JavaMemory>,
        A: Ptr, Atype: Element, lda: usize, B: Ptr, Btype: Element, ldb: usize, beta: Place<JavaMemory>, C: Ptr,
        Ctype: Element, ldc: usize, computeType: Compute, algo: Algorithm) = cublas::gemmEx;
    fn gemmBatched[call](element: Element, transa: Operation, transb: Operation, m: usize, n: usize, k: usize,
        alpha: Place<JavaMemory>, Aarray: Ptr, lda: usize, Barray: Ptr, ldb: usize, beta: Place<JavaMemory>,
        Carray: Ptr, ldc: usize, batchCount: usize) = cublas::gemmBatched;
    fn gemmStridedBatched[call](element: Element, transa: Operation, transb: Operation, m: usize, n: usize, k: usize,
        alpha: Place<JavaMemory>, A: Ptr, lda: usize, strideA: i64, B: Ptr, ldb: usize, strideB: i64,
        beta: Place<JavaMemory>, C: Ptr, ldc: usize, strideC: i64, batchCount: usize) = cublas::gemmStridedBatched;
    fn gemmStridedBatchedEx[call](transa: Operation, transb: Operation, m: usize, n: usize, k: usize,
        alpha: Place<JavaMemory>, A: Ptr, Atype: Element, lda: usize, strideA: i64, B: Ptr, Btype: Element, ldb: usize,
        strideB: i64, beta: Place<JavaMemory>, C: Ptr, Ctype: Element, ldc: usize, strideC: i64, batchCount: usize,
        computeType: Compute, algo: Algorithm) = cublas::gemmStridedBatchedEx;
    fn getrfBatched[call](element: Element, n: usize, A: Ptr, lda: usize, P: Ptr, info: Ptr, batchSize: usize) =
        cublas::getrfBatched;
    fn getriBatched[call](element: Element, n: usize, A: Ptr, lda: usize, P: Ptr, C: Ptr, ldc: usize, info: Ptr,
        batchSize: usize) = cublas::getriBatched;
}
