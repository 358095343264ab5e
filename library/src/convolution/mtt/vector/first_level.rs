//! Quicker ways through the first two levels of an FFT.

use super::complex::Complex;
use super::digits::{read, split};
use super::fft::{second_level, Fft};
use crate::convolution::mtt::roots::TOP;
use crate::simd::vectors::{FloatLanes, Lanes, Twin};
use crate::transform::vector::butterflies::{block_roots, prefetch_if_long, quarters};
use crate::transform::vector::butterflies::{Butterflies, Root};
use crate::transform::vector::padded::Padded;

/// Splits the items at `start` in each quarter of `len` coefficients. Most operands fill at most half
/// of a transform, and so have no imaginary parts to multiply.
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
    let ([square, [cos, sin], _], zero) = (roots, V::splat(-0.0));
    let [a, c] = cross_scaled([a * cos, zero.sub_product(a, sin)], c, [cos, sin]);
    let [b, d] = cross_scaled([b, zero], d, square);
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

/// Starts the transform of `fft`'s side and that of the other, so that each residue is split into
/// digits only once.
pub fn start_both_sides<V: FloatLanes>(
    fft: &Fft,
    operand: &[u32],
    [own, other]: &mut [&mut [Complex<V>]; 2],
) {
    V::compiled(
        #[inline(always)]
        move || {
            let (mut tail, len) = (Default::default(), own.len() * V::LANES);
            let (operand, roots) = (Padded::new(operand, &mut tail), block_roots(fft.roots, TOP));
            let (lattice, slope) = (fft.lattice, Twin::splat(fft.slope));
            let [a, b, c, d] = quarters(own);
            let [e, f, g, h] = quarters(&mut other[..4 * a.len()]);
            for i in 0..a.len() {
                prefetch_if_long([a, b, c, d], i);
                prefetch_if_long([e, f, g, h], i);
                let mut quads = [[[V::splat(0.0); 2]; 2]; 4];
                for (quarter, items) in quads.iter_mut().enumerate() {
                    let start = i * V::LANES + quarter * len / 4;
                    let residues = Twin::<V>(read(operand, start), read(operand, start + len));
                    let [u, v] = split(&lattice, residues);
                    let (own, other) = (u.add_product(v, slope), u.sub_product(v, slope));
                    *items = [[own.0, own.1], [other.0, other.1]];
                }
                let [w, x, y, z] = quads;
                [a[i], b[i], c[i], d[i]] = fft.quad([w[0], x[0], y[0], z[0]], roots, false);
                [e[i], f[i], g[i], h[i]] = fft.quad([w[1], x[1], y[1], z[1]], roots, false);
            }
        },
    )
}
