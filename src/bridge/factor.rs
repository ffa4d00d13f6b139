use super::declare::natives;
use crate::memory::Ptr;
use crate::ops::{factor, qr};
use crate::options::{Fill, Op, Precision, Side};

natives! {
    class FactorNatives: "LAPACK's factors and their solves, each with its info on the device.";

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
}
