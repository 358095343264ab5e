//! Cyclic products modulo one prime below 2^30.
//!
//! Values stay below four times the prime on the way down, and below twice on the way up.

use super::*;

/// The prime and its table, by value, so that they stay in registers.
impl<V: IntLanes> Butterflies<V> for (u32, &[Factor]) {
	type Item = V;
	const TOP: usize = 0;

	/// Mirrored between its powers of two, an index gives minus the inverse.
	#[inline(always)]
	fn root<const UP: bool>(self, block: usize) -> [V; 2] {
		let mirrored = (block + 1).next_power_of_two() / 2 * 3 - block;
		spread(self.1[if UP { mirrored } else { block + 1 }])
	}

	#[inline(always)]
	fn butterfly<const UP: bool>(self, [x, y]: [V; 2], root: [V; 2]) -> [V; 2] {
		let (prime, twice) = (V::splat(self.0), V::splat(2 * self.0));
		if UP {
			let difference = y.plus(twice).minus(x);
			return [shrink(x.plus(y), twice), scale(difference, root, prime)];
		}
		let (x, y) = (shrink(x, twice), scale(y, root, prime));
		[x.plus(y), x.plus(twice).minus(y)]
	}
}

/// Fills the buffer, and returns the length of its blocks. Splitting a block whose upper half is
/// zero only copies the lower half, so short operands skip those levels.
fn fill(buffer: &mut Buffer, values: &[u32]) -> usize {
	let len = values.len().next_power_of_two().max(64);
	for block in buffer.view_mut().chunks_mut(len) {
		block[..values.len()].copy_from_slice(values);
		block[values.len()..].fill(0);
	}
	len
}

/// The leaves of `values`, which must be below four times the prime.
#[inline(always)]
pub fn forward<V: IntLanes>(roots: &Roots, values: &[u32], size: usize) -> Buffer {
	let (prime, mut buffer) = (V::splat(roots.prime), Buffer::of(size));
	let (top, leaves) = (fill(&mut buffer, values) / V::LANES, buffer.view_mut::<V>());
	for start in (0..leaves.len()).step_by(CHUNK) {
		descend::<V, _>((roots.prime, &roots.table[..]), leaves, start, top);
		for leaf in leaves[start..].iter_mut().take(CHUNK) {
			*leaf = shrink(shrink(*leaf, prime.plus(prime)), prime);
		}
	}
	buffer
}

/// `weight` times the product of `fixed` and `other`, or of its square, in values below twice the prime.
///
/// Modulo `x^LANES - w`, every rotation of a leaf is a slice of its window, `(w * leaf, leaf)`.
/// Sixteen products of residues fit 64 bits, with a high half below four times the prime. Montgomery's
/// reduction divides their sum by 2^32, and the way up multiplies it by the number of leaves; the
/// weight undoes both.
#[inline(always)]
pub fn multiply<V: IntLanes>(roots: &Roots, fixed: &Buffer, other: Option<&[u32]>, weight: u64) -> Buffer {
	let (p, table, leaves) = (roots.prime, &roots.table[..], fixed.view::<V>());
	let (prime, twice, montgomery) = (V::splat(p), V::splat(2 * p), V::splat(p.wrapping_pow(u32::MAX)));
	let weight = spread(factor((weight << 32) / leaves.len() as u64 % p as u64, p));
	let mut buffer = Buffer::of(leaves.len() * V::LANES);
	let top = other.map_or(0, |values| fill(&mut buffer, values) / V::LANES);
	let (data, mut windows) = (buffer.view_mut(), [prime; 2 * CHUNK + 1]);
	for start in (0..data.len()).step_by(CHUNK) {
		descend::<V, _>((p, table), data, start, top);
		let source = if top == 0 { leaves } else { &*data };
		for (i, &leaf) in source[start..].iter().take(CHUNK).enumerate() {
			let leaf = shrink(scale(leaf, weight, prime), prime);
			let turned = shrink(scale(leaf, spread(table[(start + i) / 2 + 1]), prime), prime);
			windows[2 * i] = if i % 2 == 0 { turned } else { prime.minus(turned) };
			windows[2 * i + 1] = leaf;
		}
		for (i, slot) in data[start..].iter_mut().take(CHUNK).enumerate() {
			let window = V::flatten(&windows[2 * i..][..3]);
			let (low, high) = V::sliding_sum(window, V::flatten(&leaves[start + i..][..1]));
			let signed = shrink(high, twice).minus(low.times(montgomery).times_high(prime));
			*slot = signed.least(signed.plus(twice));
		}
		ascend::<V, _>((p, table), data, start);
	}
	buffer
}
