//! The first two levels of an FFT. Most operands fill at most half of a transform, and so have no
//! imaginary parts to multiply.

use super::complex::{turn, Complex};
use super::digits::read;
use super::fft::{second_level, Fft};
use crate::simd::vectors::{FloatLanes, Twin};
use crate::transform::vector::butterflies::{Butterflies, Root};
use crate::transform::vector::padded::Padded;

/// Splits the items at `start` in each quarter of `len` coefficients.
#[inline(always)]
pub fn quad<V: FloatLanes>(
    fft: &Fft,
    operand: Padded,
    start: usize,
    len: usize,
    roots: [Root<V>; 3],
) -> [Complex<V>; 4] {
    let Twin(Twin(a, b), Twin(c, d)) = fft.real(read_quarters::<V>(operand, start, len));
    if operand.values.len() > len {
        let Twin(Twin(e, f), Twin(g, h)) = fft.real(read_quarters::<V>(operand, start + len, len));
        return fft.quad([[a, e], [b, f], [c, g], [d, h]], roots, false);
    }
    let [square, root, _] = roots;
    let [a, c] = cross_scaled([a, V::splat(-0.0)], c, square);
    let [b, d] = cross_scaled([b * root[0], b * root[1]], d, turn(root, square));
    second_level([a, b, c, d])
}

#[inline(always)]
fn read_quarters<V: FloatLanes>(operand: Padded, start: usize, len: usize) -> Twin<Twin<V>> {
    let (middle, quarter) = (start + len / 2, len / 4);
    Twin(
        Twin(read(operand, start), read(operand, start + quarter)),
        Twin(read(operand, middle), read(operand, middle + quarter)),
    )
}

/// `x + root * y` and `x - root * y`, for a real `y`.
#[inline(always)]
fn cross_scaled<V: FloatLanes>(
    [a, b]: Complex<V>,
    y: V,
    [cos, sin]: Complex<V>,
) -> [Complex<V>; 2] {
    [
        [a.add_product(y, cos), b.add_product(y, sin)],
        [a.sub_product(y, cos), b.sub_product(y, sin)],
    ]
}
