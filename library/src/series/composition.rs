//! The composition of two series, by Kinoshita and Li's method.
//!
//! `f(g(x))` is the coefficient of `y^0` in `f(1 / y) / (1 - y g(x))`. The denominator is halved until
//! it is 1, and the quotient is then built back up. While the denominator has degree k in y, only the
//! rows from `y^(1 - k)` to `y^0` matter.

use super::bivariate::{truncate_rows, width_for, Denominator};
use super::constraints::assert_starts_with;
use super::terms::{prefix, zeros};
use crate::{memory::reserved, modint::ModInt, transform::Spectrum};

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
    let levels = levels(Denominator::new(g, first_width));
    let mut rows = zeros(2 * first_width);
    for (row, &term) in rows.rchunks_exact_mut(2).zip(prefix(f, len)) {
        row[0] = term;
    }
    let [mut even, mut odd] = [zeros(first_width), zeros(first_width)];
    for (width, packed) in levels.into_iter().rev() {
        // For `Q(x) = E(x^2) + x O(x^2)`, the terms of `rows(x^2) Q(-x)` come from `rows E` and `-rows O`.
        let spectrum = Spectrum::new(&rows, rows.len());
        for (start, product) in [(0, &mut even), (width / 2, &mut odd)] {
            let part = &mut rows[..packed.len() - start];
            part.copy_from_slice(&packed[start..]);
            truncate_rows(part, width / 2);
            spectrum.multiply_into(part, first_width, product);
        }
        for ((pair, &even), &odd) in rows.chunks_exact_mut(2).zip(&even).zip(&odd) {
            pair.copy_from_slice(&[even, -odd]);
        }
        truncate_rows(&mut rows, width);
    }
    rows.truncate(len);
    rows
}

/// The width and the [`packed`] rows of each step. Their spectra would take four times the memory.
fn levels<const M: u32>(mut denominator: Denominator<M>) -> Vec<(usize, Vec<ModInt<M>>)> {
    let mut levels = Vec::new();
    loop {
        levels.push((denominator.width, packed(&denominator)));
        if denominator.width == 2 {
            return levels;
        }
        denominator.halve(&denominator.spectrum());
    }
}

/// Each row's even terms and then its odd ones, with no zeros between the rows.
fn packed<const M: u32>(denominator: &Denominator<M>) -> Vec<ModInt<M>> {
    let (half, rows) = (denominator.width / 2, denominator.rows());
    let term = |index: usize| rows[2 * (index & !half) + usize::from(index & half != 0)];
    let mut packed = reserved(rows.len() / 2);
    packed.extend((0..rows.len() / 2).map(term));
    packed
}
