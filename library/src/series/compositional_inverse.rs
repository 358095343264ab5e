//! The inverse of a series under composition, by Lagrange's formula.
//!
//! If `f(g(x)) = x`, then `m [x^m] f^i = i [x^(m - i)] (x / g)^m`. So one coefficient of every power of f
//! gives `(x / g)^m`, and a root of that gives g.

use super::bivariate::{truncate_rows, width_for, Denominator};
use super::calculus::divide_by_indices;
use super::constraints::{assert_can_integrate, assert_starts_with, expect_inverse};
use super::power::power_by_log;
use super::terms::{shifted, term, zeros};
use crate::{modint::ModInt, transform::Spectrum};

/// The first `len` terms of the series g with `f(g(x)) = g(f(x)) = x`.
///
/// Panics unless `f[0]` is 0, `f[1]` has an inverse, and the modulus is a prime of at least `len`, or has
/// only such factors. O(n log^2 n).
///
/// ```
/// use library::{modint::ModInt, series::compositional_inverse};
///
/// let catalan = compositional_inverse(&[0, 1, -1].map(ModInt::<101>::from), 6);
/// assert_eq!(catalan, [0, 1, 1, 2, 5, 14].map(ModInt::from));
/// ```
#[track_caller]
pub fn compositional_inverse<const M: u32>(f: &[ModInt<M>], len: usize) -> Vec<ModInt<M>> {
    if len > 0 {
        assert_starts_with(f, 0, "a compositional inverse");
    }
    if len < 2 {
        return zeros(len);
    }
    let slope = expect_inverse(term(f, 1), "the coefficient of x");
    assert_can_integrate::<M>(len);
    let (degree, mut power) = (len - 1, last_terms_of_powers(f, len));
    divide_by_indices(&mut power[1..], 1);
    power.reverse();
    let exponent = -ModInt::<M>::from(degree).inv();
    shifted(power_by_log(&power, exponent, slope, degree), 1)
}

/// `[x^(len - 1)] f^i` for each `i` in `0..len`: that coefficient of `1 / (1 - y f(x))`.
fn last_terms_of_powers<const M: u32>(f: &[ModInt<M>], len: usize) -> Vec<ModInt<M>> {
    let first_width = width_for(len);
    let mut rows = zeros(2 * first_width);
    // This shift makes the wanted term the last of its row, so it is odd at every step.
    rows[first_width - len] = ModInt::from(1);
    let mut denominator = Denominator::new(f, first_width);
    while denominator.width > 1 {
        let spectrum = denominator.spectrum();
        let odd = Spectrum::new(&rows, spectrum.size()).times_reflected(&spectrum, 1);
        odd.inverse_into(0, &mut rows);
        denominator.halve(&spectrum);
        truncate_rows(&mut rows, denominator.width);
    }
    (0..len).map(|i| rows[2 * i]).collect()
}
