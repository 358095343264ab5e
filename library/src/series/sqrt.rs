//! The square root of a series, by Newton's iteration, in 11 transforms of its length.
//!
//! If g is right to m terms, then `g + (f - g^2) / 2g` is right to 2m.

use super::constraints::assert_prime;
use super::elementwise::{product_term, scale, subtract};
use super::inverse::RunningInverse;
use super::newton::iterate;
use super::terms::{order, prefix, shifted, suffix, term, zeros};
use crate::number_theory::sqrt_mod;
use crate::{modint::ModInt, transform::Spectrum};

/// `len` terms whose square starts with the first `len` terms of `f`, or `None` if there are none.
///
/// Of the roots g and -g, it gives the one whose first nonzero term has the smaller value. So the root
/// of a series that starts with 1 starts with 1. Panics unless the modulus is prime. O(n log n).
///
/// ```
/// use library::{modint::ModInt, series::sqrt};
///
/// let f = [1, -4].map(ModInt::<101>::from);
/// assert_eq!(sqrt(&f, 5).unwrap(), [1, -2, -2, -4, -10].map(ModInt::from));
/// assert_eq!(sqrt(&[0, 1].map(ModInt::<101>::from), 5), None);
/// ```
#[track_caller]
pub fn sqrt<const M: u32>(f: &[ModInt<M>], len: usize) -> Option<Vec<ModInt<M>>> {
    assert_prime::<M>("sqrt");
    let modulus = ModInt::<M>::modulus();
    if modulus == 2 {
        return sqrt_modulo_two(f, len);
    }
    let Some(order) = order(prefix(f, len)) else {
        return Some(zeros(len));
    };
    if order % 2 == 1 {
        return None;
    }
    let first = ModInt::from(sqrt_mod(f[order].value() as u64, modulus as u64)?);
    let terms = sqrt_from(&f[order..], first, len - order / 2);
    Some(shifted(terms, order / 2))
}

/// The root that starts with `first`, which is not 0.
fn sqrt_from<const M: u32>(f: &[ModInt<M>], first: ModInt<M>, len: usize) -> Vec<ModInt<M>> {
    let divisor = (first + first).inv();
    let next_term = |g: &[ModInt<M>]| match g.len() {
        0 => first,
        index => (term(f, index) - product_term(g, g, index)) * divisor,
    };
    let mut inverse = RunningInverse::default();
    iterate(len, next_term, |g, next| {
        // The low half of `g^2` is that of f, so a cyclic square tells the high half of `g^2 - f`.
        let wrapped = Spectrum::new(g, g.len());
        wrapped.times(&wrapped).inverse_into(0, next);
        subtract(next, f);
        subtract(next, suffix(f, g.len()));
        scale(next, -first * divisor);
        inverse.catch_up(g, wrapped).multiply_in_place(next);
    })
}

/// Modulo 2, `g(x)^2` is `g(x^2)`.
fn sqrt_modulo_two<const M: u32>(f: &[ModInt<M>], len: usize) -> Option<Vec<ModInt<M>>> {
    let is_even = (1..len).step_by(2).all(|i| term(f, i).value() == 0);
    is_even.then(|| (0..len).map(|i| term(f, 2 * i)).collect())
}
