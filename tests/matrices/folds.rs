//! Reductions, softmax and running folds, at shapes that reach each way of sharing out their lines.

use crate::expressions::misaligned;
use crate::support::{Bench, Shape, in_both_precisions, table};
use ferrule::backend::cells::{Fold, Leaf, MOST_STEPS, Per, SOFTMAX_STEPS};
use ferrule::memory::Call;
use ferrule::ops::matrix::expression::Expression;
use ferrule::ops::matrix::{Stored, index_values};
use ferrule::options::{Coded, Function, Precision};

const SMALL: [Shape; 8] = [(1, 1), (7, 3), (1, 9001), (9001, 1), (300, 20), (33, 520), (5, 2048), (2000, 8)];
/// Beyond what counts as small for a reduction on a GPU of 132 multiprocessors.
const LARGE: [Shape; 4] = [(70_001, 8), (2, 300_002), (601, 1000), (270, 2051)];
/// With a result for each cell: two levels of posts, strips of each width, and rows that a softmax cannot hold.
const SEGMENTED: [Shape; 4] = [(2100, 17), (1100, 12), (4200, 3), (2, 20_000)];

fn is_same_or_nan(x: f64, best: f64) -> bool {
    x == best || x.is_nan()
}

fn reduced(fold: Fold, line: &[f64]) -> f64 {
    let has_nan = line.iter().any(|x| x.is_nan());
    let extreme = |pick| if has_nan { f64::NAN } else { line.iter().copied().reduce(pick).unwrap() };
    let count = || line.iter().filter(|&&x| x != 0.0).count();
    let place = |best| line.iter().position(|&x| is_same_or_nan(x, best)).unwrap() as f64;
    match fold {
        Fold::Sum => line.iter().sum(),
        Fold::Mean => line.iter().sum::<f64>() / line.len() as f64,
        Fold::Product => line.iter().product(),
        Fold::Count => count() as f64,
        Fold::Any => f64::from(count() > 0),
        Fold::All => f64::from(count() == line.len()),
        Fold::Norm => line.iter().map(|x| x * x).sum::<f64>().sqrt(),
        Fold::LogSumExp => sum_of_exponentials(line).ln(),
        Fold::Min => extreme(f64::min as fn(f64, f64) -> f64),
        Fold::Max => extreme(f64::max),
        Fold::ArgMin => place(extreme(f64::min)),
        Fold::ArgMax => place(extreme(f64::max)),
    }
}

fn sum_of_exponentials(line: &[f64]) -> f64 {
    match line.split_at(line.len() / 2) {
        ([], [x]) => x.exp(),
        (first, second) => sum_of_exponentials(first) + sum_of_exponentials(second),
    }
}

fn spread(fold: Fold, line: &[f64]) -> Vec<f64> {
    if fold == Fold::LogSumExp {
        let total = sum_of_exponentials(line);
        return line.iter().map(|x| x.exp() / total).collect();
    }
    let mut so_far = None;
    line.iter().map(|&x| *so_far.insert(so_far.map_or(x, |before| reduced(fold, &[before, x])))).collect()
}

fn lines(values: &[f64], (rows, columns): Shape, per: Per) -> Vec<Vec<f64>> {
    match per {
        Per::Column => (0..columns).map(|j| values[j..].iter().step_by(columns).copied().collect()).collect(),
        _ => values.chunks(per.lines(rows, columns).1).map(<[f64]>::to_vec).collect(),
    }
}

/// Quarters, so that sums are exact and ties are many. A product gets factors that keep it exact and within range.
fn values_for(bench: &mut Bench, fold: Fold, (rows, columns): Shape) -> Vec<f64> {
    let reach = if matches!(fold, Fold::Min | Fold::Max | Fold::ArgMin | Fold::ArgMax) { 4000 } else { 8 };
    let mut values: Vec<_> = (0..rows * columns).map(|_| f64::from(bench.random.i32(-reach..=reach)) / 4.0).collect();
    if fold == Fold::Product {
        values.iter_mut().for_each(|x| *x = 1.0_f64.copysign(*x));
    }
    if rows % 2 == 1 && rows.min(columns) > 1 {
        values[columns + 1] = f64::NAN;
        values[rows * columns - 2] = f64::NAN;
    }
    values
}

fn results(bench: &Bench, matrix: &Stored) -> Vec<f64> {
    if matrix.index_bound().is_none() {
        return bench.cells(matrix);
    }
    let mut indices = vec![-1; matrix.stored()];
    bench.run(|call| index_values::to_array(call, matrix, &mut indices));
    indices.into_iter().map(f64::from).collect()
}

fn check(fold: Fold, is_spread: bool, is_also_compiled: bool) {
    check_shapes(
        &[&SMALL[..], if is_spread { &SEGMENTED } else { &LARGE }].concat(),
        fold,
        is_spread,
        is_also_compiled,
    );
}

/// The interpreter is held against the reference, and a compiled kernel against the interpreter's very bits.
fn check_shapes(shapes: &[Shape], fold: Fold, is_spread: bool, is_also_compiled: bool) {
    in_both_precisions(|bench| {
        for &shape in shapes {
            let values = values_for(bench, fold, shape);
            let (a, (offset, _owner)) = (bench.dense(shape, &values), misaligned(bench, shape, &values));
            for per in [Per::Row, Per::Column, Per::Matrix] {
                let run = |call: &mut Call, a: &Stored, into: Option<&Stored>| {
                    let mut expression = Expression::new(bench.precision, shape);
                    let value = expression.leaf(Leaf::EveryCell, Some(a))?;
                    let end = if is_spread { Expression::spread } else { Expression::reduce };
                    end(&expression, call, value, fold, per, into)
                };
                let result = bench.run(|call| run(call, &offset, None));
                let (found, lines_of) = (results(bench, &result), |values| lines(values, shape, per));
                let (ordered, expected): (Vec<_>, Vec<_>) = match (is_spread, result.index_bound()) {
                    (true, _) => (
                        lines_of(&found).concat(),
                        lines_of(&values).iter().flat_map(|line| spread(fold, line)).collect(),
                    ),
                    (_, Some(_)) if per == Per::Matrix => {
                        (vec![found[0] * shape.1 as f64 + found[1]], vec![reduced(fold, &values)])
                    }
                    _ => (found.clone(), lines_of(&values).iter().map(|line| reduced(fold, line)).collect()),
                };
                let expected: Vec<_> = expected.into_iter().map(|value| bench.rounded(value)).collect();
                let (roundings, floor) = if fold == Fold::LogSumExp {
                    (if bench.precision == Precision::Single { 8.0 } else { LONG_SUM_ROUNDINGS }, f64::from(!is_spread))
                } else {
                    (0.0, 0.0)
                };
                bench.assert_close((fold, per, shape), &ordered, &expected, roundings, floor);
                if is_also_compiled {
                    let into = if is_spread { bench.dense(shape, &values) } else { blank_like(bench, &result) };
                    bench.recorded(|call| run(call, if is_spread { &into } else { &a }, Some(&into)).map(drop));
                    bench.assert_close(("compiled", fold, per, shape), &results(bench, &into), &found, 0.0, 0.0);
                }
            }
        }
    });
}

/// The host adds up to 2^15 exponentials in a row, in double. Few of them differ, so their roundings do not cancel.
const LONG_SUM_ROUNDINGS: f64 = 2000.0;

fn blank_like(bench: &Bench, like: &Stored) -> Stored {
    let (rows, columns) = like.shape();
    match like.index_bound() {
        Some(bound) => bench.run(|call| index_values::zeros(call, rows, columns, bound)),
        None => bench.poisoned(like.shape()),
    }
}

#[test]
fn sums() {
    check(Fold::Sum, false, true);
}

#[test]
fn indices_of_minima() {
    check(Fold::ArgMin, false, true);
}

#[test]
fn softmax() {
    check(Fold::LogSumExp, true, true);
}

#[test]
fn running_sums() {
    check(Fold::Sum, true, true);
}

#[test]
fn other_reductions() {
    let folds = (0..).map_while(|code| Fold::from_code(code, "").ok());
    folds.filter(|fold| !matches!(fold, Fold::Sum | Fold::ArgMin)).for_each(|fold| check(fold, false, false));
}

#[test]
fn other_running_folds() {
    [Fold::Product, Fold::Min, Fold::Max].into_iter().for_each(|fold| check(fold, true, false));
}

/// Too many cells for racecheck, which follows each through shared memory.
#[test]
fn huge_lines_of_softmax_and_running_folds() {
    for fold in [Fold::LogSumExp, Fold::Sum, Fold::Product, Fold::Min, Fold::Max] {
        check_shapes(&[&LARGE[..], &[(17_000, 17)]].concat(), fold, true, matches!(fold, Fold::LogSumExp | Fold::Sum));
    }
}

#[test]
fn a_softmax_follows_the_longest_expression() {
    let (bench, shape) = (Bench::new(Precision::Single), (1 << 16, 1));
    for steps in [MOST_STEPS - SOFTMAX_STEPS, MOST_STEPS - 1] {
        let mut expression = Expression::new(bench.precision, shape);
        let first = expression.number(3.0).unwrap();
        let value = (1..steps).fold(first, |last, _| expression.apply(Function::Negate, &[last]).unwrap());
        let shares = bench.run(|call| expression.spread(call, value, Fold::LogSumExp, Per::Column, None));
        assert!(bench.cells(&shares).iter().all(|&share| share == 1.0 / shape.0 as f64), "{steps}");
    }
}

fn spread_of(bench: &Bench, shape: Shape, values: &[f64], fold: Fold, per: Per) -> Vec<f64> {
    let (a, mut expression) = (bench.dense(shape, values), Expression::new(bench.precision, shape));
    let value = expression.leaf(Leaf::EveryCell, Some(&a)).unwrap();
    bench.cells(&bench.run(|call| expression.spread(call, value, fold, per, None)))
}

#[test]
fn a_softmax_passes_over_long_masked_stretches() {
    in_both_precisions(|bench| {
        let (shape, masked) = ((3, 30_000), f64::NEG_INFINITY);
        let is_open = |i, j| i != 1 && (j == 9000 || j == 29_999);
        let values = table(shape, |i, j| if is_open(i, j) { [-2000.0, 0.0, f64::INFINITY][i] } else { masked });
        let expected = table(shape, |i, j| if i == 0 { f64::from(is_open(i, j)) / 2.0 } else { f64::NAN });
        bench.assert_close(shape, &spread_of(bench, shape, &values, Fold::LogSumExp, Per::Row), &expected, 0.0, 0.0);
    });
}

/// On a GPU, these bits also mark a segment's total that is still awaited.
#[test]
fn a_nan_of_all_ones_runs_through_a_long_line() {
    let (bench, shape) = (Bench::new(Precision::Double), (1, 20_000));
    let values = table(shape, |_, j| if j == 5 { f64::from_bits(u64::MAX) } else { 0.0 });
    let expected = table(shape, |_, j| if j < 5 { 0.0 } else { f64::NAN });
    for fold in [Fold::Sum, Fold::Max] {
        bench.assert_close(fold, &spread_of(&bench, shape, &values, fold, Per::Row), &expected, 0.0, 0.0);
    }
}

#[test]
fn running_sums_round_the_same_way_each_time() {
    let (mut bench, shape) = (Bench::new(Precision::Double), (8200, 17));
    let values = bench.values(shape.0 * shape.1);
    for per in [Per::Column, Per::Matrix] {
        let [first, second] = [(); 2].map(|()| spread_of(&bench, shape, &values, Fold::Sum, per));
        assert!(first == second, "{per:?}");
    }
}
