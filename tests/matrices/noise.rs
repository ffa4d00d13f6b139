//! The known values come from Philox4x32-10 written out in Python's big integers. Each back end must give them.

use crate::support::in_both_precisions;
use ferrule::ops::matrix::noise;
use ferrule::options::{Noise, Precision};

pub const SEED: i64 = 0x0123_4567_89ab_cdef;
const LEN: usize = 10_007;
const PLACES: [usize; 3] = [0, 4099, LEN - 1];

fn sum_of_places(values: &[f64], wanted: f64) -> usize {
    (0..values.len()).filter(|&at| values[at] == wanted).sum()
}

#[test]
fn masks_are_the_known_ones_in_any_shape() {
    in_both_precisions(|bench| {
        let twos = (0..LEN).map(|at| ((at / 10, at % 10 * 3), 2.0)).collect();
        let dense = [(1, LEN), (LEN, 1)].map(|shape| bench.dense(shape, &[2.0; LEN]));
        for a in dense.into_iter().chain([bench.sparse((1001, 30), &twos)]) {
            let noisy = |kind| {
                let result = bench.run(|call| noise::add(call, kind, &a, 0.3, SEED, None));
                if a.is_dense() { bench.cells(&result) } else { bench.csr(&result).2 }
            };
            let (all, dropped) = (LEN * (LEN - 1) / 2, 15_324_198);
            for (kind, kept) in [(Noise::Dropout, 2.0), (Noise::RescaledDropout, 2.0 * bench.rounded(1.0 / 0.7))] {
                assert_eq!([0.0, kept].map(|value| sum_of_places(&noisy(kind), value)), [dropped, all - dropped]);
            }
            let (values, pepper, salt) = (noisy(Noise::SaltAndPepper), 7_470_455, 7_091_633);
            assert_eq!([0.0, 1.0, 2.0].map(|value| sum_of_places(&values, value)), [pepper, salt, all - pepper - salt]);
        }
    });
}

#[test]
fn the_extreme_rates_are_exact() {
    in_both_precisions(|bench| {
        let (values, a) = bench.random_dense((1, LEN));
        let dropped = |p| bench.cells(&bench.run(|call| noise::add(call, Noise::RescaledDropout, &a, p, 1, None)));
        assert!(dropped(0.0) == values);
        assert!(dropped(1.0) == [0.0; LEN]);
    });
}

#[test]
fn draws_are_the_known_ones() {
    in_both_precisions(|bench| {
        let [uniform, normal, gaussian] = match bench.precision {
            Precision::Single => [
                [0.7199727296829224, 0.5019131898880005, 0.6578984260559082],
                [2.4531029075210418, 0.48331537153112525, -1.3128781908298603],
                [0.029796607975309548, -0.3313295885782324, -1.322241061890259],
            ],
            Precision::Double => [
                [0.7199727405728023, 0.8555493874846894, 0.15061731476106088],
                [2.3652126149224593, 0.26853572362186523, -0.25100571284944545],
                [-0.35997347811863256, -0.13060432182912854, 0.4821784157279791],
            ],
        };
        let a = bench.poisoned((LEN, 1));
        let found = || PLACES.map(|at| bench.cells(&a)[at]);
        bench.run(|call| noise::uniform(call, &a, 0.0, 1.0, SEED));
        assert_eq!(found(), uniform);
        bench.run(|call| noise::normal(call, &a, 3.0, 0.5, SEED));
        bench.assert_close("normal", &found(), &normal.map(|z| 3.0 + 0.5 * z), 8.0, 1.0);
        let before = found();
        bench.run(|call| noise::add(call, Noise::Gaussian, &a, 0.25, SEED, Some(&a)));
        bench.assert_close("noise", &found(), &[0, 1, 2].map(|at| before[at] + 0.25 * gaussian[at]), 8.0, 1.0);
    });
}

#[test]
fn a_uniform_draw_never_rounds_up_to_its_bound() {
    in_both_precisions(|bench| {
        let (a, high) = (bench.poisoned((LEN, 1)), 1.0 + 2.0 * bench.epsilon());
        bench.run(|call| noise::uniform(call, &a, 1.0, high, SEED));
        assert!(bench.cells(&a).iter().all(|value| (1.0..high).contains(value)));
    });
}
