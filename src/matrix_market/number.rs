//! Numbers as C and Fortran programs print them.

use super::{Parsed, quoted};
use std::fmt;

const NAN_PAYLOAD: u64 = (1 << 52) - 1;
const USUAL_NAN_PAYLOAD: u64 = 1 << 51;

/// A size or an index.
pub(super) fn parse_count(word: &[u8], what: &str) -> Parsed<u64> {
    let digits = word.strip_prefix(b"+").unwrap_or(word);
    if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
        return Err(format!("the {what} must be written in digits alone, not as {}", quoted(word)));
    }
    let value = digits.iter().try_fold(0u64, |sum, digit| sum.checked_mul(10)?.checked_add(u64::from(digit - b'0')));
    value.ok_or_else(|| format!("the {what} {} is beyond the limit", quoted(word)))
}

pub(super) fn parse_real(word: &[u8]) -> Parsed<f64> {
    let text = str::from_utf8(word).unwrap_or_default();
    match text.parse().ok().or_else(|| parse_fortran(text)).or_else(|| parse_nan_with_payload(text)) {
        Some(value) if value.is_infinite() && word.iter().any(u8::is_ascii_digit) => {
            Err(format!("the value {} is too large for double precision", quoted(word)))
        }
        Some(value) => Ok(value),
        None if word.contains(&b',') => {
            Err(format!("the value {} has a comma: use a decimal point, and no grouping", quoted(word)))
        }
        None => Err(format!("the value {} is not a number", quoted(word))),
    }
}

pub(super) fn parse_integer(word: &[u8]) -> Parsed<f64> {
    let value = parse_real(word)?;
    if value.fract() == 0.0 {
        Ok(value)
    } else {
        Err(format!("the value {} is not whole, but the banner says integer", quoted(word)))
    }
}

/// Fortran marks an exponent with `D`, and with nothing when it has three digits: `1.5D+07`, `1.5-107`.
fn parse_fortran(text: &str) -> Option<f64> {
    let (mantissa, exponent) = text.split_once(['d', 'D']).or_else(|| {
        let (mantissa, exponent) = text.split_at_checked(text.len().checked_sub("+123".len())?)?;
        (mantissa.contains('.') && exponent.starts_with(['+', '-'])).then_some((mantissa, exponent))
    })?;
    format!("{mantissa}e{exponent}").parse().ok()
}

/// C's `nan(0x...)`.
fn parse_nan_with_payload(text: &str) -> Option<f64> {
    let (sign, unsigned) = text.strip_prefix('-').map_or((1.0, text), |rest| (-1.0, rest));
    let unsigned = unsigned.to_ascii_lowercase();
    let payload = u64::from_str_radix(unsigned.strip_prefix("nan(0x")?.strip_suffix(')')?, 16).ok()?;
    (1..=NAN_PAYLOAD).contains(&payload).then(|| f64::from_bits(f64::INFINITY.to_bits() | payload).copysign(sign))
}

/// Shows the fewest digits that read back as the same bits.
pub(super) struct Exact(pub f64);

impl fmt::Display for Exact {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if !self.0.is_nan() {
            // Unlike Display, Debug uses an exponent for very large and very small values.
            return fmt::Debug::fmt(&self.0, out);
        }
        let sign = if self.0.is_sign_negative() { "-" } else { "" };
        match self.0.to_bits() & NAN_PAYLOAD {
            USUAL_NAN_PAYLOAD => write!(out, "{sign}nan"),
            payload => write!(out, "{sign}nan({payload:#x})"),
        }
    }
}
