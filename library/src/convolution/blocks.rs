//! Products of any two lengths. The shorter operand is transformed once, and the longer is cut
//! into blocks that fit the cheapest transform size.

use super::*;

/// An operand, transformed for products up to some size.
pub trait Spectrum {
	/// The `len` coefficients of its product with `other`, or of its square; `None` if rounding
	/// spoilt them.
	fn multiply(&self, other: Option<&[u32]>, len: usize) -> Option<Vec<u32>>;
}

/// Makes a spectrum from values, a size and a modulus.
pub type Method = fn(&[u32], usize, u32) -> Box<dyn Spectrum>;

/// The longest operand that is transformed whole. The primes have roots for twice as much.
pub const MAX_OPERAND: usize = 1 << 25;
/// Up to this length of the shorter operand, transforms do not pay.
pub const MAX_NAIVE: usize = 24;

pub fn product(a: &[u32], b: &[u32], modulus: u32, method: Method) -> Vec<u32> {
	let (long, short) = if a.len() < b.len() { (b, a) } else { (a, b) };
	if short.is_empty() {
		return Vec::new();
	}
	if short.len() <= MAX_NAIVE {
		return naive::product(long, short, modulus);
	}
	if short.len() > MAX_OPERAND {
		let times_long = |block: &[u32]| product(long, block, modulus, method);
		return overlap_add(short, MAX_OPERAND, long.len(), modulus, &times_long);
	}
	let size = best_size(short.len(), long.len());
	times_spectrum(long, short, &*method(short, size, modulus), size, modulus)
}

/// The size at which one transform of `fixed` values, and two for each block of `other`, cost least.
pub fn best_size(fixed: usize, other: usize) -> usize {
	let cost = |&size: &usize| {
		let blocks = other.saturating_sub(MAX_NAIVE).div_ceil(size - fixed + 1);
		(1 + 2 * blocks.max(1) as u64) * (size as u64 * size.ilog2() as u64 + 2000)
	};
	let smallest = (fixed + MAX_NAIVE).next_power_of_two().max(64);
	let sizes = (0..8).map(|doublings| (smallest << doublings).min(2 * MAX_OPERAND));
	sizes.min_by_key(cost).unwrap_or(smallest)
}

/// The product of `other` and `fixed`, whose spectrum is at hand. Neither may be empty.
pub fn times_spectrum(other: &[u32], fixed: &[u32], spectrum: &dyn Spectrum, size: usize, modulus: u32) -> Vec<u32> {
	let times_fixed = |block: &[u32]| {
		let operand = (!std::ptr::eq(block, fixed)).then_some(block);
		let len = block.len() + fixed.len() - 1;
		let attempt = (block.len() > MAX_NAIVE).then(|| spectrum.multiply(operand, len));
		let exactly = || product(block, fixed, modulus, ntt::spectrum);
		attempt.flatten().unwrap_or_else(exactly)
	};
	overlap_add(other, size - fixed.len() + 1, fixed.len(), modulus, &times_fixed)
}

/// Adds up the products of each block of `values` with an operand of `fixed` coefficients.
fn overlap_add(
	values: &[u32],
	block: usize,
	fixed: usize,
	modulus: u32,
	multiply: &dyn Fn(&[u32]) -> Vec<u32>,
) -> Vec<u32> {
	if values.len() <= block {
		return multiply(values);
	}
	let mut sum: Vec<u32> = reserved(values.len() + fixed - 1);
	for (i, values) in values.chunks(block).enumerate() {
		let part = multiply(values);
		let (overlap, fresh) = part.split_at(sum.len() - i * block);
		for (x, y) in sum[i * block..].iter_mut().zip(overlap) {
			*x = (*x + y).min((*x + y).wrapping_sub(modulus));
		}
		sum.extend_from_slice(fresh);
	}
	sum
}
