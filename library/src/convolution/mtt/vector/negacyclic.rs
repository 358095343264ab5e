//! One product modulo `x^len + 1`, in borrowed memory.

use super::fft::Fft;
use super::first_level::start_both_sides;
use super::unfold::unfold;
use crate::convolution::mtt::lattice::Lattice;
use crate::convolution::mtt::roots::{self, TOP};
use crate::memory::{cast, cast_mut, Buffer};
use crate::simd::vectors::FloatLanes;
use crate::transform::vector::order::{top_parts, Transform};

/// Writes `len` residues to the start of `out`. Until then the transforms of `a` lie there, so it needs
/// `2 len` words and room to align them. `scratch` must be aligned, and needs `4 len` words.
pub fn product<V: FloatLanes>(
    lattice: Lattice,
    [a, b]: [&[u32]; 2],
    len: usize,
    out: &mut [u32],
    scratch: &mut [u32],
) {
    let (roots, is_square) = (roots::table(len / V::LANES / 4 * 3), std::ptr::eq(a, b));
    let (plus, minus) = scratch[..4 * len].split_at_mut(2 * len);
    let mut sides = [cast_mut(plus), cast_mut(minus)];
    if !is_square {
        start_both_sides::<V>(&Fft::new(&roots, lattice, 0), b, &mut sides);
    }
    let skipped = Buffer::skipped_in(out);
    let factors = cast_mut(&mut out[skipped..][..2 * len]);
    for (side, data) in sides.into_iter().enumerate() {
        let fft = &Fft::new(&roots, lattice, side);
        fft.forward(factors, TOP, a);
        fft.multiply_all(data, top_parts::<V, _>(data, TOP), factors, is_square);
        fft.finish(data, TOP);
    }
    unfold::<V>(lattice, cast(plus), cast(minus), None, out);
}
