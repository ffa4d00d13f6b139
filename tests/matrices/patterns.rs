use crate::support::{Bench, Entries, Shape, cells_of, in_both_precisions, table};
use ferrule::ops::matrix::{Stored, algebra, create, extract, sparse};
use ferrule::options::Precision;

fn assert_or(bench: &Bench, (left, a): (&Stored, &Entries), (right, b): (&Stored, &Entries)) {
    let [left, right] = [left, right].map(|matrix| bench.run(|call| sparse::to_bool(call, matrix)));
    let expected = a.keys().chain(b.keys()).map(|&place| (place, 1.0)).collect();
    bench.assert_entries(&bench.run(|call| sparse::or(call, &left, &right)), &expected, 0.0);
}

fn assert_or_of(bench: &Bench, shape: Shape, a: &Entries, b: &Entries) {
    assert_or(bench, (&bench.sparse(shape, a), a), (&bench.sparse(shape, b), b));
}

#[test]
fn or_and_sum_of_every_kind_of_pattern() {
    in_both_precisions(|bench| {
        for ((shape, a), (_, b)) in bench.patterns().into_iter().zip(bench.patterns()) {
            let terms = [a, b, Entries::new()].map(|entries| (bench.sparse(shape, &entries), entries));
            for ((left, a), (right, b)) in [(0, 1), (0, 0), (0, 2), (2, 1)].map(|(a, b)| (&terms[a], &terms[b])) {
                let term = |entries: &Entries, place| entries.get(place).copied().unwrap_or(0.0);
                let sums = a.keys().chain(b.keys()).map(|place| (*place, 0.3 * term(a, place) - 2.0 * term(b, place)));
                let sum = bench.run(|call| sparse::scaled_sum(call, 0.3, left, -2.0, right));
                bench.assert_entries(&sum, &sums.collect(), 2.0);
                if bench.precision == Precision::Single {
                    assert_or(bench, (left, a), (right, b));
                }
            }
        }
    });
}

/// A shared column must be one entry wherever a tile or a thread's stretch ends.
#[test]
fn or_with_twins_at_every_offset() {
    let bench = &mut Bench::new(Precision::Single);
    for lead in 0..4 {
        let run = |columns: std::ops::Range<usize>| columns.map(|column| ((1, column), 1.0)).collect();
        assert_or_of(bench, (3, 6000), &run(0..6000), &run(lead..6000));
        assert_or_of(bench, (3, 6000), &run(3000 + lead..6000), &run(0..3001));
    }
    for _ in 0..30 {
        let (shape, longest) = ((bench.random.usize(1..900), bench.random.usize(1..40)), bench.random.usize(1..30));
        let (a, b) = (bench.entries(shape, |row| row * 7 % longest), bench.entries(shape, |row| row * 11 % longest));
        assert_or_of(bench, shape, &a, &b);
    }
    let widest = (2, i32::MAX as usize);
    assert_or_of(bench, widest, &[((0, widest.1 - 1), 1.0)].into(), &[((0, 0), 1.0), ((1, widest.1 - 1), 1.0)].into());
}

#[test]
fn a_sum_does_not_read_what_it_scales_by_zero() {
    in_both_precisions(|bench| {
        let a = bench.sparse((1, 3), &[((0, 0), f64::NAN), ((0, 1), f64::INFINITY)].into());
        let b = bench.sparse((1, 3), &[((0, 1), 2.0), ((0, 2), 3.0)].into());
        for (alpha, a, beta, b) in [(0.0, &a, 2.0, &b), (2.0, &b, 0.0, &a)] {
            let sum = bench.run(|call| sparse::scaled_sum(call, alpha, a, beta, b));
            bench.assert_entries(&sum, &[((0, 0), 0.0), ((0, 1), 4.0), ((0, 2), 6.0)].into(), 0.0);
        }
    });
}

#[test]
fn triples_and_unsorted_rows_become_canonical() {
    in_both_precisions(|bench| {
        // A GPU sorts the first of these by cuSPARSE, and all others by rank.
        let many = [((5000, 60), 20), ((300_000, 2), 1)].map(|(shape, longest)| {
            (shape, bench.entries(shape, |row| if row < 4900 { row % (longest + 1) } else { 0 }))
        });
        for (shape, entries) in bench.patterns().into_iter().chain(many) {
            // Every third entry comes in two parts.
            let parts = |(at, (&(i, j), &value)): (usize, (&Shape, &f64))| match at % 3 {
                0 => vec![(i as i32, j as i32, value / 2.0); 2],
                _ => vec![(i as i32, j as i32, value)],
            };
            let mut triples: Vec<_> = entries.iter().enumerate().flat_map(parts).collect();
            bench.random.shuffle(&mut triples);
            let (down, across, values): (Vec<i32>, Vec<i32>, Vec<f64>) = triples.iter().copied().collect();
            let (precision, len) = (bench.precision, values.len());
            let a =
                bench.run(|call| create::of_triples(call, precision, shape, &down, &across, Some(&values), [len; 3]));
            bench.assert_entries(&a, &entries, 0.0);

            triples.sort_by_key(|triple| triple.0);
            let (down, across, values): (Vec<i32>, Vec<i32>, Vec<f64>) = triples.into_iter().collect();
            let starts: Vec<_> = (0..=shape.0 as i32).map(|row| down.partition_point(|&i| i < row) as i32).collect();
            let lens = [starts.len(), len];
            let a = bench.run(|call| create::of_csr(call, precision, shape, &starts, &across, lens, Some(&values)));
            bench.assert_entries(&a, &entries, 0.0);
        }
        let (down, across) = (vec![0, 1, -1, 2], vec![0, 3, 0, 0]);
        bench.assert_refused("entry 1 is at (1, 3), outside a 2 x 3 matrix", |call| {
            create::of_triples(call, bench.precision, (2, 3), &down, &across, None, [4; 3])
        });
    });
}

#[test]
fn dense_to_sparse_and_back() {
    in_both_precisions(|bench| {
        for (shape, entries) in bench.patterns() {
            let (cells, dense) = (cells_of(shape, &entries), bench.poisoned(shape));
            let a = bench.sparse(shape, &entries);
            bench.run(|call| sparse::to_dense(call, &a, Some(&dense)));
            assert!(bench.cells(&dense) == cells, "{shape:?}");
            bench.assert_entries(&bench.run(|call| sparse::to_sparse(call, &dense)), &entries, 0.0);
        }
    });
}

#[test]
fn scatter_and_gather() {
    in_both_precisions(|bench| {
        for (shape, entries) in bench.patterns() {
            let ((x, dense), a) = (bench.random_dense(shape), bench.sparse(shape, &entries));
            let before = |i, j| x[i * shape.1 + j];
            let gathered = entries.keys().map(|&(i, j)| ((i, j), before(i, j))).collect();
            bench.assert_entries(&bench.run(|call| sparse::gather(call, &a, &dense, None)), &gathered, 0.0);

            bench.run(|call| algebra::add_scaled(call, -0.5, &a, &dense));
            let sums = table(shape, |i, j| before(i, j) - 0.5 * entries.get(&(i, j)).unwrap_or(&0.0));
            bench.assert_close(shape, &bench.cells(&dense), &sums, 1.0, 0.0);

            bench.run(|call| algebra::scatter(call, None, &a, &dense));
            assert!(bench.cells(&dense) == table(shape, |i, j| entries.get(&(i, j)).copied().unwrap_or(before(i, j))));
        }
    });
}

#[test]
fn ranges_of_rows_reuse_one_matrix() {
    in_both_precisions(|bench| {
        for (shape, entries) in bench.patterns() {
            let (a, height) = (bench.sparse(shape, &entries), shape.0.div_ceil(2));
            let mut batch = bench.sparse((height, shape.1), &Entries::new());
            for from in [0, shape.0 - height, shape.0 / 4] {
                batch = bench.run(|call| extract::row_range(call, &a, from, from + height, Some(&batch)));
                let range = entries.range((from, 0)..(from + height, 0));
                bench.assert_entries(&batch, &range.map(|(&(i, j), &value)| ((i - from, j), value)).collect(), 0.0);
            }
        }
    });
}

/// Counting this product would take 10^12 steps.
#[test]
fn huge_square_of_a_star_is_refused_uncounted() {
    let (bench, n) = (Bench::new(Precision::Single), 1_000_000);
    let (spokes, hub) = (0..n as i32, std::iter::repeat_n(0, n));
    let (down, across): (Vec<_>, Vec<_>) = (spokes.clone().chain(hub.clone()).collect(), hub.chain(spokes).collect());
    let star = bench.run(|call| create::of_triples(call, bench.precision, (n, n), &down, &across, None, [2 * n; 3]));
    bench.assert_refused("at least", |call| sparse::product(call, &star, &star));
}
