//! The inverse of a series, by Newton's iteration, in 10 transforms of its length.

use super::constraints::expect_inverse;
use super::elementwise::{negate, product_term};
use super::newton::iterate;
use super::terms::{prefix, term};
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
    let scale = expect_inverse(term(f, 0), "the divisor's constant term");
    let next_term = |g: &[ModInt<M>]| match g.len() {
        0 => scale,
        index => -product_term(g, f, index) * scale,
    };
    iterate(len, next_term, |g, next| {
        let size = 2 * g.len();
        let spectrum = Spectrum::new(g, size);
        spectrum.multiply_into(prefix(f, size), g.len(), next);
        cancel(&spectrum, next);
    })
}

/// If g is m terms of `1 / f`, then `f g = 1 + error x^m`, and the next terms are `-error g`. A cyclic
/// product of size 2m gives the error, because what wraps around lands below `x^m`.
fn cancel<const M: u32>(g: &Spectrum<M>, error: &mut [ModInt<M>]) {
    g.multiply_in_place(error);
    negate(error);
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
    pub fn catch_up(&mut self, f: &[ModInt<M>], spectrum: Spectrum<M>) -> &Spectrum<M> {
        if let Some(so_far) = self.spectrum.take() {
            self.terms.resize(f.len(), ModInt::default());
            let next = &mut self.terms[f.len() / 2..];
            spectrum.times(&so_far).inverse_into(next.len(), next);
            drop(spectrum);
            cancel(&so_far, next);
        } else {
            self.terms = inverse(f, f.len());
        }
        self.spectrum
            .insert(Spectrum::new(&self.terms, 2 * f.len()))
    }
}
