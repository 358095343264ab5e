//! Division with remainder. With the coefficients reversed, the quotient is that of two series.

use crate::series::constraints::expect_inverse;
use crate::series::elementwise::{add, subtract};
use crate::series::quotient;
use crate::series::terms::{resized, reversed, size_for, suffix, trimmed, zeros};
use crate::{modint::ModInt, transform::Spectrum};

/// The quotient and the remainder of `f` by `g`. Neither ends with a zero.
///
/// `f` and `g` may end with zeros. Panics if `g` is zero, or if its highest nonzero coefficient has no
/// inverse, which cannot happen modulo a prime. O(n log n) for n coefficients of `f`.
///
/// ```
/// use library::{modint::ModInt, polynomial::divide};
///
/// let (f, g) = ([1, 0, 1].map(ModInt::<101>::from), [1, 1].map(ModInt::from));
/// let (quotient, remainder) = divide(&f, &g);
/// assert_eq!(quotient, [-1, 1].map(ModInt::from));
/// assert_eq!(remainder, [ModInt::from(2)]);
/// ```
#[track_caller]
pub fn divide<const M: u32>(f: &[ModInt<M>], g: &[ModInt<M>]) -> (Vec<ModInt<M>>, Vec<ModInt<M>>) {
    let (f, g) = (trimmed(f), trimmed(g));
    assert!(!g.is_empty(), "the divisor is the zero polynomial");
    let degree = g.len() - 1;
    expect_inverse(g[degree], "the divisor's highest coefficient");
    if f.len() <= degree {
        return (Vec::new(), f.to_vec());
    }
    let len = f.len() - degree;
    let top_of_g = &g[g.len().saturating_sub(len)..];
    let mut whole = quotient(&reversed(&f[degree..]), &reversed(top_of_g), len);
    whole.reverse();

    // The remainder has at most `size` terms, so it is the same modulo `x^size - 1`.
    let (size, mut multiple) = (size_for(degree), zeros(degree));
    Spectrum::new(&wrapped(g, size), size).multiply_into(&wrapped(&whole, size), 0, &mut multiple);
    let mut remainder = wrapped(f, size);
    subtract(&mut remainder, &multiple);
    remainder.truncate(trimmed(&remainder[..degree]).len());
    (whole, remainder)
}

/// `f` modulo `x^size - 1`.
fn wrapped<const M: u32>(f: &[ModInt<M>], size: usize) -> Vec<ModInt<M>> {
    let mut sum = resized(f, size.min(f.len()));
    for block in suffix(f, size).chunks(size) {
        add(&mut sum, block);
    }
    sum
}
