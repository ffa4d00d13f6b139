use super::declare::natives;
use crate::memory::Ptr;
use crate::ops::pattern::CsrPtr;
use crate::ops::{product, sparse};
use crate::options::{Direction, IndexBase, Op, Precision};

natives! {
    class SparseNatives: "Sparse routines.";

    fn cusparsecsrmv[call](precision: Precision, trans: Op, alpha: f64, a: CsrPtr, x: Ptr, beta: f64, y: Ptr)
        = sparse::csrmv;
    fn cusparsecsrmm2[call](precision: Precision, transa: Op, transb: Op, n: usize, alpha: f64, a: CsrPtr, b: Ptr,
        ldb: usize, beta: f64, c: Ptr, ldc: usize) = sparse::csrmm;
    fn cusparsecsrgemmNnz[call](precision: Precision, transa: Op, transb: Op, a: CsrPtr, b: CsrPtr, rowPointers: Ptr,
        base: IndexBase) -> usize = product::csrgemm_nnz;
    fn cusparsecsrgemm[call](precision: Precision, transa: Op, transb: Op, a: CsrPtr, b: CsrPtr, c: CsrPtr) -> usize
        = product::csrgemm;
    fn cusparsecsrgeamNnz[call](a: CsrPtr, b: CsrPtr, rowPointers: Ptr, base: IndexBase) -> usize = sparse::csrgeam_nnz;
    fn cusparsecsrgeam[call](precision: Precision, alpha: f64, a: CsrPtr, beta: f64, b: CsrPtr, c: CsrPtr) -> usize
        = sparse::csrgeam;
    fn cusparsecsr2csc[call](precision: Precision, a: CsrPtr, transposed: CsrPtr) -> usize = sparse::csr2csc;
    fn cusparsecsr2dense[call](precision: Precision, a: CsrPtr, dense: Ptr, ld: usize) = sparse::csr2dense;
    fn cusparsedense2csr[call](precision: Precision, dense: Ptr, ld: usize, c: CsrPtr) -> usize = sparse::dense2csr;
    fn cusparsennz[call](precision: Precision, direction: Direction, m: usize, n: usize, a: Ptr, lda: usize,
        counts: Ptr) -> u64 = sparse::nnz;
}
