use super::declare::natives;
use crate::memory::Ptr;
use crate::ops::indices;
use crate::ops::pattern::CsrPtr;
use crate::options::{IndexBase, Precision};

natives! {
    class IndexNatives: "Routines on lists of indices.";

    fn gather[call](precision: Precision, nnz: usize, y: Ptr, xVal: Ptr, xInd: Ptr, idxBase: IndexBase)
        = indices::gather;
    fn scatter[call](precision: Precision, nnz: usize, xVal: Ptr, xInd: Ptr, y: Ptr, idxBase: IndexBase)
        = indices::scatter;
    fn cooToCsr[call](cooRowInd: Ptr, nnz: usize, m: usize, csrRowPtr: Ptr, idxBase: IndexBase) = indices::coo_to_csr;
    fn csrToCoo[call](csrRowPtr: Ptr, nnz: usize, m: usize, cooRowInd: Ptr, idxBase: IndexBase) = indices::csr_to_coo;
    fn identityPermutation[call](n: usize, p: Ptr) = indices::identity_permutation;
    fn sortColumns[call](a: CsrPtr, permutation: Ptr) = indices::sort_columns;
}
