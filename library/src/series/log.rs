//! The logarithm of a series: the integral of `f' / f`.

use super::calculus::{divide_by_indices, x_derivative};
use super::constraints::{assert_can_integrate, assert_starts_with};
use super::quotient::quotient;
use crate::modint::ModInt;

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
    relative_log(f, len)
}

/// `log(f / f[0])`, to at least one term.
pub fn relative_log<const M: u32>(f: &[ModInt<M>], len: usize) -> Vec<ModInt<M>> {
    let mut terms = quotient(&x_derivative(f, len), f, len);
    divide_by_indices(&mut terms[1..], 1);
    terms
}
