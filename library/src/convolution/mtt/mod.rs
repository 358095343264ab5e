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

/// Transforms `values` for products of up to `size` coefficients.
pub fn spectrum(values: &[u32], size: usize, modulus: u32) -> Box<dyn Spectrum> {
	if values.len() as f64 * digit_squared(modulus) > REPRESENTABLE {
		return ntt::spectrum(values, size, modulus);
	}
	Box::new(Mtt::of(values, size, modulus))
}

fn digit_squared(modulus: u32) -> f64 {
	(base(modulus) / 2.0 + 1.0).powi(2)
}

struct Mtt {
	set: InstructionSet,
	modulus: u32,
	size: usize,
	len: usize,
	roots: Rc<Vec<[f64; 2]>>,
	planes: [Buffer; 2],
	/// A point and the operand's value there, unless all its products are proven.
	witness: Option<(i128, i128)>,
}

impl Mtt {
	fn of(values: &[u32], size: usize, modulus: u32) -> Self {
		let (set, planes) = (InstructionSet::active(), [2 * size; 2].map(Buffer::of));
		let roots = roots::table(size / set.words() / 2 * 3);
		let mut mtt = Self { set, modulus, size, len: values.len(), roots, planes, witness: None };
		dispatch!(set, forward::<Floats>(&mut mtt, values));
		mtt
	}

	fn is_proven(&self, other_len: usize) -> bool {
		(self.len as f64 * other_len as f64).sqrt() * digit_squared(self.modulus) <= PROVEN
	}
}

impl Spectrum for Mtt {
	fn multiply(&self, other: Option<&[u32]>, len: usize) -> Option<Vec<u32>> {
		let mut product = reserved(self.size);
		product.resize(self.size, 0);
		let trusted = dispatch!(self.set, multiply::<Floats>(self, other, &mut product));
		product.truncate(len);
		trusted.then_some(product)
	}
}

/// Writes both digits, with the upper half of the coefficients as imaginary parts.
#[inline(always)]
fn fold<V: FloatLanes>(values: &[u32], digits: &Digits<V>, low: &mut [Complex<V>], high: &mut [Complex<V>]) {
	let half = low.len() * V::LANES;
	for (i, (low, high)) in low.iter_mut().zip(high).enumerate() {
		[low[0], high[0]] = digits.split(values, i * V::LANES);
		[low[1], high[1]] = digits.split(values, i * V::LANES + half);
	}
}

#[inline(always)]
fn forward<V: FloatLanes>(fixed: &mut Mtt, values: &[u32]) {
	let (fft, digits) = (Fft(&fixed.roots, Default::default()), Digits::<V>::of(fixed.modulus));
	if !fixed.is_proven(fixed.size - fixed.len + 1) {
		let point = random_point();
		fixed.witness = Some((point, value_of_residues(values, &digits, point)));
	}
	let [low, high] = &mut fixed.planes;
	fold(values, &digits, low.view_mut(), high.view_mut());
	for plane in [low.view_mut::<Complex<V>>(), high.view_mut()] {
		for start in (0..plane.len()).step_by(CHUNK) {
			fft.descend(plane, start, plane.len());
		}
	}
}

/// Writes the product, and tells whether it can be trusted.
///
/// A leaf's three slots are found before it is multiplied: a bounds check between the stores would
/// make the compiler spill the operands.
#[inline(always)]
fn multiply<V: FloatLanes>(fixed: &Mtt, other: Option<&[u32]>, product: &mut [u32]) -> bool {
	let (fft, digits) = (Fft(&fixed.roots, Default::default()), Digits::<V>::of(fixed.modulus));
	let [mut low, mut middle, mut high] = [2 * fixed.size; 3].map(Buffer::of);
	let [low, middle, high] = [low.view_mut(), middle.view_mut(), high.view_mut()];
	let (b, leaves) = ([fixed.planes[0].view(), fixed.planes[1].view()], low.len());
	if let Some(values) = other {
		fold(values, &digits, low, middle);
	}
	let mut windows = [[[[V::splat(0.0); 2]; 2]; 2]; CHUNK];
	for start in (0..leaves).step_by(CHUNK) {
		for plane in [&mut *low, middle] {
			fft.descend(plane, start, other.map_or(0, |_| leaves));
		}
		fft.rotate(other.map_or(b, |_| [low, middle]), start, &mut windows);
		for (i, window) in (start..leaves).zip(&windows) {
			let slots = [&mut low[i], &mut middle[i], &mut high[i]];
			[*slots[0], *slots[1], *slots[2]] = leaf_product(window, [&b[0][i], &b[1][i]]);
		}
		for plane in [&mut *low, middle, high] {
			fft.ascend(plane, start);
		}
	}
	unfold(fixed, other, [low, middle, high], product)
}

/// Rounds and joins the digits, and checks their value at the witness's point unless they are proven.
#[inline(always)]
fn unfold<V: FloatLanes>(fixed: &Mtt, other: Option<&[u32]>, planes: [&[Complex<V>]; 3], to: &mut [u32]) -> bool {
	let (digits, half) = (Digits::of(fixed.modulus), fixed.size / 2);
	let proven = fixed.is_proven(other.map_or(fixed.len, <[_]>::len));
	let (point, b) = fixed.witness.unwrap_or_default();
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
			digits.join(whole, &mut to[part * half + i * V::LANES..]);
		}
	}
	if proven {
		return true;
	}
	let a = if let Some(values) = other { value_of_residues(values, &digits, point) } else { b };
	let base = base(fixed.modulus) as i128;
	let [lower, upper] = sums.map(|sums| sums.iter().rfold(0, |c, &sum| c * base + value_of_lanes(&[sum], point)));
	(lower + upper % PRIME * raised(point, half) - a * b) % PRIME == 0
}

#[cfg(test)]
mod tests;
