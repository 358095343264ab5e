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
	/// The item at `start` of one half of the top block, straight from an operand. A half has `len` lanes.
	fn item(self, values: Padded, half: usize, start: usize, len: usize) -> Self::Item;
	/// Multiplies up to a chunk of leaves, from block `first` on, by those of `factors`.
	fn multiply(self, leaves: &mut [Self::Item], first: usize, factors: &[Self::Item]);
}

/// The product of the operands times its number of leaves, in `words` words. One half is finished before
/// the other is begun, so the first operand's transform takes half as much memory.
pub fn transform_product<V: Lanes, B: Butterflies<V>>(ring: B, words: usize, job: &mut Job) -> Buffer {
	let ([fixed, other], mut product) = (job.operands, Buffer::of(words));
	let whole = product.view_mut();
	let len = whole.len() / 2;
	for (half, data) in whole.chunks_mut(len).enumerate() {
		let (block, is_square) = (2 * B::TOP + half, std::ptr::eq(fixed, other));
		let plane = job.known.next().unwrap_or_else(|| {
			let mut plane = Buffer::of(words / 2);
			fill::<V, B>(ring, plane.view_mut(), half, fixed);
			(0..len).step_by(CHUNK).for_each(|start| descend::<V, B>(ring, plane.view_mut(), block, start));
			plane
		});
		if is_square {
			data.copy_from_slice(plane.view());
		} else {
			fill::<V, B>(ring, data, half, other);
		}
		for (factors, start) in plane.view().chunks(CHUNK).zip((0..).step_by(CHUNK)) {
			if !is_square {
				descend::<V, B>(ring, data, block, start);
			}
			let leaves = &mut data[start..][..factors.len()];
			V::apart(
				#[inline(always)]
				move || ring.multiply(leaves, block * len + start, factors),
			);
			ascend::<V, B>(ring, data, block, start);
		}
		if let Some(kept) = &mut job.kept {
			kept.push(plane);
		}
	}
	level::<V, B, true>(ring, whole, B::TOP, 2 * len, true);
	product
}

/// Writes one half of an operand, split once more, which saves a pass.
fn fill<V: Lanes, B: Butterflies<V>>(ring: B, data: &mut [B::Item], half: usize, values: &[u32]) {
	V::apart(
		#[inline(always)]
		move || {
			let tail = tail(values);
			let (values, len) = (Padded(values, &tail), data.len() * V::LANES);
			let (root, (low, high)) = (ring.root::<false>(2 * B::TOP + half), data.split_at_mut(data.len() / 2));
			for (i, (x, y)) in low.iter_mut().zip(high).enumerate() {
				let start = i * V::LANES;
				let pair = [ring.item(values, half, start, len), ring.item(values, half, start + len / 2, len)];
				[*x, *y] = ring.butterfly::<false>(pair, root);
			}
		},
	)
}

/// Splits the chunk at `start` into leaves. It must be called for each chunk of a filled block in order.
fn descend<V: Lanes, B: Butterflies<V>>(ring: B, data: &mut [B::Item], block: usize, start: usize) {
	let mut len = data.len() / 2;
	while len > 1 {
		if start & (len - 1) == 0 {
			cover::<V, B, false>(ring, data, block, start, len);
		}
		len >>= 2 - len.ilog2() % 2;
	}
}

/// Joins the leaves of the chunk at `start`, and then every block that it completes, up to the halves.
fn ascend<V: Lanes, B: Butterflies<V>>(ring: B, data: &mut [B::Item], block: usize, start: usize) {
	let (end, mut len) = (data.len().min(start + CHUNK), 1);
	while len < data.len() / 2 {
		len = (data.len() / 2).min(4 * len);
		if end & (len - 1) != 0 {
			break;
		}
		cover::<V, B, true>(ring, data, block, start.min(end - len), len);
	}
}

/// Splits or joins the blocks of `len` vectors that cover the chunk at `start`: in four if `len`
/// is a power of four, else in two.
fn cover<V: Lanes, B: Butterflies<V>, const UP: bool>(
	ring: B,
	data: &mut [B::Item],
	block: usize,
	start: usize,
	len: usize,
) {
	let (first, end) = ((block * data.len() + start) >> len.ilog2(), data.len().min(start + len.max(CHUNK)));
	level::<V, B, UP>(ring, &mut data[start..end], first, len, len.ilog2() % 2 == 0)
}

fn level<V: Lanes, B: Butterflies<V>, const UP: bool>(
	ring: B,
	data: &mut [B::Item],
	first: usize,
	len: usize,
	four: bool,
) {
	V::apart(
		#[inline(always)]
		move || run_level::<V, B, UP>(ring, data, first, len, four),
	)
}

#[inline(always)]
fn run_level<V: Copy, B: Butterflies<V>, const UP: bool>(
	ring: B,
	mut rest: &mut [B::Item],
	mut index: usize,
	len: usize,
	four: bool,
) {
	while !rest.is_empty() {
		let (block, later) = rest.split_at_mut(len);
		let (low, high) = block.split_at_mut(len / 2);
		let root = ring.root::<UP>(index);
		if !four {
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
