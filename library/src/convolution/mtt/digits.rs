//! Residues as two digits near zero, in a base just above the square root of the modulus.

use super::*;

/// The whole number nearest to `x * y`, which must be below 2^51 in size.
#[inline(always)]
pub fn round_product<V: FloatLanes>(x: V, y: V) -> V {
	let shift = V::splat((3u64 << 51) as f64);
	x.times_plus(y, shift).minus(shift)
}

/// The remainder and the nearest quotient.
#[inline(always)]
pub fn divide<V: FloatLanes>(x: V, divisor: f64) -> [V; 2] {
	let quotient = round_product(x, V::splat(1.0 / divisor));
	[quotient.times_from(V::splat(divisor), x), quotient]
}

/// The residues from `start` on, each taken nearest to zero. Zeros follow the slice. Divided by the
/// base, they give digits of at most `base / 2 + 1` in size.
#[inline(always)]
pub fn balanced<V: FloatLanes>(values: &[u32], start: usize, modulus: f64) -> V {
	let rest = values.get(start..).unwrap_or(&[0; 8]);
	let whole = match rest.get(..8) {
		Some(eight) => V::from_ints(eight.try_into().unwrap()),
		None => V::from_ints(&std::array::from_fn(|i| *rest.get(i).unwrap_or(&0))),
	};
	divide(whole, modulus)[0]
}

/// Stores the residues of three digits, which must be below 2^50 in size. Rounding
/// `(whole - (modulus - 1) / 2) / modulus` takes the floor, with no tie to break, and adding 2^52 leaves
/// the residue in the low bits.
#[inline(always)]
pub fn join<V: FloatLanes>([low, middle, high]: [V; 3], base: f64, modulus: f64, to: &mut [u32]) {
	let lower = divide(middle, modulus)[0].times_plus(V::splat(base), low);
	let whole = divide(high, modulus)[0].times_plus(V::splat(base * base - modulus), lower);
	let floor = divide(whole.minus(V::splat(modulus / 2.0 - 0.5)), modulus)[1];
	let residues = [floor.times_from(V::splat(modulus), whole).plus(V::splat((1u64 << 52) as f64))];
	to[..V::LANES].iter_mut().zip(V::flatten(&residues)).for_each(|(to, x)| *to = x.to_bits() as u32);
}
