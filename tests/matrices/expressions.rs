//! Functions of cells, broadcasting and stores, both interpreted and compiled.

use crate::support::{Bench, Shape, in_both_precisions, table};
use ferrule::backend::cells::{Fold, Folding, Leaf, Per, Step, Sweep};
use ferrule::backend::cuda::cells::{Form, compile};
use ferrule::ops::matrix::Stored;
use ferrule::ops::matrix::expression::Expression;
use ferrule::options::{Coded, Function, Precision};

const SPECIAL: [f64; 14] =
    [0.0, -0.0, 0.25, -0.5, 1.0, -1.0, 2.5, -3.5, 7.0, 60.0, -60.0, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];

fn functions() -> Vec<Function> {
    (0..).map_while(|code| Function::from_code(code, "").ok()).collect()
}

/// A matrix that starts one value into its allocation, and so is aligned to no pack, with that allocation's owner.
pub fn misaligned(bench: &Bench, (rows, columns): Shape, values: &[f64]) -> (Stored, Stored) {
    let owner = bench.dense((1, values.len() + 1), &[&[f64::NAN], values].concat());
    let start = owner.place().0.plus(bench.precision.code().into());
    (bench.run(|call| Stored::over(call, bench.precision, rows, columns, start)), owner)
}

/// The Java tests hold each formula against `java.lang.Math`. Here the GPU's kernels are held against the host's.
#[test]
fn every_function_agrees_with_the_hosts_formula() {
    in_both_precisions(|bench| {
        let shape = (SPECIAL.len(), SPECIAL.len());
        let (x, y) = (bench.dense((shape.0, 1), &SPECIAL), bench.dense((1, shape.1), &SPECIAL));
        for batch in functions().chunks(24) {
            let (targets, spare): (Vec<_>, _) =
                (batch.iter().map(|_| bench.poisoned(shape)).collect(), bench.poisoned(shape));
            let mut expression = Expression::new(bench.precision, shape);
            let leaves =
                [(Leaf::OneColumn, &x), (Leaf::OneRow, &y)].map(|(leaf, a)| expression.leaf(leaf, Some(a)).unwrap());
            let arguments = [leaves[0], leaves[1], expression.number(9.0).unwrap()];
            let steps: Vec<_> = batch.iter().map(|&function| expression.apply(function, &arguments).unwrap()).collect();
            steps.iter().zip(&targets).for_each(|(&step, target)| expression.store(step, target).unwrap());
            for is_recorded in [false, true] {
                let evaluate = |call: &mut ferrule::memory::Call| expression.evaluate(call, 0, Some(&spare)).map(drop);
                if is_recorded {
                    bench.recorded(evaluate)
                } else {
                    bench.run(evaluate)
                };
                for (&function, target) in batch.iter().zip(&targets) {
                    let expected = table(shape, |i, j| {
                        let mut value = 0.0;
                        function.apply([(&mut value, [SPECIAL[i], SPECIAL[j], 9.0])].into_iter());
                        bench.rounded(value)
                    });
                    let floor = if bench.precision == Precision::Single { f32::MIN_POSITIVE.into() } else { 0.0 };
                    bench.assert_close(function, &bench.cells(target), &expected, 4.0, floor);
                    bench.run(|call| ferrule::ops::matrix::cells::fill(call, target, 12_345.0));
                }
            }
        }
    });
}

fn applied(bench: &Bench, function: Function, pairs: &[[f64; 2]], is_recorded: bool) -> Vec<f64> {
    let shape = (pairs.len(), 1);
    let operands = [0, 1].map(|side| bench.dense(shape, &table(shape, |at, _| pairs[at][side])));
    let (mut expression, result) = (Expression::new(bench.precision, shape), bench.poisoned(shape));
    let leaves = operands.each_ref().map(|operand| expression.leaf(Leaf::EveryCell, Some(operand)).unwrap());
    let value = expression.apply(function, &leaves).unwrap();
    let evaluate = |call: &mut ferrule::memory::Call| expression.evaluate(call, value, Some(&result)).map(drop);
    if is_recorded {
        bench.recorded(evaluate)
    } else {
        bench.run(evaluate)
    };
    bench.cells(&result)
}

/// Those of kernels/cell_math.cuh: near 0, near 1, and at every size.
#[test]
fn our_own_functions_of_doubles_are_accurate_everywhere() {
    use Function::{Acos, Asin, Asinh, Atanh, Erfc, Exp, Log1p, Pow, Softplus};
    let mut bench = Bench::new(Precision::Double);
    let pair = |(at, drawn): (usize, &[f64])| {
        let (size, sign) = (drawn[0], drawn[1].signum());
        let x = sign
            * [size, 28.0 * size, 1.0 - (-53.0 * size.abs()).exp2(), (70.0 * size).exp2(), (1070.0 * size).exp2()]
                [at % 5];
        [x, [(30.0 * drawn[2]).round(), 3.0 * drawn[2], 750.0 * drawn[2] / x.abs().ln()][at % 3]]
    };
    let pairs: Vec<_> = bench.values(90_000).chunks(3).enumerate().map(pair).collect();
    for (function, roundings) in [
        (Exp, 1.0),
        (Log1p, 2.0),
        (Pow, 1.0),
        (Asin, 2.0),
        (Acos, 2.0),
        (Asinh, 3.0),
        (Atanh, 3.0),
        (Softplus, 3.0),
        (Erfc, 4.0),
    ] {
        let mut expected = vec![0.0; pairs.len()];
        function.apply(expected.iter_mut().zip(pairs.iter().map(|&[x, y]| [x, y, 0.0])));
        let found = applied(&bench, function, &pairs, false);
        bench.assert_close(function, &found, &expected, roundings, f64::MIN_POSITIVE);
        bench.assert_close(("compiled", function), &applied(&bench, function, &pairs, true), &found, 0.0, 0.0);
    }
    let whole: Vec<_> = (-20..=20).flat_map(|x| (0..9).map(move |y| [x, y].map(f64::from))).collect();
    let exact: Vec<_> = whole.iter().map(|&[x, y]| (x as i64).pow(y as u32) as f64).collect();
    assert_eq!(applied(&bench, Pow, &whole, false), exact);
}

/// The values are NumPy's. Rounded first, the quotients of the first two would be whole.
#[test]
fn floor_division_is_exact_and_signs_its_zeros() {
    const INFINITY: f64 = f64::INFINITY;
    #[rustfmt::skip]
    let cases = [
        [1.0, 0.1, 9.0], [-1.0, -0.1, 9.0], [-1.0, 0.1, -10.0], [7.0, -2.0, -4.0], [-6.0, 2.0, -3.0], [-1.0, -3.0, 0.0],
        [-0.0, 1.0, -0.0], [0.0, -1.0, -0.0], [-1e-30, 1e30, -1.0], [1.0, INFINITY, 0.0], [-1.0, INFINITY, -1.0],
        [-1.0, 0.0, -INFINITY], [INFINITY, 0.0, INFINITY], [INFINITY, 2.0, f64::NAN], [0.0, 0.0, f64::NAN],
    ];
    in_both_precisions(|bench| {
        let found = applied(bench, Function::FloorDiv, &cases.map(|[x, y, _]| [x, y]), false);
        assert_eq!(format!("{found:?}"), format!("{:?}", cases.map(|case| case[2])));
    });
}

#[test]
fn every_leaf_meets_its_cell_and_stores_follow_all_loads() {
    in_both_precisions(|bench| {
        let shapes = [(1, 1), (5000, 1), (3000, 3), (600, 16), (70, 129), (2, 300_000), (3, 270_001)];
        for (shape, is_recorded, is_offset) in
            shapes.into_iter().flat_map(|shape| [(shape, false, false), (shape, true, false), (shape, true, true)])
        {
            let x = bench.values(shape.0 * shape.1);
            let (a, _owner) =
                if is_offset { misaligned(bench, shape, &x) } else { (bench.dense(shape, &x), bench.poisoned((1, 1))) };
            let [(r, row), (c, column), (s, single)] =
                [(1, shape.1), (shape.0, 1), (1, 1)].map(|shape| bench.random_dense(shape));
            let mut expression = Expression::new(bench.precision, shape);
            let leaves = [
                (Leaf::EveryCell, Some(&a)),
                (Leaf::OneRow, Some(&row)),
                (Leaf::OneColumn, Some(&column)),
                (Leaf::OneCell, Some(&single)),
                (Leaf::RowIndex, None),
                (Leaf::ColumnIndex, None),
            ];
            let [cell, of_row, of_column, one, i, j] =
                leaves.map(|(leaf, matrix)| expression.leaf(leaf, matrix).unwrap());
            let mut apply = |function, x, y| expression.apply(function, &[x, y]).unwrap();
            let (scaled, shift, place) = (
                apply(Function::Times, cell, of_row),
                apply(Function::Minus, of_column, one),
                apply(Function::Minus, i, j),
            );
            let value = apply(Function::Plus, scaled, shift);
            expression.store(place, &a).unwrap();
            let result = bench.poisoned(shape);
            let evaluate = |call: &mut ferrule::memory::Call| expression.evaluate(call, value, Some(&result)).map(drop);
            if is_recorded {
                bench.recorded(evaluate)
            } else {
                bench.run(evaluate)
            };
            let round = |value| bench.rounded(value);
            let expected = table(shape, |i, j| round(round(x[i * shape.1 + j] * r[j]) + round(c[i] - s[0])));
            bench.assert_close(shape, &bench.cells(&result), &expected, 0.0, 0.0);
            bench.assert_close(shape, &bench.cells(&a), &table(shape, |i, j| i as f64 - j as f64), 0.0, 0.0);
        }
    });
}

#[test]
fn more_live_values_than_the_interpreter_has_registers() {
    let bench = Bench::new(Precision::Single);
    let mut expression = Expression::new(bench.precision, (1, 5));
    let numbers: Vec<_> = (1..=60).map(|number| expression.number(number.into()).unwrap()).collect();
    let sum = numbers.into_iter().rev().reduce(|x, y| expression.apply(Function::Plus, &[x, y]).unwrap()).unwrap();
    assert_eq!(bench.cells(&bench.run(|call| expression.evaluate(call, sum, None))), [1830.0; 5]);
}

#[test]
#[ignore = "needs NVRTC"]
fn each_kind_of_kernel_compiles_for_old_and_new_gpus() {
    let steps = vec![Step::Leaf(Leaf::EveryCell), Step::Number, Step::Apply(Function::Pow, [0, 1, 0])];
    let foldings = [(Fold::ArgMax, Sweep::Reduce, Per::Row), (Fold::Sum, Sweep::Running, Per::Column)];
    for folding in foldings.map(|(fold, sweep, per)| Some(Folding { fold, sweep, per })).into_iter().chain([None]) {
        let form = Form { steps: steps.clone(), value: 2, folding, is_double: false, is_aligned: true };
        assert!(compile(&form, 75).unwrap().code.starts_with(b"\x7fELF"));
        assert!(String::from_utf8(compile(&form, 990).unwrap().code).unwrap().contains(".entry expression"));
    }
}
