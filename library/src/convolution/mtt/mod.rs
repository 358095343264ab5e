//! MTT: products under any modulus, by floating-point FFTs of each residue's two digits.

mod check;
mod digits;
mod fft;
mod roots;

use super::*;
use {check::*, digits::*, fft::*};

/// While `sqrt(n * m) * digit^2` is at most this, no rounding error reaches one half: the error is at
/// most 2^-44 of the product of the operands' norms, and the middle digit sums two products.
const PROVEN: f64 = (1u64 << 42) as f64;
/// While `n * digit^2` is at most this, digits of a product stay within 2^50, as `join` needs.
const REPRESENTABLE: f64 = (1u64 << 49) as f64;

/// Transforms `values` for products of up to `size` coefficients: a power of two from 64.
pub fn spectrum(values: &[u32], size: usize, modulus: u32) -> Spectrum {
	let set = InstructionSet::active();
	let Some((planes, fixed)) = dispatch!(set, forward::<Floats>(values, size, modulus as f64)) else {
		return ntt::spectrum(values, size, modulus);
	};
	let product = move |planes, other: Option<&[u32]>, len| {
		let (mut product, trusted) = dispatch!(set, multiply::<Floats>(&fixed, planes, other));
		product.truncate(len);
		trusted.then_some(product)
	};
	(planes, Rc::new(product))
}

struct Fixed {
	modulus: f64,
	base: f64,
	roots: Rc<Roots>,
	/// Products with an operand up to this long are proven, and squares if the flag is set.
	proven: (usize, bool),
	/// A point and the operand's value there, unless all its products are proven.
	witness: (i128, i128),
}

/// Writes both digits, with the upper half of the coefficients as imaginary parts. It also does the
/// first level of butterflies, which saves a pass.
#[inline(always)]
fn fold<V: FloatLanes>(values: &[u32], base: f64, modulus: f64, ring: Ring, mut planes: [&mut [[V; 2]]; 2]) {
	let (half, root) = (planes[0].len() / 2, ring.root::<false>(2));
	for i in 0..half {
		let mut digits = [[[V::splat(0.0); 2]; 2]; 2];
		for quarter in 0..4 {
			let (start, side, part) = ((quarter * half + i) * V::LANES, quarter % 2, quarter / 2);
			if start < values.len() {
				[digits[0][side][part], digits[1][side][part]] = divide(balanced(values, start, modulus), base);
			}
		}
		for (plane, pair) in planes.iter_mut().zip(digits) {
			[plane[i], plane[half + i]] = ring.butterfly::<false>(pair, root);
		}
	}
}

/// `None` if the digits of a product might not be representable.
#[inline(always)]
fn forward<V: FloatLanes>(values: &[u32], size: usize, modulus: f64) -> Option<(Planes, Fixed)> {
	let (base, len) = (modulus.sqrt().ceil(), values.len());
	let digit_squared = (base / 2.0 + 1.0).powi(2);
	if len as f64 * digit_squared > REPRESENTABLE {
		return None;
	}
	let (longest, mut witness) = (((PROVEN / digit_squared).powi(2) / len as f64) as usize, (0, 0));
	if longest <= size - len {
		witness.0 = random_point();
		witness.1 = value_of_residues::<V>(values, modulus, witness.0);
	}
	let (roots, [mut low, mut high]) = (roots::table(size / V::LANES / 4 * 3), [2 * size; 2].map(Buffer::of));
	fold::<V>(values, base, modulus, Ring(&roots), [low.view_mut(), high.view_mut()]);
	for plane in [low.view_mut(), high.view_mut()] {
		for start in (0..plane.len()).step_by(CHUNK) {
			descend::<V, _>(Ring(&roots), plane, start, plane.len() / 2);
		}
	}
	Some((vec![low.into(), high.into()], Fixed { modulus, base, roots, proven: (longest, len <= longest), witness }))
}

/// The product, and whether it can be trusted. Its high digit replaces the operand's, or a copy.
///
/// A leaf's three slots are found before it is multiplied: a bounds check between the stores would
/// make the compiler spill the operands.
#[inline(always)]
fn multiply<V: FloatLanes>(fixed: &Fixed, mut planes: Planes, other: Option<&[u32]>) -> (Vec<u32>, bool) {
	let mut high = planes.remove(1);
	let (b, high) = (planes[0].view(), Rc::make_mut(&mut high).view_mut());
	let ([mut low, mut middle], leaves) = ([4 * V::LANES * b.len(); 2].map(Buffer::of), b.len());
	let (low, middle) = (low.view_mut(), middle.view_mut());
	if let Some(values) = other {
		fold::<V>(values, fixed.base, fixed.modulus, Ring(&fixed.roots), [low, middle]);
	}
	let mut windows = [[[[V::splat(0.0); 2]; 2]; 2]; CHUNK];
	for start in (0..leaves).step_by(CHUNK) {
		for plane in [&mut *low, middle] {
			descend::<V, _>(Ring(&fixed.roots), plane, start, other.map_or(0, |_| leaves / 2));
		}
		rotate(&fixed.roots, other.map_or([b, high], |_| [low, middle]), start, &mut windows);
		for (i, window) in (start..leaves).zip(&windows) {
			let slots = [&mut low[i], &mut middle[i], &mut high[i]];
			[*slots[0], *slots[1], *slots[2]] = leaf_product(window, [&b[i], slots[2]]);
		}
		for plane in [&mut *low, middle, high] {
			ascend::<V, _>(Ring(&fixed.roots), plane, start);
		}
	}
	let mut product = reserved(2 * V::LANES * leaves);
	product.resize(2 * V::LANES * leaves, 0);
	let trusted = unfold(fixed, other, [low, middle, high], &mut product);
	(product, trusted)
}

/// Rounds and joins the digits, and checks their value at the witness's point unless they are proven.
#[inline(always)]
fn unfold<V: FloatLanes>(fixed: &Fixed, other: Option<&[u32]>, planes: [&[Complex<V>]; 3], to: &mut [u32]) -> bool {
	let Fixed { base, modulus, witness: (point, b), proven: (longest, square), .. } = *fixed;
	let (half, proven) = (to.len() / 2, other.map_or(square, |values| values.len() <= longest));
	let (scale, stride) = (V::splat(V::LANES as f64 / half as f64), raised(point, V::LANES) as f64);
	let mut sums = [[V::splat(0.0); 3]; 2];
	for i in (0..half / V::LANES).rev() {
		for (part, sums) in sums.iter_mut().enumerate() {
			let mut whole = *sums;
			for digit in 0..3 {
				whole[digit] = round_product(planes[digit][i][part], scale);
				if !proven {
					sums[digit] = horner(sums[digit], stride, whole[digit]);
				}
			}
			join(whole, base, modulus, &mut to[part * half + i * V::LANES..]);
		}
	}
	if proven {
		return true;
	}
	let a = if let Some(values) = other { value_of_residues::<V>(values, modulus, point) } else { b };
	let base = base as i128;
	let [lower, upper] = sums.map(|sums| sums.iter().rfold(0, |c, &sum| c * base + value_of_lanes(&[sum], point)));
	(lower + upper % PRIME * raised(point, half) - a * b) % PRIME == 0
}

#[cfg(test)]
mod tests;
