//! The quotient of two series, by Karp and Markstein's method, in 13 transforms of its length.

use super::constraints::expect_inverse;
use super::elementwise::{negate, subtract};
use super::inverse::{divide_directly, inverse};
use super::newton::steps;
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
    expect_inverse(term(g, 0), "the divisor's constant term");
    let mut quotient = zeros(len);
    let (half, end) = steps(len).last().unwrap_or((0, 0));
    if half > 0 {
        // Half of the inverse gives the low half, and then divides what that leaves over.
        let mut excess = inverse(g, half);
        let reciprocal = Spectrum::new(&excess, 2 * half);
        let (low, high) = quotient[..end].split_at_mut(half);
        reciprocal.multiply_into(prefix(f, half), 0, low);

        excess.truncate(high.len());
        Spectrum::new(prefix(g, end), 2 * half).multiply_into(low, half, &mut excess);
        subtract(&mut excess, suffix(f, half));
        reciprocal.multiply_into(&excess, 0, high);
        negate(high);
    }
    divide_directly(f, g, &mut quotient, end);
    quotient
}
