//! Products of any two lengths. The shorter operand is transformed once, and the longer is cut
//! into blocks that fit the cheapest transform size.

use super::*;

/// An operand's transforms. A product that holds the last reference may reuse their memory.
pub type Planes = Vec<Rc<Buffer>>;

/// An operand, transformed for products up to some size. The function gives that many coefficients of
/// its product with another, or of its square; `None` if rounding spoilt them.
pub type Spectrum = (Planes, Rc<dyn Fn(Planes, Option<&[u32]>, usize) -> Option<Vec<u32>>>);

/// Makes a spectrum from values, a size and a modulus.
pub type Method = fn(&[u32], usize, u32) -> Spectrum;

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
		return overlap_add(short, MAX_OPERAND, modulus, &mut |block| product(long, block, modulus, method));
	}
	let size = best_size(short.len(), long.len());
	times_spectrum(long, short, method(short, size, modulus), size, modulus)
}

/// The size at which one transform of `fixed` values, and two for each block of `other`, cost least.
pub fn best_size(fixed: usize, other: usize) -> usize {
	let cost = |&size: &usize| {
		let blocks = other.saturating_sub(MAX_NAIVE).div_ceil(size - fixed + 1);
		(1 + 2 * blocks.max(1) as u64) * (size as u64 * size.ilog2() as u64 + 2000)
	};
	let smallest = (fixed + MAX_NAIVE).next_power_of_two().max(64);
	let sizes = (0..8).map(|doublings| smallest.saturating_mul(1 << doublings).min(2 * MAX_OPERAND));
	sizes.min_by_key(cost).unwrap_or(smallest)
}

/// The product of `other` and `fixed`, whose spectrum is at hand. Neither may be empty.
pub fn times_spectrum(
	other: &[u32],
	fixed: &[u32],
	(mut planes, multiply): Spectrum,
	size: usize,
	modulus: u32,
) -> Vec<u32> {
	overlap_add(other, size - fixed.len() + 1, modulus, &mut |block| {
		let operand = (!std::ptr::eq(block, fixed)).then_some(block);
		let is_last = block.as_ptr_range().end == other.as_ptr_range().end;
		let planes = if is_last { std::mem::take(&mut planes) } else { planes.clone() };
		let attempt = (block.len() > MAX_NAIVE).then(|| multiply(planes, operand, block.len() + fixed.len() - 1));
		attempt.flatten().unwrap_or_else(|| product(block, fixed, modulus, ntt::spectrum))
	})
}

/// Adds up the products of each block of `values` with another operand.
fn overlap_add(values: &[u32], block: usize, modulus: u32, multiply: &mut dyn FnMut(&[u32]) -> Vec<u32>) -> Vec<u32> {
	let mut parts = values.chunks(block).map(multiply);
	let mut sum = parts.next().unwrap_or_default();
	for (part, start) in parts.zip((block..).step_by(block)) {
		let (overlap, fresh) = part.split_at(sum.len() - start);
		for (x, y) in sum[start..].iter_mut().zip(overlap) {
			*x = (*x + y).min((*x + y).wrapping_sub(modulus));
		}
		sum.extend(fresh);
	}
	sum
}
