//! Vector arithmetic modulo a number up to 2^31 that is known only at run time.

use crate::simd::{IntLanes, Lanes};

/// A residue and its quotient `residue * 2^32 / modulus`, for Shoup's multiplication.
pub type Factor = [u32; 2];

pub fn factor(residue: u64, modulus: u32) -> Factor {
    [residue as u32, ((residue << 32) / modulus as u64) as u32]
}

pub fn power(mut base: u64, mut exponent: u32, modulus: u32) -> u64 {
    let mut result = 1;
    while exponent > 0 {
        if exponent % 2 == 1 {
            result = result * base % modulus as u64;
        }
        base = base * base % modulus as u64;
        exponent /= 2;
    }
    result
}

/// Each of two numbers in all the lanes of a vector.
#[inline(always)]
pub fn spread<V: Lanes>(pair: &[V::Lane; 2]) -> [V; 2] {
    [V::splat(pair[0]), V::splat(pair[1])]
}

/// `x` times a [`Factor`], below twice the modulus, for any `x`: the quotient is short by at most one.
#[inline(always)]
pub fn scale<V: IntLanes>(x: V, [residue, quotient]: [V; 2], modulus: V) -> V {
    x * residue - x.mul_high(quotient) * modulus
}

/// Brings `x` from `0..2 * bound` into `0..bound`.
#[inline(always)]
pub fn shrink<V: IntLanes>(x: V, bound: V) -> V {
    x.min(x - bound)
}

/// Brings `x` from `-bound..bound` into `0..bound`.
#[inline(always)]
pub fn lift<V: IntLanes>(x: V, bound: V) -> V {
    x.min(x + bound)
}

/// `sum + x * factor`, where `sum` and the result are below the modulus.
#[inline(always)]
pub fn add_scaled<V: IntLanes>(sum: V, x: V, factor: &Factor, modulus: V) -> V {
    let term = shrink(scale(x, spread(factor), modulus), modulus);
    shrink(sum + term, modulus)
}
