//! Cyclic products modulo one prime below 2^30.
//!
//! Values stay below four times the prime on the way down, and below twice on the way up.

use super::super::butterflies::{Butterflies, CHUNK};
use super::super::modular::{factor, scale, shrink, spread, Factor};
use super::roots::Roots;
use crate::memory::Buffer;
use crate::simd::{dispatch, lanes::IntLanes, InstructionSet};
use std::rc::Rc;

/// A transformed operand.
pub(super) struct Transform {
    roots: Rc<Roots>,
    set: InstructionSet,
    leaves: Buffer,
    /// What products are multiplied by.
    weight: u64,
}

impl Transform {
    /// Values must be below four times the prime, and `size` a power of two from 64.
    pub fn of(values: &[u32], size: usize, roots: Rc<Roots>, weight: u64) -> Self {
        let (set, mut buffer) = (InstructionSet::active(), Buffer::of(size));
        let (table, leaves) = (&*roots, &mut buffer);
        dispatch!(set, forward::<Ints>(table: &Roots, values: &[u32], leaves: &mut Buffer));
        Self {
            roots,
            set,
            leaves: buffer,
            weight,
        }
    }

    /// The weighted product with `other`, or with itself, in values below twice the prime.
    pub fn product(&self, other: Option<&[u32]>) -> Buffer {
        let fixed = self;
        dispatch!(self.set, multiply::<Ints>(fixed: &Transform, other: Option<&[u32]>) -> Buffer)
    }
}

struct Field<'a, V> {
    prime: V,
    twice: V,
    table: &'a [Factor],
}

impl<'a, V: IntLanes> Field<'a, V> {
    #[inline(always)]
    fn of(roots: &'a Roots) -> Self {
        Self {
            prime: V::splat(roots.prime),
            twice: V::splat(2 * roots.prime),
            table: &roots.table,
        }
    }
}

impl<V: IntLanes> Butterflies for Field<'_, V> {
    type Vector = V;
    type Root = [V; 2];
    const TOP: usize = 0;

    #[inline(always)]
    fn root<const UP: bool>(&self, block: usize) -> [V; 2] {
        // Mirrored between its powers of two, an index gives minus the inverse.
        let mirrored = (block + 1).next_power_of_two() / 2 * 3 - block;
        spread(self.table[if UP { mirrored } else { block + 1 }])
    }

    #[inline(always)]
    fn butterfly<const UP: bool>(&self, [x, y]: [V; 2], root: [V; 2]) -> [V; 2] {
        let Self { prime, twice, .. } = *self;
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

#[inline(always)]
fn forward<V: IntLanes>(roots: &Roots, values: &[u32], leaves: &mut Buffer) {
    let (field, top) = (Field::<V>::of(roots), fill(leaves, values) / V::LANES);
    let leaves = leaves.view_mut();
    for start in (0..leaves.len()).step_by(CHUNK) {
        field.descend(leaves, start, top);
        for leaf in leaves[start..].iter_mut().take(CHUNK) {
            *leaf = shrink(shrink(*leaf, field.twice), field.prime);
        }
    }
}

#[inline(always)]
fn multiply<V: IntLanes>(fixed: &Transform, other: Option<&[u32]>) -> Buffer {
    let (roots, leaves) = (&*fixed.roots, fixed.leaves.view::<V>());
    let (field, prime) = (Field::<V>::of(roots), roots.prime as u64);
    let mut buffer = Buffer::of(leaves.len() * V::LANES);
    let top = other.map_or(0, |values| fill(&mut buffer, values) / V::LANES);
    let data = buffer.view_mut::<V>();
    // This undoes the leaves' division by 2^32, and the multiplication by their number.
    let undo = (1 << 32) / leaves.len() as u64 % prime;
    let weight = spread(factor(fixed.weight * undo % prime, roots.prime));
    let montgomery = V::splat(roots.montgomery);
    let mut windows = [field.prime; 2 * CHUNK + 1];
    for start in (0..data.len()).step_by(CHUNK) {
        field.descend(data, start, top);
        let chunk = start..data.len().min(start + CHUNK);
        // Modulo x^LANES - w, every rotation of a leaf is a slice of (w * leaf, leaf).
        let source = if top == 0 { leaves } else { &*data };
        for (i, &leaf) in source[chunk.clone()].iter().enumerate() {
            let leaf = shrink(scale(leaf, weight, field.prime), field.prime);
            let root = field.root::<false>((start + i) / 2);
            let turned = shrink(scale(leaf, root, field.prime), field.prime);
            windows[2 * i] = if i % 2 == 0 {
                turned
            } else {
                field.prime.minus(turned)
            };
            windows[2 * i + 1] = leaf;
        }
        for (i, leaf) in chunk.enumerate() {
            // Sixteen products of residues fit 64 bits, with a high half below 4 * prime.
            let window = V::flatten(&windows[2 * i..][..3]);
            let (low, high) = V::sliding_sum(window, V::flatten(&leaves[leaf..][..1]));
            let excess = low.times(montgomery).times_high(field.prime);
            let signed = shrink(high, field.twice).minus(excess);
            data[leaf] = signed.least(signed.plus(field.twice));
        }
        field.ascend(data, start);
    }
    buffer
}
