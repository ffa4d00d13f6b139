use crate::support::{Bench, Shape, cells_of, in_both_precisions, table};
use ferrule::ops::matrix::{Stored, statistics};
use ferrule::options::{Direction, Precision, Statistic};

/// Packed and not, in one segment and in several, for lines shorter and longer than a warp.
const SHAPES: [Shape; 13] = [
    (1, 1),
    (700, 1),
    (9000, 16),
    (9000, 3),
    (1100, 12),
    (16, 9000),
    (3, 9001),
    (64, 300),
    (300, 260),
    (530, 67),
    (1, 140_000),
    (2, 2),
    (1, 70_001),
];

/// Neumaier's compensated sum.
fn exact_sum(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, lost) = values.fold((0.0_f64, 0.0), |(sum, lost), value| {
        let (next, (large, small)) = (sum + value, if sum.abs() >= value.abs() { (sum, value) } else { (value, sum) });
        (next, lost + (large - next + small))
    });
    sum + lost
}

fn reference(statistic: Statistic, line: &[f64]) -> f64 {
    let (sum, len) = (exact_sum(line.iter().copied()), line.len() as f64);
    let mean_of = |power| exact_sum(line.iter().map(|value| (value - sum / len).powi(power))) / len;
    match statistic {
        Statistic::Sum => sum,
        Statistic::Mean => sum / len,
        Statistic::Variance => mean_of(2) - mean_of(1).powi(2) + 0.125,
    }
}

fn assert_statistics(bench: &Bench, a: &Stored, cells: &[f64]) {
    let (rows, columns) = a.shape();
    let transposed = table((columns, rows), |j, i| cells[i * columns + j]);
    for (per, cells, len) in [(Direction::Row, cells, columns), (Direction::Column, &transposed, rows)] {
        for statistic in [Statistic::Sum, Statistic::Mean, Statistic::Variance] {
            let expected: Vec<_> = cells.chunks(len).map(|line| reference(statistic, line)).collect();
            let into = bench.poisoned((expected.len(), 1));
            bench.run(|call| statistics::of_lines(call, statistic, per, a, 0.125, Some(&into)));
            // Sums are kept in double, whose roundings wander with the root of their number.
            let roundings = if bench.precision == Precision::Single { 1.0 } else { 16.0 + 2.0 * (len as f64).sqrt() };
            let floor = if statistic == Statistic::Sum { (len as f64).sqrt() } else { 1.0 };
            bench.assert_close((a.shape(), per, statistic), &bench.cells(&into), &expected, roundings, floor);
        }
    }
}

#[test]
fn dense_lines() {
    in_both_precisions(|bench| {
        for shape in SHAPES {
            let (cells, a) = bench.random_dense(shape);
            assert_statistics(bench, &a, &cells);
            let total = bench.run(|call| statistics::sum(call, &a));
            bench.assert_close(shape, &[total], &[exact_sum(cells.iter().copied())], 1.0, cells.len() as f64);
        }
    });
}

#[test]
fn sparse_lines_count_their_zeros() {
    in_both_precisions(|bench| {
        for (shape, entries) in bench.patterns() {
            assert_statistics(bench, &bench.sparse(shape, &entries), &cells_of(shape, &entries));
        }
    });
}

#[test]
fn a_large_mean_costs_no_digits_of_the_variance() {
    in_both_precisions(|bench| {
        let mean = if bench.precision == Precision::Single { 1e5 } else { 1e9 };
        for shape in [(3000, 16), (16, 3000), (90, 301)] {
            let cells: Vec<_> =
                bench.values(shape.0 * shape.1).iter().map(|noise| bench.rounded(mean + noise)).collect();
            assert_statistics(bench, &bench.dense(shape, &cells), &cells);
            let full = cells.iter().enumerate().map(|(at, &value)| ((at / shape.1, at % shape.1), value)).collect();
            assert_statistics(bench, &bench.sparse(shape, &full), &cells);
        }
    });
}

#[test]
fn nor_does_an_outlier_at_the_start_of_a_long_line() {
    let bench = &mut Bench::new(Precision::Double);
    for shape in [(20_000, 2), (2, 20_000)] {
        let mut cells = bench.values(shape.0 * shape.1);
        cells[0] = 1e9;
        assert_statistics(bench, &bench.dense(shape, &cells), &cells);
    }
}

#[test]
fn what_is_not_finite_stays_in_its_own_lines() {
    in_both_precisions(|bench| {
        let cells = [f64::INFINITY, 1.0, 2.0, f64::NAN, 3.0, 5.0];
        let entries = (0..6).map(|at| ((at / 2, at % 2), cells[at])).collect();
        for a in [bench.dense((3, 2), &cells), bench.sparse((3, 2), &entries)] {
            let of =
                |kind| bench.cells(&bench.run(|call| statistics::of_lines(call, kind, Direction::Row, &a, 0.0, None)));
            bench.assert_close("means", &of(Statistic::Mean), &[f64::INFINITY, f64::NAN, 4.0], 0.0, 0.0);
            bench.assert_close("variances", &of(Statistic::Variance), &[f64::NAN, f64::NAN, 1.0], 0.0, 0.0);
        }
    });
}
