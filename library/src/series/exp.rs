//! The exponential of a series, by Newton's iteration, in 17 transforms of its length.
//!
//! `g = exp f` solves `x g' = (x f') g`. If g is right to m terms, then `g (1 + f - log g)` is right
//! to 2m. That logarithm needs m terms of `1 / g`, which are kept from step to step.

use super::calculus::{divide_by_indices, x_derivative};
use super::constraints::{assert_can_integrate, assert_starts_with};
use super::elementwise::{add, product_term, subtract_by_indices};
use super::inverse::RunningInverse;
use super::newton::iterate;
use super::terms::suffix;
use crate::{modint::ModInt, transform::Spectrum};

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
    let slope = x_derivative(f, len);
    let next_term = |g: &[ModInt<M>]| match g.len() {
        0 => ModInt::from(1),
        index => product_term(g, &slope, index) / index,
    };
    let mut inverse = RunningInverse::default();
    iterate(len, next_term, |g, next| {
        let known = g.len();
        let whole = Spectrum::new(g, 2 * known);
        let wrapped = whole.halved();

        // The low half of `slope * g` is `x g'`, so a cyclic product tells the high half.
        wrapped.multiply_into(&slope[..known], 0, next);
        subtract_by_indices(next, g);

        // That over g, integrated, is the high half of `-log g`. Past `len`, an index may have no inverse.
        let next = &mut next[..known.min(len - known)];
        inverse.catch_up(g, wrapped).multiply_in_place(next);
        divide_by_indices(next, known);
        add(next, suffix(f, known));
        whole.multiply_in_place(next);
    })
}
