//! The order of butterflies, for NTT and FFT alike: radix 4, depth first, with no bit reversal.
//!
//! Block `k` of any level holds a polynomial modulo `x^len - root(k)^2`. It splits into blocks `2k`
//! and `2k + 1`, modulo `x^(len/2) - root(k)` and `x^(len/2) + root(k)`. Splitting stops at leaves
//! of one vector, which are multiplied directly.

use super::*;

/// How many vectors go through their last levels together, in the first-level cache.
pub const CHUNK: usize = 64;

/// Arithmetic on vectors `V`. A root takes two of them.
pub trait Butterflies<V>: Copy {
	type Item: Copy;
	/// The index of the block that is the whole polynomial.
	const TOP: usize;

	/// The root of a block, or what undoes it on the way `UP`.
	fn root<const UP: bool>(self, block: usize) -> [V; 2];
	/// `(x + root * y, x - root * y)`, or `(x + y, (x - y) / root)` for the way `UP`.
	fn butterfly<const UP: bool>(self, pair: [Self::Item; 2], root: [V; 2]) -> [Self::Item; 2];
	/// Two levels of butterflies, on one item of each quarter of a block, with its root and its halves'.
	fn quad<const UP: bool>(self, items: [Self::Item; 4], roots: [[V; 2]; 3]) -> [Self::Item; 4];
}

/// Splits the chunk at `start` into leaves. It must be called for each chunk in order, on data
/// that is already in blocks of `top` vectors.
pub fn descend<V: Lanes, B: Butterflies<V>>(ring: B, data: &mut [B::Item], start: usize, top: usize) {
	let mut len = top;
	while len > 1 {
		if start & (len - 1) == 0 {
			level::<V, B, false>(ring, data, start, len);
		}
		len >>= 2 - len.ilog2() % 2;
	}
}

/// Joins the leaves of the chunk at `start`, and then every block that it completes. After the
/// last chunk, the data is the polynomial times the number of leaves.
pub fn ascend<V: Lanes, B: Butterflies<V>>(ring: B, data: &mut [B::Item], start: usize) {
	let (end, mut len) = (data.len().min(start + CHUNK), 1);
	while len < data.len() {
		len = data.len().min(4 * len);
		if end & (len - 1) != 0 {
			break;
		}
		level::<V, B, true>(ring, data, start.min(end - len), len);
	}
}

/// Splits or joins the blocks of `len` vectors that cover the chunk at `start`: in four if `len`
/// is a power of four, else in two.
fn level<V: Lanes, B: Butterflies<V>, const UP: bool>(ring: B, data: &mut [B::Item], start: usize, len: usize) {
	V::apart(
		#[inline(always)]
		move || run_level::<V, B, UP>(ring, data, start, len),
	)
}

#[inline(always)]
fn run_level<V: Copy, B: Butterflies<V>, const UP: bool>(ring: B, data: &mut [B::Item], start: usize, len: usize) {
	let end = data.len().min(start + len.max(CHUNK));
	let mut index = (B::TOP * data.len() + start) >> len.ilog2();
	let mut rest = &mut data[start..end];
	while !rest.is_empty() {
		let (block, later) = rest.split_at_mut(len);
		let (low, high) = block.split_at_mut(len / 2);
		let root = ring.root::<UP>(index);
		if len.ilog2() % 2 == 1 {
			for (x, y) in low.iter_mut().zip(high) {
				[*x, *y] = ring.butterfly::<UP>([*x, *y], root);
			}
		} else {
			let roots = [root, ring.root::<UP>(2 * index), ring.root::<UP>(2 * index + 1)];
			let ((a, b), (c, d)) = (low.split_at_mut(len / 4), high.split_at_mut(len / 4));
			for (((a, b), c), d) in a.iter_mut().zip(b).zip(c).zip(d) {
				[*a, *b, *c, *d] = ring.quad::<UP>([*a, *b, *c, *d], roots);
			}
		}
		(rest, index) = (later, index + 1);
	}
}
