//! Numbers modulo a number up to 2^31 that is known only at run time.

use crate::number_theory;

/// A residue and its quotient `residue * 2^32 / modulus`, for Shoup's multiplication.
pub type Factor = [u32; 2];

pub fn factor(residue: u64, modulus: u32) -> Factor {
    [residue as u32, ((residue << 32) / modulus as u64) as u32]
}

pub fn power(base: u64, exponent: u32, modulus: u32) -> u64 {
    number_theory::power(1, base, exponent.into(), |x, y| x * y % modulus as u64)
}

/// Brings `x` from `0..2 * bound` into `0..bound`.
#[inline(always)]
pub fn shrink(x: u32, bound: u32) -> u32 {
    x.min(x.wrapping_sub(bound))
}

/// Brings `x` from `-bound..bound` into `0..bound`.
#[inline(always)]
pub fn lift(x: u32, bound: u32) -> u32 {
    x.min(x.wrapping_add(bound))
}
