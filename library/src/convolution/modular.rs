//! Arithmetic modulo a number up to 2^31 that is known only at run time.

use super::*;

/// A residue and its quotient `residue * 2^32 / modulus`, for Shoup's multiplication.
pub type Factor = [u32; 2];

pub fn factor(residue: u64, modulus: u32) -> Factor {
    [residue as u32, ((residue << 32) / modulus as u64) as u32]
}

pub fn power(mut base: u64, mut exponent: u32, modulus: u32) -> u64 {
    let mut result = 1;
    while exponent > 0 && base != 1 {
        if exponent % 2 == 1 {
            result = result * base % modulus as u64;
        }
        (base, exponent) = (base * base % modulus as u64, exponent / 2);
    }
    result
}

#[inline(always)]
pub fn spread<V: IntLanes>(factor: Factor) -> [V; 2] {
    [V::splat(factor[0]), V::splat(factor[1])]
}

/// `x * factor`, below twice the modulus, for any `x`: the quotient is short by at most one.
#[inline(always)]
pub fn scale<V: IntLanes>(x: V, factor: [V; 2], modulus: V) -> V {
    let quotient = x.times_high(factor[1]);
    x.times(factor[0]).minus(quotient.times(modulus))
}

/// Brings `x` from below `2 * bound` to below `bound`.
#[inline(always)]
pub fn shrink<V: IntLanes>(x: V, bound: V) -> V {
    x.least(x.minus(bound))
}

/// `sum + x * factor`, where `sum` and the result are below the modulus.
#[inline(always)]
pub fn add_scaled<V: IntLanes>(sum: V, x: V, factor: Factor, modulus: V) -> V {
    let term = shrink(scale(x, spread(factor), modulus), modulus);
    shrink(sum.plus(term), modulus)
}

/// The first `len` words, after `map` has replaced each vector, given its index. They move to the start
/// of the buffer's own memory. The closure must be `inlined!`.
#[inline(always)]
pub fn finish<V: IntLanes>(
    mut buffer: Buffer,
    len: usize,
    map: impl Fn(usize, V) -> V,
) -> Vec<u32> {
    let mut words = std::mem::take(&mut buffer.words);
    for i in 0..len.div_ceil(V::LANES) {
        let vector = [map(i, V::load(&words[buffer.span.start + i * V::LANES..]))];
        words[i * V::LANES..][..V::LANES].copy_from_slice(V::flatten(&vector));
    }
    trimmed(words, len)
}
