//! Complex butterflies and leaves, with real and imaginary parts in separate vectors.

use super::*;

pub type Complex<V> = [V; 2];

pub type Roots = Vec<[f64; 2]>;

#[inline(always)]
fn turn<V: FloatLanes>([re, im]: Complex<V>, [cos, sin]: Complex<V>) -> Complex<V> {
	[im.times_from(sin, re.times(cos)), re.times_plus(sin, im.times(cos))]
}

#[derive(Clone, Copy)]
pub struct Ring<'a>(pub &'a [[f64; 2]]);

impl<V: FloatLanes> Butterflies<V> for Ring<'_> {
	type Item = Complex<V>;
	/// Modulo x^n - i, a real polynomial of 2n coefficients folds into n complex ones.
	const TOP: usize = 2;

	#[inline(always)]
	fn root<const UP: bool>(self, block: usize) -> Complex<V> {
		let [cos, sin] = self.0[block];
		[V::splat(cos), V::splat(if UP { -sin } else { sin })]
	}

	#[inline(always)]
	fn butterfly<const UP: bool>(self, [x, y]: [Complex<V>; 2], root: Complex<V>) -> [Complex<V>; 2] {
		let [sum, difference] = cross(x, if UP { y } else { turn(y, root) });
		[sum, if UP { turn(difference, root) } else { difference }]
	}

	/// Three independent products, where two levels of butterflies would wait for two in a row.
	/// The block's root is the square of its left half's, and the right half's is `i` times that.
	#[inline(always)]
	fn quad<const UP: bool>(self, [w, x, y, z]: [Self::Item; 4], [second, first, _]: [[V; 2]; 3]) -> [Self::Item; 4] {
		let third = turn(first, second);
		let [w, x, y, z] = if UP { [w, x, y, z] } else { [w, turn(y, second), turn(x, first), turn(z, third)] };
		let ([a, b], [c, d]) = (cross(w, x), cross(y, z));
		let ([w, x], y, z) = (cross(a, c), [b[0].minus(d[1]), b[1].plus(d[0])], [b[0].plus(d[1]), b[1].minus(d[0])]);
		if UP {
			[w, turn(z, first), turn(x, second), turn(y, third)]
		} else {
			[w, x, y, z]
		}
	}
}

/// The sum and the difference.
#[inline(always)]
fn cross<V: FloatLanes>(x: Complex<V>, y: Complex<V>) -> [Complex<V>; 2] {
	[[x[0].plus(y[0]), x[1].plus(y[1])], [x[0].minus(y[0]), x[1].minus(y[1])]]
}

/// For each digit and each of its two parts, `(w * leaf, leaf)`. Modulo x^LANES - w, every rotation
/// of the leaf is a slice of that.
pub type Windows<V> = [[[V; 2]; 2]; 2];

/// The windows of the chunk of leaves at `start`.
#[inline(always)]
pub fn rotate<V: FloatLanes>(roots: &Roots, digits: [&[[V; 2]]; 2], start: usize, windows: &mut [Windows<V>]) {
	let leaves = digits[0].len();
	for (i, window) in (start..leaves).zip(windows) {
		let [cos, sin] = roots[leaves + i / 2].map(|part| part * [1.0, -1.0][i % 2]);
		for digit in 0..2 {
			let leaf = digits[digit][i];
			let turned = turn(leaf, [V::splat(cos), V::splat(sin)]);
			window[digit] = [[turned[0], leaf[0]], [turned[1], leaf[1]]];
		}
	}
}

/// The three digits of the product of two leaves.
#[inline(always)]
pub fn leaf_product<V: FloatLanes>(a: &Windows<V>, b: [&Complex<V>; 2]) -> [Complex<V>; 3] {
	let mut sums = [[V::splat(0.0); 2]; 4];
	for i in 0..V::LANES {
		for (pair, sum) in sums.iter_mut().enumerate() {
			let (window, factor) = (&a[pair % 2], V::flatten(b[pair / 2]));
			let re = V::load(&V::flatten(&window[0])[V::LANES - i..]);
			let im = V::load(&V::flatten(&window[1])[V::LANES - i..]);
			let (x, y) = (V::splat(factor[i]), V::splat(factor[V::LANES + i]));
			sum[0] = im.times_from(y, re.times_plus(x, sum[0]));
			sum[1] = im.times_plus(x, re.times_plus(y, sum[1]));
		}
	}
	let [low, left, right, high] = sums;
	[low, [left[0].plus(right[0]), left[1].plus(right[1])], high]
}
