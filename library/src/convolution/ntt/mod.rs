//! Exact products by number-theoretic transforms: one if the modulus has the roots, else up to three.

pub(super) mod primes;
mod roots;
mod transform;

use super::blocks::Spectrum;
use crate::memory::reserved;
use crate::simd::{dispatch, InstructionSet};
use primes::recombine;
use roots::Roots;
use transform::Transform;

/// Transforms `values` for products of up to `size` coefficients.
pub(super) fn spectrum(values: &[u32], size: usize, modulus: u32) -> Box<dyn Spectrum> {
    if let Some(roots) = Roots::find(modulus, size) {
        return Box::new(Direct(Transform::of(values, size, roots, 1), modulus));
    }
    let primes = primes::enough_for(values.len() as f64 * (modulus as f64).powi(2));
    let transform = |&prime: &u32| {
        let roots = Roots::find(prime, size).expect("the size is at most 2^26");
        Transform::of(values, size, roots, primes::weight(primes, prime))
    };
    Box::new(MultiPrime(primes.iter().map(transform).collect(), modulus))
}

struct Direct(Transform, u32);

impl Spectrum for Direct {
    fn multiply(&self, other: Option<&[u32]>, len: usize) -> Option<Vec<u32>> {
        let (lazy, mut product) = (self.0.product(other), reserved(len));
        let reduce = |&x: &u32| x.min(x.wrapping_sub(self.1));
        product.extend(lazy.view()[..len].iter().map(reduce));
        Some(product)
    }
}

struct MultiPrime(Vec<Transform>, u32);

impl Spectrum for MultiPrime {
    fn multiply(&self, other: Option<&[u32]>, len: usize) -> Option<Vec<u32>> {
        let parts: Vec<_> = self.0.iter().map(|fixed| fixed.product(other)).collect();
        let (set, parts, modulus) = (InstructionSet::active(), &parts, self.1);
        Some(
            dispatch!(set, recombine::<Ints>(parts: &[crate::memory::Buffer], len: usize, modulus: u32) -> Vec<u32>),
        )
    }
}
