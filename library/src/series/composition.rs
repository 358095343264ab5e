//! The composition of two series, by Kinoshita and Li's method.
//!
//! `f(g(x))` is the coefficient of `y^0` in `f(1 / y) / (1 - y g(x))`. The denominator is halved until
//! it is 1, and the quotient is then built back up. While the denominator has degree k in y, only the
//! rows from `y^(1 - k)` to `y^0` matter.

use super::bivariate::{denominators, truncate_rows, width_for};
use super::constraints::assert_starts_with;
use super::terms::{prefix, reflect, zeros};
use crate::modint::ModInt;

/// The first `len` terms of `f(g(x))`.
///
/// It takes any modulus. Panics unless `g[0]` is 0: for another constant c, first take
/// [`taylor_shift(f, c)`](crate::polynomial::taylor_shift). O(n log^2 n) time and O(n log n) memory.
///
/// ```
/// use library::{modint::ModInt, series::compose};
///
/// let (f, g) = ([5, 0, 1].map(ModInt::<101>::from), [0, 1, 3].map(ModInt::from));
/// assert_eq!(compose(&f, &g, 5), [5, 0, 1, 6, 9].map(ModInt::from));
/// ```
#[track_caller]
pub fn compose<const M: u32>(f: &[ModInt<M>], g: &[ModInt<M>], len: usize) -> Vec<ModInt<M>> {
    if len == 0 {
        return Vec::new();
    }
    assert_starts_with(g, 0, "the inside of a composition");
    let first_width = width_for(len);
    let levels: Vec<_> = denominators(g, first_width).collect();
    let (mut rows, mut spread) = (zeros(2 * first_width), zeros(4 * first_width));
    for (row, &term) in rows.rchunks_exact_mut(2).zip(prefix(f, len)) {
        row[0] = term;
    }
    for (width, denominator) in levels.into_iter().rev() {
        // `rows(x^2) Q(-x)` is the reflection of `rows(x^2) Q(x)`.
        for (pair, &term) in spread.chunks_exact_mut(2).zip(&rows) {
            pair[0] = term;
        }
        denominator.multiply_into(&spread, 2 * first_width, &mut rows);
        reflect(&mut rows);
        truncate_rows(&mut rows, width);
    }
    rows.truncate(len);
    rows
}
