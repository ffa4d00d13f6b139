use super::declare::natives;
use crate::memory::Ptr;
use crate::ops::{dense, qr};
use crate::options::{Diagonal, Fill, Op, Precision, Side};

natives! {
    class DenseNatives: "Dense and QR routines.";

    fn cublasgeam[call](precision: Precision, transa: Op, transb: Op, m: usize, n: usize, alpha: f64, a: Ptr,
        lda: usize, beta: f64, b: Ptr, ldb: usize, c: Ptr, ldc: usize) = dense::geam;
    fn cublasdot[call](precision: Precision, n: usize, x: Ptr, incx: i32, y: Ptr, incy: i32) -> f64 = dense::dot;
    fn cublasaxpy[call](precision: Precision, n: usize, alpha: f64, x: Ptr, incx: i32, y: Ptr, incy: i32) = dense::axpy;
    fn cublasgemv[call](precision: Precision, trans: Op, m: usize, n: usize, alpha: f64, a: Ptr, lda: usize, x: Ptr,
        incx: i32, beta: f64, y: Ptr, incy: i32) = dense::gemv;
    fn cublasgemm[call](precision: Precision, transa: Op, transb: Op, m: usize, n: usize, k: usize, alpha: f64, a: Ptr,
        lda: usize, b: Ptr, ldb: usize, beta: f64, c: Ptr, ldc: usize) = dense::gemm;
    fn cublassyrk[call](precision: Precision, uplo: Fill, trans: Op, n: usize, k: usize, alpha: f64, a: Ptr,
        lda: usize, beta: f64, c: Ptr, ldc: usize) = dense::syrk;
    fn cublastrsm[call](precision: Precision, side: Side, uplo: Fill, trans: Op, diag: Diagonal, m: usize, n: usize,
        alpha: f64, a: Ptr, lda: usize, b: Ptr, ldb: usize) = dense::trsm;

    fn cusolverDngeqrf_bufferSize[call](precision: Precision, m: usize, n: usize, a: Ptr, lda: usize) -> usize
        = qr::geqrf_workspace;
    fn cusolverDngeqrf[call](precision: Precision, m: usize, n: usize, a: Ptr, lda: usize, tau: Ptr, work: Ptr,
        lwork: usize) = qr::geqrf;
    fn cusolverDnormqr[call](precision: Precision, side: Side, trans: Op, m: usize, n: usize, k: usize, a: Ptr,
        lda: usize, tau: Ptr, c: Ptr, ldc: usize) = qr::ormqr;
}
