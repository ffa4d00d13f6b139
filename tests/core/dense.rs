use crate::common::{Bench, Grid, OPS, at_any_alignment};
use ferrule::ops::{dense, qr};
use ferrule::options::{Diagonal, Fill, Op, Side};

const SHAPES: [(usize, usize, usize); 7] =
    [(1, 1, 1), (7, 3, 5), (65, 63, 64), (33, 70, 129), (17, 18, 260), (4, 3, 0), (0, 3, 2)];
const FILLS: [Fill; 2] = [Fill::Lower, Fill::Upper];

fn is_within(fill: Fill, row: usize, column: usize) -> bool {
    if fill == Fill::Lower { row >= column } else { row <= column }
}

/// The output before the call, and what it counts for. Where beta is 0 it is NaN, which must not be read.
pub fn output(bench: &Bench, rows: usize, columns: usize, beta: f64) -> (Grid, Grid) {
    let before = bench.random(rows, columns, 1.0);
    (if beta == 0.0 { Grid::of(rows, columns, |_, _| f64::NAN) } else { before.clone() }, before)
}

#[test]
fn gemm_and_geam() {
    at_any_alignment(|bench| {
        let precision = bench.precision;
        for ((m, n, k), beta) in SHAPES.into_iter().flat_map(|shape| [(shape, 0.0), (shape, -2.0)]) {
            for (first, second) in OPS.into_iter().flat_map(|first| OPS.map(|second| (first, second))) {
                let (left, right, (stored, before)) =
                    (bench.random(m, k, 1.0), bench.random(k, n, 1.0), output(bench, m, n, beta));
                let (a, b, c) = (bench.place(&left.op(first)), bench.place(&right.op(second)), bench.place(&stored));
                bench.run(|call| {
                    dense::gemm(call, precision, first, second, m, n, k, 3.0, a.0, a.1, b.0, b.1, beta, c.0, c.1)
                });
                let product = left.times(&right);
                assert_eq!(bench.fetch(c, m, n), product.plus(3.0, beta, &before));

                let (a, b) = (bench.place(&product.op(first)), bench.place(&stored.op(second)));
                bench.run(|call| {
                    dense::geam(call, precision, first, second, m, n, 2.0, a.0, a.1, beta, b.0, b.1, c.0, c.1)
                });
                assert_eq!(bench.fetch(c, m, n), product.plus(2.0, beta, &before));
            }
        }
    });
}

#[test]
fn axpy_on_both_sides_of_the_length_that_cublas_takes() {
    at_any_alignment(|bench| {
        for len in [1, 257, 1 << 16, (1 << 16) + 1] {
            let (x, y) = (bench.random(len, 1, 1.0), bench.random(len, 1, 1.0));
            let (from, to) = (bench.upload(&x.cells), bench.upload(&y.cells));
            bench.run(|call| dense::axpy(call, bench.precision, len, -3.0, from, 1, to, 1));
            assert!(bench.download(to, len) == x.plus(-3.0, 1.0, &y).cells, "{len} values");
        }
    });
}

#[test]
fn vector_routines_with_strides() {
    at_any_alignment(|bench| {
        let precision = bench.precision;
        for ((m, n, _), op) in SHAPES.into_iter().flat_map(|shape| OPS.map(|op| (shape, op))) {
            let (rows, inner) = op.shape(m, n);
            let (matrix, x, y) = (bench.random(m, n, 1.0), bench.random(1, inner, 1.0), bench.random(1, rows, 1.0));
            // A placed row has a stride of 3, and a negative stride walks it from its end.
            let reversed = Grid::of(1, inner, |_, at| x.at(0, inner - 1 - at));
            let (a, backwards, forwards, sum) =
                (bench.place(&matrix), bench.place(&reversed).0, bench.place(&x), bench.place(&y));
            bench.run(|call| dense::gemv(call, precision, op, m, n, 2.0, a.0, a.1, backwards, -3, -1.0, sum.0, 3));
            let product = x.times(&matrix.op(op.flipped())).plus(2.0, -1.0, &y);
            assert_eq!(bench.fetch(sum, 1, rows), if inner == 0 { y } else { product });

            let square = bench.run(|call| dense::dot(call, precision, inner, backwards, -3, forwards.0, 3));
            assert_eq!(square, x.cells.iter().map(|cell| cell * cell).sum::<f64>());
            bench.run(|call| dense::axpy(call, precision, inner, 4.0, backwards, -3, forwards.0, 3));
            assert_eq!(bench.fetch(forwards, 1, inner), x.plus(4.0, 1.0, &x));
        }
    });
}

#[test]
fn syrk_touches_one_triangle() {
    at_any_alignment(|bench| {
        for ((n, _, k), fill) in SHAPES.into_iter().flat_map(|shape| FILLS.map(|fill| (shape, fill))) {
            for op in OPS {
                let (factor, before) = (bench.random(n, k, 1.0), bench.random(n, n, 1.0));
                let (a, c) = (bench.place(&factor.op(op)), bench.place(&before));
                bench.run(|call| dense::syrk(call, bench.precision, fill, op, n, k, 2.0, a.0, a.1, 3.0, c.0, c.1));
                let full = factor.times(&factor.op(Op::Transpose)).plus(2.0, 3.0, &before);
                let cell = |row, column| if is_within(fill, row, column) { &full } else { &before }.at(row, column);
                assert_eq!(bench.fetch(c, n, n), Grid::of(n, n, cell));
            }
        }
    });
}

#[test]
fn trsm_undoes_a_triangular_product() {
    at_any_alignment(|bench| {
        let (m, n) = (37, 9);
        for (side, order) in [(Side::Left, m), (Side::Right, n)] {
            for (fill, op) in FILLS.into_iter().flat_map(|fill| OPS.map(|op| (fill, op))) {
                for (diagonal, pivot) in [(Diagonal::NonUnit, 4.0), (Diagonal::Unit, 1.0)] {
                    let (noise, x) = (bench.random(order, order, 1.0), bench.random(m, n, 1.0));
                    let with = |on_diagonal: f64, outside: f64| {
                        Grid::of(order, order, |row, column| match is_within(fill, row, column) {
                            true if row == column => on_diagonal,
                            true => noise.at(row, column) / 32.0,
                            false => outside,
                        })
                    };
                    let triangle = with(pivot, 0.0).op(op);
                    let b = bench.place(&if side == Side::Left { triangle.times(&x) } else { x.times(&triangle) });
                    let a = bench.place(&with(4.0, f64::NAN));
                    bench.run(|call| {
                        dense::trsm(call, bench.precision, side, fill, op, diagonal, m, n, 2.0, a.0, a.1, b.0, b.1)
                    });
                    bench.fetch(b, m, n).assert_near(&x.plus(1.0, 1.0, &x), bench.precision);
                }
            }
        }
    });
}

#[test]
fn q_times_r_is_the_matrix_again() {
    at_any_alignment(|bench| {
        let precision = bench.precision;
        for (m, n) in [(1, 1), (9, 4), (4, 9), (219, 85), (130, 130)] {
            let (matrix, k) = (bench.random(m, n, 1.0), m.min(n));
            let (a, tau) = (bench.place(&matrix), bench.allocate(k * bench.width()));
            let lwork = bench.run(|call| qr::geqrf_workspace(call, precision, m, n, a.0, a.1));
            let work = bench.allocate(lwork * bench.width());
            bench.run(|call| qr::geqrf(call, precision, m, n, a.0, a.1, tau, work, lwork));
            let factors = bench.fetch(a, m, n);
            let r = Grid::of(m, n, |row, column| if row <= column { factors.at(row, column) } else { 0.0 });

            for (from, to, op) in [(&r, &matrix, Op::Plain), (&matrix, &r, Op::Transpose)] {
                let c = bench.place(from);
                bench.run(|call| qr::ormqr(call, precision, Side::Left, op, m, n, k, a.0, a.1, tau, c.0, c.1));
                bench.fetch(c, m, n).assert_near(to, precision);
                let c = bench.place(&from.op(Op::Transpose));
                bench.run(|call| {
                    qr::ormqr(call, precision, Side::Right, op.flipped(), n, m, k, a.0, a.1, tau, c.0, c.1)
                });
                bench.fetch(c, n, m).assert_near(&to.op(Op::Transpose), precision);
            }
        }
    });
}
