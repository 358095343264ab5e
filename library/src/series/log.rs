//! The logarithm of a series: the integral of `f' / f`.

use super::calculus::x_derivative;
use super::constraints::{assert_can_integrate, assert_starts_with};
use super::elementwise::multiply;
use super::quotient::quotient;
use crate::{inverses::inverses, modint::ModInt};

/// The first `len` terms of `log f`.
///
/// Panics unless `f[0]` is 1, and the modulus is a prime of at least `len`, or has only such factors.
/// O(n log n).
///
/// ```
/// use library::{modint::ModInt, series::log};
///
/// let f = [1, 6].map(ModInt::<101>::from);
/// assert_eq!(log(&f, 4), [0, 6, -18, 72].map(ModInt::from));
/// ```
#[track_caller]
pub fn log<const M: u32>(f: &[ModInt<M>], len: usize) -> Vec<ModInt<M>> {
    if len == 0 {
        return Vec::new();
    }
    assert_starts_with(f, 1, "log");
    assert_can_integrate::<M>(len);
    let mut terms = quotient(&x_derivative(f, len), f, len);
    multiply(&mut terms, &inverses(len - 1));
    terms
}
