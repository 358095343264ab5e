//! Vector arithmetic modulo a number up to 2^31.

use crate::simd::vectors::{Lanes, ModularLanes};
use crate::transform::modular::Factor;

/// Each of two numbers in all the lanes of a vector.
#[inline(always)]
pub fn spread<V: Lanes>(pair: &[V::Lane; 2]) -> [V; 2] {
    [V::splat(pair[0]), V::splat(pair[1])]
}

/// `x` times a factor, below twice the modulus, for any `x`: the quotient is short by at most one.
#[inline(always)]
pub fn scale<V: ModularLanes>(x: V, [residue, quotient]: [V; 2], modulus: V) -> V {
    let multiple = x.mul_high(quotient) * modulus;
    x * residue - multiple
}

/// Brings `x` from `0..2 * bound` into `0..bound`.
#[inline(always)]
pub fn shrink<V: ModularLanes>(x: V, bound: V) -> V {
    x.min(x - bound)
}

/// Brings `x` from `-bound..bound` into `0..bound`.
#[inline(always)]
pub fn lift<V: ModularLanes>(x: V, bound: V) -> V {
    x.min(x + bound)
}

/// `sum + x * factor`, where `sum` and the result are below the modulus.
#[inline(always)]
pub fn add_scaled<V: ModularLanes>(sum: V, x: V, factor: &Factor, modulus: V) -> V {
    let term = shrink(scale(x, spread(factor), modulus), modulus);
    shrink(sum + term, modulus)
}
