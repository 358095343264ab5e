//! The inverse of a series, by Newton's iteration, in 10 transforms of its length.

use super::constraints::expect_inverse;
use super::elementwise::{negate, product_term};
use super::newton::{reach, steps, FIRST_TERMS};
use super::terms::{prefix, resized, term, zeros};
use crate::{modint::ModInt, transform::Spectrum};

/// The first `len` terms of `1 / f`.
///
/// Panics if `f[0]` has no inverse, which modulo a prime means that it is 0. O(n log n).
///
/// ```
/// use library::{modint::ModInt, series::inverse};
///
/// let fibonacci = inverse(&[1, -1, -1].map(ModInt::<1_000_000_007>::from), 6);
/// assert_eq!(fibonacci, [1, 1, 2, 3, 5, 8].map(ModInt::from));
/// ```
#[track_caller]
pub fn inverse<const M: u32>(f: &[ModInt<M>], len: usize) -> Vec<ModInt<M>> {
    if len == 0 {
        return Vec::new();
    }
    expect_inverse(term(f, 0), "the divisor's constant term");
    let (one, mut g) = ([ModInt::from(1)], zeros(len));
    divide_directly(&one, f, &mut g[..len.min(FIRST_TERMS)], 0);
    for (known, end) in steps(len) {
        let f = Spectrum::new(prefix(f, end), 2 * known);
        let so_far = Spectrum::new(&g[..known], 2 * known);
        extend_inverse(&f, &so_far, &mut g[known..end]);
    }
    divide_directly(&one, f, &mut g, reach(len));
    g
}

/// Writes up to m `next` terms of `1 / f`, from spectra of size 2m: of `f`, and of the inverse's first
/// m terms, g. If `f g = 1 + e x^m`, they are `-e g`. What wraps around lands below `x^m`.
fn extend_inverse<const M: u32>(f: &Spectrum<M>, g: &Spectrum<M>, next: &mut [ModInt<M>]) {
    f.times(g).inverse_into(g.size() / 2, next);
    negate(next);
    Spectrum::new(next, g.size()).times(g).inverse_into(0, next);
}

/// Completes the quotient of `f` by `g` one term at a time, after the `known` ones.
pub fn divide_directly<const M: u32>(
    f: &[ModInt<M>],
    g: &[ModInt<M>],
    quotient: &mut [ModInt<M>],
    known: usize,
) {
    let scale = g[0].inv();
    for i in known..quotient.len() {
        quotient[i] = (term(f, i) - product_term(&quotient[..i], g, i)) * scale;
    }
}

/// The inverse of a series that is itself being found by Newton's iteration.
#[derive(Default)]
pub struct RunningInverse<const M: u32> {
    terms: Vec<ModInt<M>>,
    /// Of the terms, at twice their number.
    spectrum: Option<Spectrum<M>>,
}

impl<const M: u32> RunningInverse<M> {
    /// The spectrum of size 2m of the first m terms of `1 / f`. It takes m terms of `f`, and their
    /// spectrum of size m. Each call must double m.
    pub fn catch_up(&mut self, f: &[ModInt<M>], spectrum: &Spectrum<M>) -> &Spectrum<M> {
        if let Some(so_far) = self.spectrum.take() {
            self.terms = resized(&self.terms, f.len());
            extend_inverse(spectrum, &so_far, &mut self.terms[f.len() / 2..]);
        } else {
            self.terms = inverse(f, f.len());
        }
        self.spectrum
            .insert(Spectrum::new(&self.terms, 2 * f.len()))
    }
}
