//! Residues as `u + v * base`, with two digits near zero, and exact arithmetic on whole floats.

use crate::convolution::mtt::lattice::Lattice;
use crate::simd::vectors::FloatLanes;
use crate::transform::modular::lift;
use crate::transform::vector::padded::Padded;

/// Floats near this one are all whole numbers.
const SHIFT: f64 = (3u64 << 51) as f64;

/// The whole number nearest to `x * y`, which must be below 2^51 in size.
#[inline(always)]
pub fn round_product<V: FloatLanes>(x: V, y: f64) -> V {
    let shift = V::splat(SHIFT);
    shift.add_product(x, V::splat(y)) - shift
}

/// The residues from `start` on.
#[inline(always)]
pub fn read<V: FloatLanes>(operand: Padded, start: usize) -> V {
    V::from_ints(operand.at::<V>(start))
}

/// The digits of residues: each less the nearest point of the lattice.
#[inline(always)]
pub fn split<V: FloatLanes>(lattice: &Lattice, whole: V) -> [V; 2] {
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

/// The residues of digits, from `-modulus` to `modulus`. Both `u` and `v sqrt(r)` must be below 2^51 in
/// size. A multiple of a lattice pair makes `v` small, and then the sum is exact.
#[inline(always)]
pub fn join<V: FloatLanes>(lattice: &Lattice, [u, v]: [V; 2]) -> V {
    let (Lattice { modulus, base, .. }, [a, b]) = (*lattice, steeper(lattice.basis));
    let multiple = round_product(v, 1.0 / b);
    let u = u.add_product(multiple, V::splat(a));
    let v = v.sub_product(multiple, V::splat(b));
    let whole = u.add_product(v, V::splat(base));
    whole.sub_product(round_product(whole, 1.0 / modulus), V::splat(modulus))
}

/// The pair with the smaller `|a / b|`. In a reduced basis that is at most `sqrt(3 r)`.
#[inline(always)]
fn steeper([[a, b], [c, d]]: [[f64; 2]; 2]) -> [f64; 2] {
    match (a * d).abs() < (c * b).abs() {
        true => [a, b],
        false => [c, d],
    }
}

/// Stores whole numbers from `-modulus` to `modulus` as residues. The shift leaves each in the low bits.
#[inline(always)]
pub fn store_residues<V: FloatLanes>(numbers: V, modulus: u32, to: &mut [u32]) {
    let shifted = numbers + V::splat(SHIFT);
    for (to, lane) in to[..V::LANES].iter_mut().zip(shifted.lanes()) {
        *to = lift(lane.to_bits() as u32, modulus);
    }
}
