use super::declare::natives;
use crate::memory::Ptr;
use crate::ops::blas;
use crate::options::{Diagonal, Fill, Op, Precision};

natives! {
    class BlasNatives: "BLAS's first two levels, with scalars as values.";

    fn asum[call](precision: Precision, n: usize, x: Ptr, incx: i32) -> f64 = blas::asum;
    fn nrm2[call](precision: Precision, n: usize, x: Ptr, incx: i32) -> f64 = blas::nrm2;
    fn amax[call](precision: Precision, n: usize, x: Ptr, incx: i32) -> i32 {
        blas::amax(call, precision, n, x, incx).map(|index| index as i32)
    }
    fn amin[call](precision: Precision, n: usize, x: Ptr, incx: i32) -> i32 {
        blas::amin(call, precision, n, x, incx).map(|index| index as i32)
    }
    fn scal[call](precision: Precision, n: usize, alpha: f64, x: Ptr, incx: i32) = blas::scal;
    fn dot[call](precision: Precision, n: usize, x: Ptr, incx: i32, y: Ptr, incy: i32) -> f64 = blas::dot;
    fn axpy[call](precision: Precision, n: usize, alpha: f64, x: Ptr, incx: i32, y: Ptr, incy: i32) = blas::axpy;
    fn copy[call](precision: Precision, n: usize, x: Ptr, incx: i32, y: Ptr, incy: i32) = blas::copy;
    fn swap[call](precision: Precision, n: usize, x: Ptr, incx: i32, y: Ptr, incy: i32) = blas::swap;
    fn rot[call](precision: Precision, n: usize, x: Ptr, incx: i32, y: Ptr, incy: i32, c: f64, s: f64) = blas::rot;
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
}
