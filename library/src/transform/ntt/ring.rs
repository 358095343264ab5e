//! Butterflies modulo one prime below 2^30.
//!
//! Values stay below four times the prime while blocks are split, and below twice the prime while
//! they are joined.

use super::field::Field;
use super::leaves;
use crate::simd::IntLanes;
use crate::transform::butterflies::{Butterflies, Root};
use crate::transform::modular::{lift, scale, shrink, Factor};
use crate::transform::padded::Padded;

/// It is passed by value, so that the prime stays in a register.
#[derive(Clone, Copy)]
pub struct Ring<'a> {
    prime: u32,
    field: &'a Field,
}

impl<'a> Ring<'a> {
    pub fn new(field: &'a Field) -> Self {
        let prime = field.prime;
        Self { prime, field }
    }

    /// The prime, and twice the prime.
    #[inline(always)]
    fn bounds<V: IntLanes>(self) -> (V, V) {
        (V::splat(self.prime), V::splat(2 * self.prime))
    }
}

impl<V: IntLanes> Butterflies<V> for Ring<'_> {
    type Item = V;

    fn split_roots(&self) -> &[Factor] {
        &self.field.roots
    }

    fn join_roots(&self) -> &[Factor] {
        &self.field.inverse_roots
    }

    #[inline(always)]
    fn split_pair(self, [x, y]: [V; 2], root: Root<V>) -> [V; 2] {
        let (prime, twice) = self.bounds();
        let (x, y) = (shrink(x, twice), scale(y, root, prime));
        [x + y, x + twice - y]
    }

    #[inline(always)]
    fn join_pair(self, [x, y]: [V; 2], root: Root<V>) -> [V; 2] {
        let (prime, twice) = self.bounds();
        [shrink(x + y, twice), scale(x + twice - y, root, prime)]
    }

    #[inline(always)]
    fn split_quad(self, [a, b, c, d]: [V; 4], [root, left, right]: [Root<V>; 3]) -> [V; 4] {
        let (prime, twice) = self.bounds();
        let [b, d] = self.split_pair([b, d], root);
        let (b, d) = (scale(b, left, prime), scale(d, right, prime));
        let (a, c) = (shrink(a, twice), scale(c, root, prime));
        let (a, c) = (shrink(a + c, twice), lift(a - c, twice));
        [a + b, a + twice - b, c + d, c + twice - d]
    }

    #[inline(always)]
    fn join_quad(self, [a, b, c, d]: [V; 4], [root, left, right]: [Root<V>; 3]) -> [V; 4] {
        let [a, b] = self.join_pair([a, b], left);
        let [c, d] = self.join_pair([c, d], right);
        let [a, c] = self.join_pair([a, c], root);
        let [b, d] = self.join_pair([b, d], root);
        [a, b, c, d]
    }

    /// The top blocks are the halves, 0 and 1. The operand must be below four times the prime.
    #[inline(always)]
    fn item(self, operand: Padded, half: usize, start: usize, len: usize) -> V {
        let low = V::load(operand.at::<V>(start), 0);
        if start + len >= operand.values.len() {
            return low;
        }
        let (_, twice) = self.bounds();
        let high = shrink(V::load(operand.at::<V>(start + len), 0), twice);
        shrink(low, twice) + if half == 0 { high } else { twice - high }
    }

    fn multiply_leaves(self, leaves: &mut [V], first: usize, factors: &[V]) {
        leaves::multiply(self.field, leaves, first, factors);
    }
}
