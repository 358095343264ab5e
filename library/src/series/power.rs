//! Powers of a series: `f^k` is `exp(k log f)`, once f is scaled and shifted to start with 1.

use super::constraints::can_integrate;
use super::elementwise::scale;
use super::exp::exp;
use super::log::relative_log;
use super::product::multiply;
use super::terms::{order, prefix, resized, shifted, zeros};
use crate::modint::ModInt;

/// Below this exponent, repeated squaring takes fewer transforms than a log and an exp.
const SMALL_EXPONENT: u64 = 16;

/// The first `len` terms of `f` to the power `exponent`, with 0^0 = 1.
///
/// It takes any series and any modulus, and never panics. O(n log n + log exponent) modulo a prime
/// of at least `len`, and otherwise O(n log n log exponent).
///
/// ```
/// use library::{modint::ModInt, series::power};
///
/// let f = [0, 2, 1].map(ModInt::<101>::from);
/// assert_eq!(power(&f, 3, 6), [0, 0, 0, 8, 12, 6].map(ModInt::from));
/// ```
pub fn power<const M: u32>(f: &[ModInt<M>], exponent: u64, len: usize) -> Vec<ModInt<M>> {
    if exponent == 0 {
        return resized(&[ModInt::from(1)], len);
    }
    let order = order(prefix(f, len)).unwrap_or(len);
    let shift = exponent.saturating_mul(order as u64);
    if shift >= len as u64 {
        return zeros(len);
    }
    let (f, rest) = (&f[order..], len - shift as usize);
    let has_log = f[0].checked_inv().is_some() && can_integrate::<M>(rest);
    let terms = if has_log && exponent >= SMALL_EXPONENT {
        power_by_log(f, ModInt::from(exponent), f[0].pow(exponent), rest)
    } else {
        power_by_squaring(f, exponent, rest)
    };
    shifted(terms, shift as usize)
}

/// `first * (f / f[0])^exponent`, where the exponent may stand for a fraction.
pub fn power_by_log<const M: u32>(
    f: &[ModInt<M>],
    exponent: ModInt<M>,
    first: ModInt<M>,
    len: usize,
) -> Vec<ModInt<M>> {
    let mut log = relative_log(f, len);
    scale(&mut log, exponent);
    let mut terms = exp(&log, len);
    scale(&mut terms, first);
    terms
}

fn power_by_squaring<const M: u32>(f: &[ModInt<M>], exponent: u64, len: usize) -> Vec<ModInt<M>> {
    let mut terms = resized(f, len);
    for bit in (0..exponent.ilog2()).rev() {
        terms = multiply(&terms, &terms, len);
        if exponent >> bit & 1 == 1 {
            terms = multiply(&terms, f, len);
        }
    }
    terms
}
