//! Butterflies modulo one prime below 2^30.

use super::arithmetic::{scale, shrink};
use super::butterflies::{Butterflies, Root, Splitting};
use super::leaves::{self, BATCH};
use super::order::Transform;
use super::padded::Padded;
use crate::simd::vectors::{IntLanes, Lanes, ModularLanes, Twin};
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

    /// The two butterflies of each level go side by side.
    #[inline(always)]
    fn quad(self, [a, b, c, d]: [V; 4], [root, left, right]: [Root<V>; 3]) -> [V; 4] {
        let [Twin(a, b), Twin(c, d)] = self.pair([Twin(a, b), Twin(c, d)], twin(root, root));
        let [Twin(a, c), Twin(b, d)] = self.pair([Twin(a, c), Twin(b, d)], twin(left, right));
        [a, b, c, d]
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

    #[inline(always)]
    fn quad(self, [a, b, c, d]: [V; 4], [root, left, right]: [Root<V>; 3]) -> [V; 4] {
        let [Twin(a, c), Twin(b, d)] = self.pair([Twin(a, c), Twin(b, d)], twin(left, right));
        let [Twin(a, b), Twin(c, d)] = self.pair([Twin(a, b), Twin(c, d)], twin(root, root));
        [a, b, c, d]
    }
}

#[inline(always)]
fn twin<V: Lanes>(first: Root<V>, second: Root<V>) -> Root<Twin<V>> {
    [Twin(first[0], second[0]), Twin(first[1], second[1])]
}
