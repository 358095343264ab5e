//! The quads of block 0, where only the right half's root is not 1: one product does for four.

use super::arithmetic::{lift, scale, shrink};
use super::butterflies::Root;
use crate::simd::vectors::ModularLanes;

/// Values stay below four times the prime.
#[inline(always)]
pub fn split<V: ModularLanes>([a, b, c, d]: [V; 4], right: Root<V>, prime: V, twice: V) -> [V; 4] {
    let (b, d) = (shrink(b, twice), shrink(d, twice));
    let (d, b) = (scale(b + twice - d, right, prime), shrink(b + d, twice));
    let [a, c] = cross(shrink(a, twice), shrink(c, twice), twice);
    [a + b, a + twice - b, c + d, c + twice - d]
}

/// Values stay below twice the prime.
#[inline(always)]
pub fn join<V: ModularLanes>([a, b, c, d]: [V; 4], right: Root<V>, prime: V, twice: V) -> [V; 4] {
    let (d, c) = (scale(c + twice - d, right, prime), shrink(c + d, twice));
    let [a, b] = cross(a, b, twice);
    let ([a, c], [b, d]) = (cross(a, c, twice), cross(b, d, twice));
    [a, b, c, d]
}

/// The sum and the difference, modulo `bound`.
#[inline(always)]
fn cross<V: ModularLanes>(x: V, y: V, bound: V) -> [V; 2] {
    [shrink(x + y, bound), lift(x - y, bound)]
}
