//! Residues as two digits near zero, in a base just above the square root of the modulus.

use super::*;

pub fn base(modulus: u32) -> f64 {
	(modulus as f64).sqrt().ceil()
}

/// The whole number nearest to `x * y`, which must be below 2^51 in size.
#[inline(always)]
pub fn round_product<V: FloatLanes>(x: V, y: V) -> V {
	let shift = V::splat((3u64 << 51) as f64);
	x.times_plus(y, shift).minus(shift)
}

/// The nearest quotient and its remainder, for a divisor given with its reciprocal.
#[inline(always)]
fn divide<V: FloatLanes>(x: V, [divisor, reciprocal]: [V; 2]) -> [V; 2] {
	let quotient = round_product(x, reciprocal);
	[quotient.times_from(divisor, x), quotient]
}

pub struct Digits<V> {
	modulus: [V; 2],
	base: [V; 2],
}

impl<V: FloatLanes> Digits<V> {
	#[inline(always)]
	pub fn of(modulus: u32) -> Self {
		let (base, modulus) = (base(modulus), modulus as f64);
		Self { modulus: [V::splat(modulus), V::splat(1.0 / modulus)], base: [V::splat(base), V::splat(1.0 / base)] }
	}

	/// The residues from `start` on, each taken nearest to zero. Zeros follow the slice.
	#[inline(always)]
	pub fn balanced(&self, values: &[u32], start: usize) -> V {
		let (mut rest, mut padded) = (values.get(start..).unwrap_or(&[0; 8]), [0; 8]);
		if rest.len() < V::LANES {
			padded[..rest.len()].copy_from_slice(rest);
			rest = &padded;
		}
		divide(V::load_ints(rest), self.modulus)[0]
	}

	/// The low and high digits of the residues from `start` on: at most `base / 2 + 1` in size.
	#[inline(always)]
	pub fn split(&self, values: &[u32], start: usize) -> [V; 2] {
		divide(self.balanced(values, start), self.base)
	}

	/// Stores the residues of three digits, which must be below 2^50 in size. Rounding
	/// `(whole - (modulus - 1) / 2) / modulus` takes the floor, with no tie to break.
	#[inline(always)]
	pub fn join(&self, [low, middle, high]: [V; 3], to: &mut [u32]) {
		let [modulus, reciprocal] = self.modulus;
		let upper = divide(high, self.modulus)[0].times_plus(self.base[0], middle);
		let whole = divide(upper, self.modulus)[0].times_plus(self.base[0], low);
		let centred = whole.minus(modulus.minus(V::splat(1.0)).times(V::splat(0.5)));
		let floor = round_product(centred, reciprocal);
		floor.times_from(modulus, whole).store_ints(to);
	}
}
