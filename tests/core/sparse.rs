use crate::common::{BASES, Bench, Grid, OPS, at_any_alignment};
use crate::dense::output;
use ferrule::csr::HostCsr;
use ferrule::error::Error;
use ferrule::memory::Ptr;
use ferrule::ops::pattern::CsrPtr;
use ferrule::ops::{product, sparse};
use ferrule::options::{Direction, IndexBase, Op};

/// Rows, columns, and the share of cells that are not zero.
const SHAPES: [(usize, usize, f64); 8] =
    [(1, 1, 1.0), (9, 5, 0.4), (70, 301, 0.05), (3, 3000, 0.5), (126, 254, 0.3), (5, 5, 0.0), (0, 5, 1.0), (5, 0, 1.0)];

/// Runs `test` on every shape and base, with a canonical matrix and with a jumbled one.
fn for_every_matrix(test: impl Fn(&Bench, &Grid, CsrPtr)) {
    at_any_alignment(|bench| {
        for ((rows, columns, share), base) in SHAPES.into_iter().flat_map(|shape| BASES.map(|base| (shape, base))) {
            let grid = bench.random(rows, columns, share);
            for matrix in [grid.csr(), jumbled(&grid.csr())] {
                test(bench, &grid, bench.upload_csr(&matrix, base));
            }
        }
    });
}

/// The same matrix, with each row once in reverse and doubled, and then again negated.
fn jumbled(matrix: &HostCsr<f64>) -> HostCsr<f64> {
    let rows = matrix.row_pointers.windows(2).map(|ends| ends[0] as usize..ends[1] as usize);
    let entries = rows.flat_map(|row| row.clone().rev().map(|at| (at, 2.0)).chain(row.map(|at| (at, -1.0))));
    let (column_indices, values) = entries.map(|(at, by)| (matrix.column_indices[at], by * matrix.values[at])).unzip();
    HostCsr { row_pointers: matrix.row_pointers.iter().map(|at| 2 * at).collect(), column_indices, values, ..*matrix }
}

#[test]
fn times_a_vector_again_and_again() {
    for_every_matrix(|bench, grid, a| {
        for (op, beta) in OPS.into_iter().flat_map(|op| [0.0, 2.0, 0.0, 0.0, 2.0].map(|beta| (op, beta))) {
            let (rows, inner) = a.shape(op);
            let (vector, (stored, before)) = (bench.random(inner, 1, 1.0), output(bench, rows, 1, beta));
            let (x, y) = (bench.upload(&vector.cells), bench.upload(&stored.cells));
            bench.run(|call| sparse::csrmv(call, bench.precision, op, 3.0, a, x, beta, y));
            assert_eq!(bench.download(y, rows), grid.op(op).times(&vector).plus(3.0, beta, &before).cells);
        }
    });
}

#[test]
fn times_a_dense_matrix() {
    for_every_matrix(|bench, grid, a| {
        for (first, second) in OPS.into_iter().flat_map(|first| OPS.map(|second| (first, second))) {
            for (n, beta) in [(1, 2.0), (6, 0.0), (if grid.rows == 126 { 126 } else { 2 }, 1.0)] {
                let (rows, inner) = a.shape(first);
                let (right, (stored, before)) = (bench.random(inner, n, 1.0), output(bench, rows, n, beta));
                let (b, c) = (bench.place(&right.op(second)), bench.place(&stored));
                bench.run(|call| {
                    sparse::csrmm(call, bench.precision, first, second, n, 3.0, a, b.0, b.1, beta, c.0, c.1)
                });
                assert_eq!(bench.fetch(c, rows, n), grid.op(first).times(&right).plus(3.0, beta, &before));
            }
        }
    });
}

#[test]
fn times_a_sparse_matrix() {
    for_every_matrix(|bench, grid, a| {
        for (first, second) in OPS.into_iter().flat_map(|first| OPS.map(|second| (first, second))) {
            let (left, precision) = (grid.op(first), bench.precision);
            let right = bench.random(left.columns, 11, 0.2);
            let b = bench.upload_csr(&right.op(second).csr(), IndexBase::Zero);
            let nnz = bench.run(|call| product::csrgemm_nnz(call, precision, first, second, a, b, Ptr::NULL, a.base));
            // The first call finds the product that the sizing step kept, and the second makes it again.
            for _ in 0..2 {
                let c = bench.csr_output((left.rows, 11), nnz, a.base);
                assert_eq!(bench.run(|call| product::csrgemm(call, precision, first, second, a, b, c)), nnz);
                assert_eq!(bench.download_csr(c), left.times(&right).csr_over(&left.abs().times(&right.abs())));
            }
        }
    });
}

#[test]
fn sums() {
    for_every_matrix(|bench, grid, a| {
        for share in [0.3, 0.0] {
            let other = bench.random(grid.rows, grid.columns, share);
            let expected = grid.plus(2.0, -3.0, &other).csr_over(&grid.abs().plus(1.0, 1.0, &other.abs()));
            let (b, starts) = (bench.upload_csr(&other.csr(), IndexBase::One), bench.allocate(4 * (grid.rows + 1)));
            let nnz = bench.run(|call| sparse::csrgeam_nnz(call, a, b, starts, IndexBase::Zero));
            assert_eq!(bench.download_raw::<i32>(starts, grid.rows + 1), expected.row_pointers);
            let c = bench.csr_output(a.shape(Op::Plain), nnz, a.base);
            bench.run(|call| sparse::csrgeam(call, bench.precision, 2.0, a, -3.0, b, c));
            assert_eq!(bench.download_csr(c), expected);
        }
    });
}

#[test]
fn conversions() {
    for_every_matrix(|bench, grid, a| {
        let (rows, columns, precision) = (grid.rows, grid.columns, bench.precision);
        let dense = bench.place(&Grid::of(rows, columns, |_, _| 9.0));
        bench.run(|call| sparse::csr2dense(call, precision, a, dense.0, dense.1));
        assert_eq!(&bench.fetch(dense, rows, columns), grid);

        let nnz = grid.csr().values.len();
        for (direction, op) in [(Direction::Row, Op::Plain), (Direction::Column, Op::Transpose)] {
            let expected: Vec<i32> = grid.op(op).csr().row_pointers.windows(2).map(|ends| ends[1] - ends[0]).collect();
            let counts = bench.allocate(4 * expected.len());
            let total =
                bench.run(|call| sparse::nnz(call, precision, direction, rows, columns, dense.0, dense.1, counts));
            assert_eq!((total as usize, bench.download_raw::<i32>(counts, expected.len())), (nnz, expected));
        }
        let c = bench.csr_output((rows, columns), nnz, a.base);
        bench.run(|call| sparse::dense2csr(call, precision, dense.0, dense.1, c));
        assert_eq!(bench.download_csr(c), grid.csr());

        let c = bench.csr_output((columns, rows), nnz, a.base);
        bench.run(|call| sparse::csr2csc(call, precision, a, c));
        assert_eq!(bench.download_csr(c), grid.op(Op::Transpose).csr());
    });
}

#[test]
fn one_wild_index_is_found_without_being_followed() {
    at_any_alignment(|bench| {
        let (good, mut random) = (bench.random(300, 40, 0.2).csr(), fastrand::Rng::with_seed(2));
        let (x, y) = (bench.upload(&[1.0; 40]), bench.upload(&[7.0; 300]));
        for (round, wild) in [i32::MIN, -1, 5000, i32::MAX].repeat(6).into_iter().enumerate() {
            let mut bad = good.clone();
            let array = if round < 12 { &mut bad.row_pointers } else { &mut bad.column_indices };
            let at = random.usize(..array.len());
            array[at] = wild;
            let a = bench.upload_csr(&bad, IndexBase::Zero);
            match bench.stream.run(|call| sparse::csrmv(call, bench.precision, Op::Plain, 1.0, a, x, 0.0, y)) {
                Err(Error::Invalid(message)) => assert!(message.contains(&format!("[{at}] is {wild},")), "{message}"),
                other => panic!("{other:?}"),
            }
        }
        assert_eq!(bench.download(y, 300), [7.0; 300]);
    });
}
