//! Sparse products at the sizes at which other libraries have failed.

use crate::common::{Bench, csr_of, on_gpu};
use ferrule::csr::HostCsr;
use ferrule::error::{Error, Result};
use ferrule::memory::Ptr;
use ferrule::ops::product;
use ferrule::options::{IndexBase, Op, Precision};

fn multiply(a: &HostCsr<f64>, b: &HostCsr<f64>) -> Result<HostCsr<f64>> {
    let (bench, single, base) = (Bench::new(Precision::Single), Precision::Single, IndexBase::Zero);
    let (a, b) = (bench.upload_csr(a, base), bench.upload_csr(b, base));
    let nnz =
        bench.stream.run(|call| product::csrgemm_nnz(call, single, Op::Plain, Op::Plain, a, b, Ptr::NULL, base))?;
    let c = bench.csr_output((a.rows, b.columns), nnz, base);
    bench.run(|call| product::csrgemm(call, single, Op::Plain, Op::Plain, a, b, c));
    bench.run(|call| call.device().trim());
    Ok(bench.download_csr(c))
}

/// Diagonal `offset` has the value `diagonals[|offset|]`.
fn band(order: usize, diagonals: &[f64]) -> HostCsr<f64> {
    let near = |row: usize| row.saturating_sub(diagonals.len() - 1)..order.min(row + diagonals.len());
    csr_of(order, order, |row| near(row).map(|column| (column, diagonals[row.abs_diff(column)])).collect())
}

#[test]
fn huge_result_is_refused_with_its_size() {
    let order = 46_500;
    let row =
        |row| if row == 0 { (0..order).map(|column| (column, 1.0)).collect() } else { [(0, 1.0), (row, 1.0)].into() };
    let arrow = csr_of(order, order, row);
    match multiply(&arrow, &arrow) {
        Err(Error::Invalid(message)) => assert!(message.contains("2162250000 entries"), "{message}"),
        other => panic!("{:?}", other.err()),
    }
}

#[test]
fn huge_poisson_matrix_is_squared() {
    let (poisson, mut expected) = (band(4_194_305, &[2.0, -1.0]), band(4_194_305, &[6.0, -4.0, 1.0]));
    let last = expected.values.len() - 1;
    (expected.values[0], expected.values[last]) = (5.0, 5.0);
    assert!(multiply(&poisson, &poisson).unwrap() == expected);
}

#[test]
fn huge_outer_product_through_fifty_columns() {
    let (order, used) = (100_000, |at: &usize| at.is_multiple_of(3));
    let group = |inner: usize| (inner..order).step_by(50).filter(used).map(|column| (column, 1.0)).collect();
    let a = csr_of(order, 50, |row| Some(row).filter(used).map(|row| (row % 50, 1.0)).into_iter().collect());
    let expected = csr_of(order, order, |row| if used(&row) { group(row % 50) } else { [].into() });
    assert!(multiply(&a, &csr_of(50, order, group)).unwrap() == expected);
}

#[test]
fn huge_number_of_terms_for_a_small_result() {
    // On a GPU the terms outnumber 2^31. The host never stores them.
    let order = if on_gpu() { 1300 } else { 200 };
    let full = |value: f64| csr_of(order, order, |_| (0..order).map(|column| (column, value)).collect());
    assert!(multiply(&full(1.0), &full(1.0)).unwrap() == full(order as f64));
}
