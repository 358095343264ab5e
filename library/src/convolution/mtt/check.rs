//! Evaluation at a random point modulo a 50-bit prime. A wrong product of `n` coefficients has the
//! right value at fewer than `n` of the points.

use super::*;
use std::hash::BuildHasher;

pub const PRIME: i128 = (1 << 50) - 27;

/// The system seeds it, so no input can be made to suit it.
pub fn random_point() -> i128 {
	std::collections::hash_map::RandomState::new().hash_one(0) as i128 % PRIME
}

/// The point to a power of two.
pub fn raised(point: i128, exponent: usize) -> i128 {
	(0..exponent.ilog2()).fold(point, |x, _| x * x % PRIME)
}

/// The value of a polynomial whose coefficients lie in a few vectors.
pub fn value_of_lanes<V: FloatLanes>(vectors: &[V], point: i128) -> i128 {
	V::flatten(vectors).iter().rfold(0, |sum, &term| (sum * point + term as i64 as i128) % PRIME)
}

/// The value of a polynomial of residues, each taken nearest to zero. Four independent sums hide the
/// latency of a step.
#[inline(always)]
pub fn value_of_residues<V: FloatLanes>(values: &[u32], modulus: f64, point: i128) -> i128 {
	let (stride, mut sums) = (raised(point, 4 * V::LANES) as f64, [V::splat(0.0); 4]);
	for start in (0..values.len()).step_by(4 * V::LANES).rev() {
		for (i, sum) in sums.iter_mut().enumerate() {
			*sum = horner(*sum, stride, balanced(values, start + i * V::LANES, modulus));
		}
	}
	value_of_lanes(&sums, point)
}

/// `sum * point + term` modulo the prime, exactly. With whole numbers, `|sum| < 2^51` and
/// `|term| < 2^50`, the quotient is off by less than one, so the result is again below 2^51, and only
/// the product is ever rounded: by `excess`.
#[inline(always)]
pub fn horner<V: FloatLanes>(sum: V, point: f64, term: V) -> V {
	let (rounded, quotient) = (sum.times(V::splat(point)), round_product(sum, V::splat(point / PRIME as f64)));
	let excess = sum.fused_from(V::splat(point), rounded);
	quotient.fused_from(V::splat(PRIME as f64), rounded).plus(term.minus(excess))
}
