//! Random values, and noise on the stored values of a matrix.

use super::Stored;
use super::cells::{require_not_negative, rewrite};
use crate::backend::matrices::{Generator, Mask, Random};
use crate::backend::{Span, dispatch};
use crate::error::{Result, refuse};
use crate::memory::Call;
use crate::options::Noise;
use crate::real::{Real, with_real};

/// These numbers are part of what a seed gives, so they never change.
#[derive(Clone, Copy)]
enum Purpose {
    Uniform = 0,
    Normal = 1,
    Dropout = 2,
    Gaussian = 3,
    SaltAndPepper = 4,
}

fn generator(seed: i64, purpose: Purpose) -> Generator {
    Generator { seed: seed as u64, purpose: purpose as u32 }
}

pub fn uniform(call: &mut Call, matrix: &Stored, low: f64, high: f64, seed: i64) -> Result<()> {
    with_real!(matrix.precision(call)?, T => {
        let (first, end) = (T::of(low), T::of(high));
        if low > high || !(end - first).is_finite() {
            refuse!("low is {low} and high is {high}, but they must be in order and a finite distance apart");
        }
        let (target, draw) = (matrix.write(call)?, generator(seed, Purpose::Uniform));
        let largest = end.next_down().max(first);
        if target.is_empty() { Ok(()) } else { dispatch!(call.uniform(draw, first, end - first, largest, target)) }
    })
}

pub fn normal(call: &mut Call, matrix: &Stored, mean: f64, deviation: f64, seed: i64) -> Result<()> {
    require_not_negative("deviation", deviation)?;
    with_real!(matrix.precision(call)?, T => {
        let (target, draw) = (matrix.write(call)?, generator(seed, Purpose::Normal));
        let (mean, deviation) = (T::of(mean), T::of(deviation));
        if target.is_empty() { Ok(()) } else { dispatch!(call.normal(draw, mean, deviation, Span::EMPTY, target)) }
    })
}

/// `amount` is the deviation of Gaussian noise, and the probability of the other kinds.
pub fn add(call: &mut Call, noise: Noise, a: &Stored, amount: f64, seed: i64, into: Option<&Stored>) -> Result<Stored> {
    if noise == Noise::Gaussian {
        require_not_negative("deviation", amount)?;
        let draw = generator(seed, Purpose::Gaussian);
        return rewrite!(call, a, into, |T, source, target| {
            dispatch!(call.normal(draw, 0.0, T::of(amount), source, target))
        });
    }
    if !(0.0..=1.0).contains(&amount) {
        refuse!("p is {amount}, but a probability is from 0 to 1");
    }
    let hits = (amount * (1_u64 << 32) as f64).round() as u64;
    let (purpose, ones, factor) = match noise {
        Noise::SaltAndPepper => (Purpose::SaltAndPepper, (hits / 2) as u32, 1.0),
        Noise::RescaledDropout => (Purpose::Dropout, 0, 1.0 / (1.0 - amount)),
        _ => (Purpose::Dropout, 0, 1.0),
    };
    rewrite!(call, a, into, |T, source, target| {
        dispatch!(call.mask(generator(seed, purpose), Mask { hits, ones, factor: T::of(factor) }, source, target))
    })
}
