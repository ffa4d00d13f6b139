//! Routines that run short of memory. The counters and the limit are the whole device's, so this executable has one
//! test.

mod common;

use common::{Bench, Grid, in_both_precisions};
use ferrule::backend::ration_allocations;
use ferrule::error::{Error, Result};
use ferrule::memory::{Call, Ptr};
use ferrule::ops::{copy, dense, product, qr, sparse};
use ferrule::options::Op::{Plain, Transpose};
use ferrule::options::{Conversion, Direction, IndexBase, Side};

/// Grants `routine` one more allocation each time, so that it runs short at each in turn, until it succeeds. No
/// failure may leak. Returns the number that was enough.
fn squeeze<R>(bench: &Bench, mut routine: impl FnMut(&mut Call) -> Result<R>) -> usize {
    let device = bench.run(|call| call.device().trim().map(|()| call.device()));
    let (live, mut granted) = (device.usage().unwrap().live, 0);
    loop {
        ration_allocations(Some(granted));
        let outcome = bench.stream.run(&mut routine);
        ration_allocations(None);
        assert_eq!(device.usage().unwrap().live, live, "with {granted} allocations");
        match outcome {
            Ok(_) => return granted,
            Err(Error::OutOfMemory { .. }) => granted += 1,
            Err(error) => panic!("{error}"),
        }
    }
}

#[test]
fn a_shortage_leaks_nothing_and_spoils_no_input() {
    in_both_precisions(|bench| {
        sparse_routines(bench);
        dense_routines(bench);
        a_product_makes_do_with_little_room(bench);
    });
}

fn sparse_routines(bench: &Bench) {
    let (grid, precision, n) = (bench.random(12, 12, 0.3), bench.precision, 12);
    let mut unsorted = grid.csr();
    for ends in grid.csr().row_pointers.windows(2) {
        unsorted.column_indices[ends[0] as usize..ends[1] as usize].reverse();
        unsorted.values[ends[0] as usize..ends[1] as usize].reverse();
    }
    let (a, c) = (bench.upload_csr(&unsorted, IndexBase::One), bench.csr_output((n, n), n * n, IndexBase::One));
    let (cells, b) = (bench.upload(&grid.cells), bench.upload(&grid.cells));
    let result = |nnz| bench.download_csr(ferrule::ops::pattern::CsrPtr { nnz, ..c });
    let mut nnz = 0;

    let allocations =
        squeeze(bench, |call| product::csrgemm(call, precision, Transpose, Plain, a, a, c).map(|count| nnz = count));
    let transposed = grid.op(Transpose);
    assert!(allocations > 0);
    assert_eq!(result(nnz), transposed.times(&grid).csr_over(&transposed.abs().times(&grid.abs())));
    squeeze(bench, |call| sparse::csrgeam(call, precision, 1.0, a, 2.0, a, c).map(|count| nnz = count));
    assert_eq!(result(nnz), grid.plus(1.0, 2.0, &grid).csr());
    squeeze(bench, |call| sparse::csr2csc(call, precision, a, c));
    assert_eq!(result(nnz), transposed.csr());
    squeeze(bench, |call| sparse::csr2dense(call, precision, a, cells, n));
    squeeze(bench, |call| sparse::nnz(call, precision, Direction::Row, n, n, cells, n, Ptr::NULL));
    squeeze(bench, |call| sparse::dense2csr(call, precision, cells, n, c));
    assert_eq!(result(nnz), grid.csr());
    squeeze(bench, |call| sparse::csrmm(call, precision, Plain, Plain, n, 1.0, a, b, n, 0.0, b, n));
    squeeze(bench, |call| sparse::csrmv(call, precision, Plain, 1.0, a, b, 0.0, b));
    assert_eq!(bench.download(b, n), grid.times(&grid).times(&grid).cells[..n]);
    assert_eq!(bench.download_csr(a), unsorted);
}

fn dense_routines(bench: &Bench) {
    let (grid, precision, n) = (bench.random(12, 12, 1.0), bench.precision, 12);
    let (a, c, tau) = (bench.upload(&grid.cells), bench.upload(&grid.cells), bench.upload(&[0.0; 12]));
    squeeze(bench, |call| qr::geqrf(call, precision, n, n, a, n, tau, Ptr::NULL, 0));
    squeeze(bench, |call| qr::ormqr(call, precision, Side::Left, Transpose, n, n, n, a, n, tau, c, n));
    squeeze(bench, |call| dense::gemm(call, precision, Transpose, Plain, n, n, n, 1.0, c, n, c, n, 0.0, c, n));
    let gram = Grid { rows: n, columns: n, cells: bench.download(c, n * n) };
    gram.assert_near(&grid.op(Transpose).times(&grid), precision);

    let (large, mut evicted) = (bench.upload(&vec![2.0; 3_000_000]), vec![0.0; 3_000_000]);
    assert_eq!(
        squeeze(bench, |call| copy::device_to_host(call, precision, large, &mut evicted, 3_000_000, Conversion::Host)),
        0
    );
    assert!(evicted.iter().all(|&value| value == 2.0));
}

/// The product has 27 million terms, which cuSPARSE's default algorithm would store.
fn a_product_makes_do_with_little_room(bench: &Bench) {
    let (n, device) = (300, bench.run(|call| Ok(call.device())));
    let a = bench.upload_csr(&Grid::of(n, n, |_, _| 1.0).csr(), IndexBase::Zero);
    let c = bench.csr_output((n, n), n * n, IndexBase::Zero);
    device.set_limit(device.usage().unwrap().live + (64 << 20));
    bench.run(|call| product::csrgemm(call, bench.precision, Plain, Plain, a, a, c));
    device.set_limit(usize::MAX);
    assert_eq!(bench.download_csr(c), Grid::of(n, n, |_, _| n as f64).csr());
}
