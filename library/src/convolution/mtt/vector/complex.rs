//! Complex numbers, with real and imaginary parts in separate vectors.

use crate::simd::vectors::FloatLanes;

pub type Complex<V> = [V; 2];

/// `x * y`.
#[inline(always)]
pub fn turn<V: FloatLanes>([re, im]: Complex<V>, [cos, sin]: Complex<V>) -> Complex<V> {
    [
        (re * cos).sub_product(im, sin),
        (im * cos).add_product(re, sin),
    ]
}

/// `x` times the conjugate of `y`.
#[inline(always)]
pub fn turn_back<V: FloatLanes>([re, im]: Complex<V>, [cos, sin]: Complex<V>) -> Complex<V> {
    [
        (re * cos).add_product(im, sin),
        (im * cos).sub_product(re, sin),
    ]
}

/// `x + y` and `x - y`.
#[inline(always)]
pub fn cross<V: FloatLanes>([a, b]: Complex<V>, [c, d]: Complex<V>) -> [Complex<V>; 2] {
    [[a + c, b + d], [a - c, b - d]]
}

/// `x + i y` and `x - i y`.
#[inline(always)]
pub fn cross_imaginary<V: FloatLanes>([a, b]: Complex<V>, [c, d]: Complex<V>) -> [Complex<V>; 2] {
    [[a - d, b + c], [a + d, b - c]]
}

/// `x + root * y` and `x - root * y`, in six fused steps: the second is `2 x` less the first.
#[inline(always)]
pub fn cross_turned<V: FloatLanes>(
    [a, b]: Complex<V>,
    [c, d]: Complex<V>,
    [cos, sin]: Complex<V>,
) -> [Complex<V>; 2] {
    if !V::FUSES {
        return cross([a, b], turn([c, d], [cos, sin]));
    }
    let re = a.add_product(c, cos).sub_product(d, sin);
    let im = b.add_product(d, cos).add_product(c, sin);
    [[re, im], [a.reflect(re), b.reflect(im)]]
}
