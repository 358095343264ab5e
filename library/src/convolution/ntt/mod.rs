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
	let (set, primes) = (InstructionSet::active(), primes_for(values.len(), size, modulus));
	let roots: Vec<_> = primes.iter().map(|&prime| Roots::find(prime, size).unwrap()).collect();
	let planes = roots.iter().map(|roots| Rc::new(dispatch!(set, forward::<Ints>(roots, values, size)))).collect();
	let product = move |planes: Planes, other: Option<&[u32]>, len| {
		let mut parts = vec![];
		for (leaves, roots) in planes.into_iter().zip(&roots) {
			parts.push(dispatch!(set, multiply::<Ints>(roots, &leaves, other, weight(&primes, roots.prime))));
		}
		Some(dispatch!(set, recombine::<Ints>(&parts, &primes, len, modulus)))
	};
	(planes, Rc::new(product))
}
