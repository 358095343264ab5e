//! The quotient of two series, by Karp and Markstein's method, in 13 transforms of its length.

use super::constraints::expect_inverse;
use super::elementwise::{add, negate, product_term};
use super::inverse::inverse;
use super::newton::{reach, FIRST_TERMS};
use super::terms::{prefix, suffix, term, zeros};
use crate::{modint::ModInt, transform::Spectrum};

/// The first `len` terms of `f / g`.
///
/// Panics if `g[0]` has no inverse, which modulo a prime means that it is 0. O(n log n).
///
/// ```
/// use library::{modint::ModInt, series::quotient};
///
/// let (f, g) = ([2, -1].map(ModInt::<101>::from), [1, -1, -1].map(ModInt::from));
/// assert_eq!(quotient(&f, &g, 5), [2, 1, 3, 4, 7].map(ModInt::from));
/// ```
#[track_caller]
pub fn quotient<const M: u32>(f: &[ModInt<M>], g: &[ModInt<M>], len: usize) -> Vec<ModInt<M>> {
    if len == 0 {
        return Vec::new();
    }
    let scale = expect_inverse(term(g, 0), "the divisor's constant term");
    let (mut terms, mut known) = (Vec::new(), 0);
    if reach(len) > FIRST_TERMS {
        known = reach(len);
        terms = by_halves(f, g, known);
    }
    terms.resize(len, ModInt::default());
    for i in known..len {
        terms[i] = (term(f, i) - product_term(&terms[..i], g, i)) * scale;
    }
    terms
}

/// Half of the inverse gives the low half of the quotient, and then divides what that leaves over.
fn by_halves<const M: u32>(f: &[ModInt<M>], g: &[ModInt<M>], size: usize) -> Vec<ModInt<M>> {
    let reciprocal = Spectrum::new(&inverse(g, size / 2), size);
    let mut terms = zeros(size);
    let (low, high) = terms.split_at_mut(size / 2);
    reciprocal.multiply_into(prefix(f, size / 2), 0, low);
    Spectrum::new(prefix(g, size), size).multiply_into(low, size / 2, high);
    negate(high);
    add(high, suffix(f, size / 2));
    reciprocal.multiply_in_place(high);
    terms
}
