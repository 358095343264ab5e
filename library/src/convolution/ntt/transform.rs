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

	#[inline(always)]
	fn quad<const UP: bool>(self, [mut w, mut x, mut y, mut z]: [V; 4], [root, left, right]: [[V; 2]; 3]) -> [V; 4] {
		if UP {
			[[w, x], [y, z]] = [self.butterfly::<UP>([w, x], left), self.butterfly::<UP>([y, z], right)];
		}
		[[w, y], [x, z]] = [self.butterfly::<UP>([w, y], root), self.butterfly::<UP>([x, z], root)];
		if !UP {
			[[w, x], [y, z]] = [self.butterfly::<UP>([w, x], left), self.butterfly::<UP>([y, z], right)];
		}
		[w, x, y, z]
	}
}

/// Fills `data`, and returns the length of its blocks. Splitting a block whose upper half is zero only
/// copies the lower half, so those levels are skipped. The next is done here, which saves a pass.
#[inline(always)]
fn fill<V: IntLanes>(ring: (u32, &[Factor]), data: &mut [V], values: &[u32]) -> usize {
	let half = values.len().next_power_of_two().max(64) / V::LANES / 2;
	for (index, block) in data.chunks_mut(2 * half).enumerate() {
		let (root, (low, high)) = (ring.root::<false>(index), block.split_at_mut(half));
		for (i, (x, y)) in low.iter_mut().zip(high).enumerate() {
			[*x, *y] = ring.butterfly::<false>([padded(values, i), padded(values, i + half)], root);
		}
	}
	half
}

/// The vector at `index`. Zeros follow the slice.
#[inline(always)]
fn padded<V: IntLanes>(values: &[u32], index: usize) -> V {
	match values.get(index * V::LANES..) {
		None => V::splat(0),
		Some(rest) if rest.len() >= V::LANES => V::load(rest),
		Some(rest) => V::load(&[rest, &[0; 16]].concat()),
	}
}

/// The leaves of `values`, which must be below four times the prime.
#[inline(always)]
pub fn forward<V: IntLanes>(roots: &Roots, values: &[u32], size: usize) -> Buffer {
	let (prime, mut buffer) = (V::splat(roots.prime), Buffer::of(size));
	let (ring, leaves) = ((roots.prime, &roots.table[..]), buffer.view_mut::<V>());
	let top = fill(ring, leaves, values);
	for start in (0..leaves.len()).step_by(CHUNK) {
		descend::<V, _>(ring, leaves, start, top);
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
	let (data, mut windows) = (buffer.view_mut(), [prime; 2 * CHUNK + 1]);
	let top = if let Some(values) = other { fill::<V>((p, table), data, values) } else { 0 };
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
