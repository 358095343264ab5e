//! The exponential of a series, by Newton's iteration, in 17 transforms of its length.
//!
//! `g = exp f` solves `x g' = (x f') g`. If g is right to m terms, then `g (1 + f - log g)` is right
//! to 2m. That logarithm needs m terms of `1 / g`, which are kept from step to step.

use super::calculus::x_derivative;
use super::constraints::{assert_can_integrate, assert_starts_with};
use super::elementwise::{add, multiply, multiply_by_indices, product_term, subtract};
use super::inverse::RunningInverse;
use super::newton::{reach, steps, FIRST_TERMS};
use super::terms::{suffix, zeros};
use crate::{inverses::inverses, modint::ModInt, transform::Spectrum};

/// The first `len` terms of `exp f`.
///
/// Panics unless `f[0]` is 0, and the modulus is a prime of at least `len`, or has only such factors.
/// O(n log n).
///
/// ```
/// use library::{modint::ModInt, series::exp};
///
/// let f = [0, 6].map(ModInt::<101>::from);
/// assert_eq!(exp(&f, 4), [1, 6, 18, 36].map(ModInt::from));
/// ```
#[track_caller]
pub fn exp<const M: u32>(f: &[ModInt<M>], len: usize) -> Vec<ModInt<M>> {
    if len == 0 {
        return Vec::new();
    }
    assert_starts_with(f, 0, "exp");
    assert_can_integrate::<M>(len);
    exp_with(f, &inverses(len - 1))
}

/// As many terms as the table of `reciprocals` has entries.
pub fn exp_with<const M: u32>(f: &[ModInt<M>], reciprocals: &[ModInt<M>]) -> Vec<ModInt<M>> {
    let len = reciprocals.len();
    let (slope, mut g) = (x_derivative(f, len), zeros(len));
    let next_term = |g: &[ModInt<M>]| product_term(g, &slope, g.len()) * reciprocals[g.len()];
    g[0] = ModInt::from(1);
    for i in 1..len.min(FIRST_TERMS) {
        g[i] = next_term(&g[..i]);
    }
    let mut inverse = RunningInverse::default();
    for (known, end) in steps(len) {
        let (low, next) = g[..end].split_at_mut(known);
        let whole = Spectrum::new(low, 2 * known);
        let wrapped = whole.halved();

        // The low half of `slope * g` is `x g'`, so a cyclic product tells the high half.
        let mut excess = zeros(next.len());
        wrapped.multiply_into(&slope[..known], 0, &mut excess);
        next.copy_from_slice(&low[..next.len()]);
        multiply_by_indices(next);
        subtract(&mut excess, next);

        // The high half of `log g` is the integral of `-excess / g`.
        let reciprocal = inverse.catch_up(low, &wrapped);
        reciprocal.multiply_into(&excess, 0, next);
        let mut correction = excess;
        correction.copy_from_slice(next);
        multiply(&mut correction, &reciprocals[known..]);
        add(&mut correction, suffix(f, known));
        whole.multiply_into(&correction, 0, next);
    }
    for i in reach(len)..len {
        g[i] = next_term(&g[..i]);
    }
    g
}
