//! Residues as `u + v * base`, with two digits near zero, and exact arithmetic on whole floats.

use crate::convolution::mtt::lattice::Lattice;
use crate::simd::vectors::FloatLanes;
use crate::transform::vector::padded::Padded;

/// The whole number nearest to `x * y`, which must be below 2^51 in size.
#[inline(always)]
pub fn round_product<V: FloatLanes>(x: V, y: f64) -> V {
    let shift = V::splat((3u64 << 51) as f64);
    shift.add_product(x, V::splat(y)) - shift
}

/// `x * factor + term`, less a multiple of the modulus, exactly. With whole numbers, `|x| < 2^51`,
/// `|term| < 2^50` and `|factor| < modulus < 2^50`, the quotient is off by less than one, so the result
/// is again below 2^51, and only the product is ever rounded: by `excess`.
#[inline(always)]
pub fn horner<V: FloatLanes>(x: V, factor: f64, term: V, modulus: f64) -> V {
    let rounded = x * V::splat(factor);
    let excess = rounded.sub_product_fused(x, V::splat(factor));
    let quotient = round_product(x, factor / modulus);
    rounded.sub_product_fused(quotient, V::splat(modulus)) + (term - excess)
}

/// The digits of the residues from `start` on: each less the nearest point of the lattice.
#[inline(always)]
pub fn split<V: FloatLanes>(lattice: &Lattice, operand: Padded, start: usize) -> [V; 2] {
    let whole = V::from_ints(operand.at::<V>(start));
    let [[a, b], [c, d]] = lattice.basis;
    let p = round_product(whole, lattice.steps[0]);
    let q = round_product(whole, lattice.steps[1]);
    [
        whole
            .sub_product(p, V::splat(a))
            .sub_product(q, V::splat(c)),
        (p * V::splat(b)).add_product(q, V::splat(d)),
    ]
}

/// The residues of digits below 2^50 in size.
#[inline(always)]
pub fn join<V: FloatLanes>(lattice: &Lattice, [u, v]: [V; 2]) -> V {
    let Lattice { modulus, base, .. } = *lattice;
    let whole = horner(v, base, u, modulus);
    // Rounding `(whole - (modulus - 1) / 2) / modulus` takes the floor, with no tie to break.
    let floor = round_product(whole - V::splat(modulus / 2.0 - 0.5), 1.0 / modulus);
    whole.sub_product(floor, V::splat(modulus))
}

/// Stores whole numbers from 0 to 2^32 - 1. Adding 2^52 leaves each in the low bits.
#[inline(always)]
pub fn store_whole<V: FloatLanes>(numbers: V, to: &mut [u32]) {
    let shifted = numbers + V::splat((1u64 << 52) as f64);
    for (to, lane) in to[..V::LANES].iter_mut().zip(shifted.lanes()) {
        *to = lane.to_bits() as u32;
    }
}
