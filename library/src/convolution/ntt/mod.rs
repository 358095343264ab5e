//! Exact products by number-theoretic transforms: one if the modulus has the roots, else up to three.

pub(super) mod primes;
mod roots;
mod transform;

use super::{blocks::Spectrum, modular::shrink};
use crate::memory::{reserved, Buffer};
use crate::simd::{dispatch, lanes::IntLanes, InstructionSet};
use primes::recombine;
use roots::Roots;
use transform::Transform;

/// How many primes the products of an operand of `len` coefficients take.
pub(super) fn primes_needed(len: usize, size: usize, modulus: u32) -> usize {
    let bound = len as f64 * (modulus as f64).powi(2);
    Roots::find(modulus, size).map_or(primes::enough_for(bound).len(), |_| 1)
}

/// Transforms `values` for products of up to `size` coefficients.
pub(super) fn spectrum(values: &[u32], size: usize, modulus: u32) -> Box<dyn Spectrum> {
    if let Some(roots) = Roots::find(modulus, size) {
        return Box::new(Direct(Transform::of(values, size, roots, 1), modulus));
    }
    let primes = &primes::PRIMES[..primes_needed(values.len(), size, modulus)];
    let transform = |&prime: &u32| {
        let roots = Roots::find(prime, size).expect("the size is at most 2^26");
        Transform::of(values, size, roots, primes::weight(primes, prime))
    };
    Box::new(MultiPrime(primes.iter().map(transform).collect(), modulus))
}

struct Direct(Transform, u32);

impl Spectrum for Direct {
    fn multiply(&self, other: Option<&[u32]>, len: usize) -> Option<Vec<u32>> {
        let (set, lazy, prime) = (InstructionSet::active(), &self.0.product(other), self.1);
        Some(dispatch!(set, reduce::<Ints>(lazy: &Buffer, len: usize, prime: u32) -> Vec<u32>))
    }
}

#[inline(always)]
fn reduce<V: IntLanes>(lazy: &Buffer, len: usize, prime: u32) -> Vec<u32> {
    let mut product = reserved(len + V::LANES);
    for &x in &lazy.view()[..len.div_ceil(V::LANES)] {
        product.extend_from_slice(V::flatten(&[shrink(x, V::splat(prime))]));
    }
    product.truncate(len);
    product
}

struct MultiPrime(Vec<Transform>, u32);

impl Spectrum for MultiPrime {
    fn multiply(&self, other: Option<&[u32]>, len: usize) -> Option<Vec<u32>> {
        let parts: Vec<_> = self.0.iter().map(|fixed| fixed.product(other)).collect();
        let (set, parts, modulus) = (InstructionSet::active(), &parts, self.1);
        Some(
            dispatch!(set, recombine::<Ints>(parts: &[Buffer], len: usize, modulus: u32) -> Vec<u32>),
        )
    }
}
