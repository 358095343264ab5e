//! Butterflies modulo one prime below 2^30.

use super::arithmetic::{lift, scale, shrink};
use super::butterflies::{Butterflies, Root, Splitting};
use super::leaves::{self, BATCH};
use super::order::Transform;
use super::padded::Padded;
use crate::simd::vectors::{IntLanes, ModularLanes};
use crate::transform::field::Field;
use crate::transform::modular::Factor;

/// Values stay below four times the prime. It is passed by value, so that the prime stays in a register.
#[derive(Clone, Copy)]
pub struct Split<'a> {
    prime: u32,
    roots: &'a [Factor],
}

/// Values stay below twice the prime.
#[derive(Clone, Copy)]
pub struct Join<'a> {
    prime: u32,
    inverse_roots: &'a [Factor],
}

impl<'a, V: IntLanes> Transform<V> for &'a Field {
    type Item = V;
    type Bulk = V::Bulk;
    type Split = Split<'a>;
    type Join = Join<'a>;

    #[inline]
    fn butterflies(self) -> (Split<'a>, Join<'a>) {
        let (prime, roots, inverse_roots) = (self.prime, &self.roots, &self.inverse_roots);
        (
            Split { prime, roots },
            Join {
                prime,
                inverse_roots,
            },
        )
    }

    fn multiply_leaves(self, leaves: &mut [V], first: usize, factors: &[V]) {
        for (index, batch) in leaves.chunks_mut(BATCH).enumerate() {
            let done = index * BATCH;
            leaves::multiply(self, batch, first + done, &factors[done..]);
        }
    }
}

impl<V: ModularLanes> Butterflies<V> for Split<'_> {
    type Item = V;

    fn roots(&self) -> &[Factor] {
        self.roots
    }

    #[inline(always)]
    fn pair(self, [x, y]: [V; 2], root: Root<V>) -> [V; 2] {
        let twice = V::splat(2 * self.prime);
        let (y, x) = (scale(y, root, V::splat(self.prime)), shrink(x, twice));
        [x + y, x + twice - y]
    }

    /// The products come as early as they can, and the sums fill the wait for them.
    #[inline(always)]
    fn quad(
        self,
        [a, b, c, d]: [V; 4],
        [root, left, right]: [Root<V>; 3],
        _is_origin: bool,
    ) -> [V; 4] {
        let (prime, twice) = (V::splat(self.prime), V::splat(2 * self.prime));
        #[cfg(feature = "tuning")]
        if _is_origin {
            return super::origin::split([a, b, c, d], right, prime, twice);
        }
        let [b, d] = self.pair([b, d], root);
        let c = scale(c, root, prime);
        let (b, d) = (scale(b, left, prime), scale(d, right, prime));
        let a = shrink(a, twice);
        let (a, c) = (shrink(a + c, twice), lift(a - c, twice));
        [a + b, a + twice - b, c + d, c + twice - d]
    }
}

impl<V: ModularLanes> Splitting<V> for Split<'_> {
    /// The top blocks are the halves, 0 and 1. The operand must be below four times the prime.
    #[inline(always)]
    fn item(self, operand: Padded, half: usize, start: usize, len: usize) -> V {
        let low = V::load(operand.at::<V>(start), 0);
        if start + len >= operand.values.len() {
            return low;
        }
        let twice = V::splat(2 * self.prime);
        let high = shrink(V::load(operand.at::<V>(start + len), 0), twice);
        shrink(low, twice) + if half == 0 { high } else { twice - high }
    }
}

impl<V: ModularLanes> Butterflies<V> for Join<'_> {
    type Item = V;

    fn roots(&self) -> &[Factor] {
        self.inverse_roots
    }

    #[inline(always)]
    fn pair(self, [x, y]: [V; 2], root: Root<V>) -> [V; 2] {
        let twice = V::splat(2 * self.prime);
        let difference = scale(x + twice - y, root, V::splat(self.prime));
        [shrink(x + y, twice), difference]
    }

    /// The right half is joined negated, so the halves' difference is a sum, which needs no offset.
    /// Products and sums take turns, which keeps every unit of the processor busy.
    #[inline(always)]
    fn quad(
        self,
        [a, b, c, d]: [V; 4],
        [root, left, right]: [Root<V>; 3],
        _is_origin: bool,
    ) -> [V; 4] {
        let (prime, twice) = (V::splat(self.prime), V::splat(2 * self.prime));
        #[cfg(feature = "tuning")]
        if _is_origin {
            return super::origin::join([a, b, c, d], right, prime, twice);
        }
        let c = twice - c;
        let (b, d, a, c) = (a + twice - b, c + d, a + b, c - d);
        let (b, a) = (scale(b, left, prime), shrink(a, twice));
        let (d, c) = (scale(d, right, prime), lift(c, twice));
        let (c, a) = (scale(a + c, root, prime), lift(a - c, twice));
        [a, lift(b - d, twice), c, scale(b + d, root, prime)]
    }
}
