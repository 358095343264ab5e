//! Residues as `u + v * base`, with two digits near zero, and exact arithmetic on whole floats.

use super::*;

/// The whole number nearest to `x * y`, which must be below 2^51 in size.
#[inline(always)]
pub fn round_product<V: FloatLanes>(x: V, y: f64) -> V {
    let shift = V::splat((3u64 << 51) as f64);
    x.times_plus(V::splat(y), shift).minus(shift)
}

/// `x * factor + term`, less a multiple of the modulus, exactly. With whole numbers, `|x| < 2^51`,
/// `|term| < 2^50` and `|factor| < modulus < 2^50`, the quotient is off by less than one, so the result
/// is again below 2^51, and only the product is ever rounded: by `excess`.
#[inline(always)]
pub fn horner<V: FloatLanes>(x: V, factor: f64, term: V, modulus: f64) -> V {
    let (rounded, quotient) = (
        x.times(V::splat(factor)),
        round_product(x, factor / modulus),
    );
    let excess = x.fused_from(V::splat(factor), rounded);
    quotient
        .fused_from(V::splat(modulus), rounded)
        .plus(term.minus(excess))
}

/// The digits of the residues from `start` on: each less the nearest point of the lattice.
#[inline(always)]
pub fn split<V: FloatLanes>(lattice: &Lattice, values: Padded, start: usize) -> [V; 2] {
    let whole = V::from_ints(values.at::<V>(start));
    let [[a, b], [c, d]] = lattice.basis;
    let (p, q) = (
        round_product(whole, lattice.steps[0]),
        round_product(whole, lattice.steps[1]),
    );
    [
        q.times_from(V::splat(c), p.times_from(V::splat(a), whole)),
        q.times_plus(V::splat(d), p.times(V::splat(b))),
    ]
}

/// Stores the residues of digits below 2^50 in size. Rounding `(whole - (modulus - 1) / 2) / modulus`
/// takes the floor, with no tie to break, and adding 2^52 leaves the residue in the low bits.
#[inline(always)]
pub fn join<V: FloatLanes>(Lattice { modulus, base, .. }: Lattice, [u, v]: [V; 2], to: &mut [u32]) {
    let whole = horner(v, base, u, modulus);
    let floor = round_product(whole.minus(V::splat(modulus / 2.0 - 0.5)), 1.0 / modulus);
    let residues = [floor
        .times_from(V::splat(modulus), whole)
        .plus(V::splat((1u64 << 52) as f64))];
    to[..V::LANES]
        .iter_mut()
        .zip(V::flatten(&residues))
        .for_each(|(to, x)| *to = x.to_bits() as u32);
}
