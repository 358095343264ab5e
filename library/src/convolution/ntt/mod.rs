//! Exact products by number-theoretic transforms: one if the modulus has the roots, else up to three.

pub mod primes;
mod roots;
mod transform;

use super::*;
use {primes::*, roots::Roots, transform::*};

/// The primes that the products of an operand of `len` coefficients take.
pub fn primes_for(len: usize, size: usize, modulus: u32) -> Vec<u32> {
	Roots::find(modulus, size).map_or_else(|| enough_for(len as f64 * (modulus as f64).powi(2)), |_| vec![modulus])
}

/// Transforms `values` for products of up to `size` coefficients: a power of two from 64 to 2^26.
pub fn spectrum(values: &[u32], size: usize, modulus: u32) -> Spectrum {
	let (set, primes, mut fixed) = (InstructionSet::active(), primes_for(values.len(), size, modulus), vec![]);
	for &prime in &primes {
		let roots = Roots::find(prime, size).unwrap();
		fixed.push((dispatch!(set, forward::<Ints>(&roots, values, size)), roots, weight(&primes, prime)));
	}
	Box::new(move |other, len| {
		let part =
			|(leaves, roots, weight): &(_, Rc<_>, _)| dispatch!(set, multiply::<Ints>(roots, leaves, other, *weight));
		let parts: Vec<_> = fixed.iter().map(part).collect();
		Some(dispatch!(set, recombine::<Ints>(&parts, &primes, len, modulus)))
	})
}
