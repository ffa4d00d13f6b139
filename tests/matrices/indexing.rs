use crate::support::{Bench, Shape, in_both_precisions, table};
use ferrule::ops::matrix::indexing::{self, Update};
use ferrule::ops::matrix::{Stored, sorting};
use ferrule::options::{Direction, Fill, Op, Order};

/// Rows of one value, of words of 4, 8 and 16 bytes, and longer than a block's tile.
const SHAPES: [Shape; 6] = [(1, 1), (5000, 1), (301, 7), (70, 6), (130, 64), (3, 4100)];

fn draw(bench: &mut Bench, shape: Shape, bound: usize) -> (Vec<usize>, Stored) {
    let values: Vec<_> = (0..shape.0 * shape.1).map(|_| bench.random.usize(..bound)).collect();
    let indices = bench.indices(shape, bound, &values);
    (values, indices)
}

#[test]
fn blocks_are_read_and_written() {
    in_both_precisions(|bench| {
        for (m, n) in SHAPES {
            for (rows, columns) in [(0..m, 0..n), (m / 3..m, n / 2..n), (m / 2..m / 2 + 1, 0..n - n / 4), (m..m, n..n)]
            {
                let ((cells, a), shape) = (bench.random_dense((m, n)), (rows.len(), columns.len()));
                let block = bench.run(|call| indexing::block(call, &a, rows.clone(), columns.clone(), None));
                assert!(bench.cells(&block) == table(shape, |i, j| cells[(rows.start + i) * n + columns.start + j]));

                let changed = |value: &dyn Fn(usize, usize) -> f64| {
                    table((m, n), |i, j| match rows.contains(&i) && columns.contains(&j) {
                        true => value(i - rows.start, j - columns.start),
                        false => cells[i * n + j],
                    })
                };
                for op in [Op::Plain, Op::Transpose] {
                    let (new, values) = bench.random_dense(op.shape(shape.0, shape.1));
                    bench.run(|call| indexing::set_block(call, &a, (rows.start, columns.start), &values, op));
                    let at = |i, j| if op == Op::Plain { i * shape.1 + j } else { j * shape.0 + i };
                    assert!(bench.cells(&a) == changed(&|i, j| new[at(i, j)]), "{m} x {n}, {op:?}");
                }
                bench.run(|call| indexing::fill_block(call, &a, rows.clone(), columns.clone(), 2.5));
                assert!(bench.cells(&a) == changed(&|_, _| 2.5));
            }
        }
    });
}

#[test]
fn diagonals_and_triangles() {
    in_both_precisions(|bench| {
        for (m, n) in SHAPES {
            let (cells, a) = bench.random_dense((m, n));
            let diagonal = bench.run(|call| indexing::diagonal(call, &a, None));
            assert!(bench.cells(&diagonal) == table((m.min(n), 1), |i, _| cells[i * n + i]));
            let square = bench.run(|call| indexing::to_diagonal(call, &diagonal, None));
            assert!(bench.cells(&square) == table(square.shape(), |i, j| if i == j { cells[i * n + i] } else { 0.0 }));
            for offset in [i32::MIN, -2, 0, 3, i32::MAX] {
                for fill in [Fill::Lower, Fill::Upper] {
                    let copy = bench.dense((m, n), &cells);
                    bench.run(|call| indexing::triangle(call, &copy, fill, offset, Some(&copy)));
                    let beyond =
                        |i, j| (j as i64 - i as i64 - i64::from(offset)) * if fill == Fill::Lower { 1 } else { -1 };
                    assert!(
                        bench.cells(&copy)
                            == table((m, n), |i, j| if beyond(i, j) > 0 { 0.0 } else { cells[i * n + j] })
                    );
                }
            }
        }
    });
}

#[test]
fn rows_and_cells_by_index() {
    in_both_precisions(|bench| {
        for (m, n) in SHAPES {
            let (cells, a) = bench.random_dense((m, n));
            let take =
                |bench: &Bench, which, at| bench.cells(&bench.run(|call| indexing::take(call, &a, which, at, None)));
            let ((rows, down), (columns, across)) = (draw(bench, (45, 1), m), draw(bench, (1, 9), n));
            assert!(take(bench, Direction::Row, &down) == table((45, n), |i, j| cells[rows[i] * n + j]));
            assert!(take(bench, Direction::Column, &across) == table((m, 9), |i, j| cells[i * n + columns[j]]));

            for (per, shape, bound) in
                [(Some(Direction::Row), (m, 3), n), (Some(Direction::Column), (3, n), m), (None, (4, 5), m * n)]
            {
                let (places, indices) = draw(bench, shape, bound);
                let found = bench.run(|call| indexing::take_along(call, &a, per, &indices, None));
                let expected = table(shape, |i, j| match (per, places[i * shape.1 + j]) {
                    (Some(Direction::Row), column) => cells[i * n + column],
                    (Some(Direction::Column), row) => cells[row * n + j],
                    (None, cell) => cells[cell],
                });
                assert!(bench.cells(&found) == expected);
            }
        }
    });
}

/// Targets for which a block sums first and ones for which it does not, and indices in runs.
#[test]
fn rows_that_share_an_index_add_up_or_leave_the_last() {
    in_both_precisions(|bench| {
        for (rows, n, count) in [(1, 1, 1), (3, 1, 9001), (5, 4, 3003), (700, 33, 1001), (9000, 1, 100)] {
            for is_sorted in [false, true] {
                let mut places = draw(bench, (count, 1), rows).0;
                if is_sorted {
                    places.sort_unstable();
                }
                let (indices, terms) =
                    (bench.indices((count, 1), rows, &places), table((count, n), |i, j| ((i + 3 * j) % 11) as f64));
                let (mut sums, mut last, mut counts) = (vec![1.0; rows * n], vec![1.0; rows * n], vec![0.0; rows]);
                for (at, &row) in places.iter().enumerate() {
                    (0..n).for_each(|j| sums[row * n + j] += terms[at * n + j]);
                    last[row * n..][..n].copy_from_slice(&terms[at * n..][..n]);
                    counts[row] += 1.0;
                }
                let values = bench.dense((count, n), &terms);
                for (update, expected) in [(Update::Add, sums), (Update::Set, last)] {
                    let a = bench.dense((rows, n), &vec![1.0; rows * n]);
                    bench.run(|call| indexing::update_rows(call, &a, update, &indices, &values));
                    assert!(bench.cells(&a) == expected, "{count} rows into {rows} x {n}");
                }
                let into = bench.poisoned((rows, 1));
                bench.run(|call| indexing::counts(call, &indices, bench.precision, rows, Some(&into)));
                assert!(bench.cells(&into) == counts);
            }
        }
    });
}

#[test]
fn masks_and_conversions() {
    in_both_precisions(|bench| {
        let (shape, flags) = ((90, 50), table((90, 50), |i, j| if (i * j) % 7 == 3 { (i + j) as f64 } else { 0.0 }));
        let ((cells, a), mask) = (bench.random_dense(shape), bench.dense(shape, &flags));
        let places: Vec<_> = (0..flags.len()).filter(|&at| flags[at] != 0.0).collect();
        let selected = bench.run(|call| indexing::select(call, &a, &mask));
        assert!(bench.cells(&selected) == table((places.len(), 1), |at, _| cells[places[at]]));
        assert!(bench.index_values(&bench.run(|call| indexing::nonzero_indices(call, &mask))) == places);

        let indices = bench.run(|call| indexing::to_indices(call, &mask, 140));
        assert!(bench.cells(&bench.run(|call| indexing::to_values(call, &indices, bench.precision, None))) == flags);
        for bad in [-1.0, 0.5, 3.0, f64::NAN, f64::INFINITY] {
            let values = bench.dense((2, 2), &[0.0, 2.0, bad, -1.0]);
            bench.assert_refused(&format!("(1, 0) is {bad}"), |call| indexing::to_indices(call, &values, 3));
        }
    });
}

/// Lines for part of a block, for a whole one, and for one and several segments or tiles.
#[test]
fn short_sorts_are_stable_and_put_nan_last() {
    check_sorts(&[(1, 1, &[1]), (300, 3, &[1, 3]), (9, 100, &[10, 100]), (1, 2048, &[7, 2048])]);
}

#[test]
fn sorts_by_radix_are_stable_and_put_nan_last() {
    check_sorts(&[(3, 2049, &[513, 2049]), (2, 7000, &[7000])]);
}

#[test]
fn the_first_few_of_long_lines_are_selected() {
    check_sorts(&[(2, 7000, &[512]), (2, 3100, &[1]), (1, 66_000, &[10])]);
}

#[test]
fn huge_line_is_sorted() {
    check_sorts(&[(2, 3100, &[3100]), (1, 70_000, &[70_000])]);
}

/// Each case has its lines, their length, and how many of each to keep.
fn check_sorts(cases: &[(usize, usize, &[usize])]) {
    const SPECIAL: [f64; 6] = [f64::NAN, -f64::NAN, 0.0, -0.0, f64::INFINITY, f64::NEG_INFINITY];
    in_both_precisions(|bench| {
        for &(lines, length, counts) in cases {
            // The second line rises, so that a stream of it always beats what has been kept.
            let mut cells = bench.values(lines * length);
            for (at, cell) in cells.iter_mut().enumerate() {
                match bench.random.usize(..60) {
                    _ if at / length == 1 => *cell = (at / 3) as f64,
                    kind @ ..6 if at % length < 200 => *cell = SPECIAL[kind],
                    ..20 => *cell = (*cell * 4.0).round(),
                    _ => {}
                }
            }
            let by_rows = bench.dense((lines, length), &cells);
            let by_columns = bench.dense((length, lines), &table((length, lines), |j, i| cells[i * length + j]));
            for (per, a, order) in
                [(Direction::Row, &by_rows, Order::Descending), (Direction::Column, &by_columns, Order::Ascending)]
            {
                let ranked: Vec<Vec<_>> = cells.chunks(length).map(|line| ranked(line, order)).collect();
                for &kept in counts {
                    let sort =
                        |places| bench.run(|call| sorting::sort(call, a, Some(per), order, Some(kept), places, None));
                    let (values, places) = (bench.cells(&sort(false)), bench.index_values(&sort(true)));
                    for (line, rank) in (0..lines).flat_map(|line| (0..kept).map(move |rank| (line, rank))) {
                        let at = if per == Direction::Row { line * kept + rank } else { rank * lines + line };
                        let expected = cells[line * length + ranked[line][rank]];
                        assert_eq!(places[at], ranked[line][rank], "{lines} x {length}, {kept} {order:?}, rank {rank}");
                        assert!(values[at].to_bits() == expected.to_bits() || values[at].is_nan() && expected.is_nan());
                    }
                }
            }
        }
    });
}

fn ranked(line: &[f64], order: Order) -> Vec<usize> {
    let mut places: Vec<_> = (0..line.len()).collect();
    places.sort_by(|&a, &b| {
        let ascending = line[a].partial_cmp(&line[b]).unwrap_or(line[a].is_nan().cmp(&line[b].is_nan()));
        if order == Order::Ascending { ascending } else { ascending.reverse() }
    });
    places
}
