//! Exact products by number-theoretic transforms: one if the modulus has the roots, else up to three.

pub mod primes;
mod roots;
mod transform;

use super::*;
use {primes::recombine, roots::Roots, transform::Transform};

/// How many primes the products of an operand of `len` coefficients take.
pub fn primes_needed(len: usize, size: usize, modulus: u32) -> usize {
	Roots::find(modulus, size).map_or(primes::enough_for(len as f64 * (modulus as f64).powi(2)), |_| 1)
}

/// Transforms `values` for products of up to `size` coefficients, which is at most 2^26.
pub fn spectrum(values: &[u32], size: usize, modulus: u32) -> Box<dyn Spectrum> {
	let primes = match Roots::find(modulus, size) {
		Some(_) => vec![modulus],
		None => primes::PRIMES[..primes_needed(values.len(), size, modulus)].to_vec(),
	};
	let transform = |&prime: &u32| Transform::of(values, size, prime, primes::weight(&primes, prime));
	Box::new(Ntt { transforms: primes.iter().map(transform).collect(), primes, modulus })
}

struct Ntt {
	transforms: Vec<Transform>,
	primes: Vec<u32>,
	modulus: u32,
}

impl Spectrum for Ntt {
	fn multiply(&self, other: Option<&[u32]>, len: usize) -> Option<Vec<u32>> {
		let parts: Vec<_> = self.transforms.iter().map(|fixed| fixed.product(other)).collect();
		Some(dispatch!(InstructionSet::active(), recombine::<Ints>(&parts, &self.primes, len, self.modulus)))
	}
}
