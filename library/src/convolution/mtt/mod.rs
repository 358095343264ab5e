//! MTT: products under any modulus, by floating-point FFTs of each residue's two digits.
//!
//! A residue is `u + v * base`, where `base^2` is a small number `r`. So the digits multiply as the real
//! numbers `u + v sqrt(r)` do, and as `u - v sqrt(r)` do: two real products give the result's digits.

mod check;
mod digits;
mod fft;
mod lattice;
mod roots;

use super::*;
use {check::*, digits::*, fft::*, lattice::*};

/// While `sqrt(n * m) * (u^2 + r v^2)` is at most this, no rounding error reaches one half.
const PROVEN: f64 = (1u64 << 43) as f64;
/// The square of a size that digits must stay below, for `horner`.
const REPRESENTABLE: f64 = (1u128 << 100) as f64;

/// Whether buffers stay small, and the check passes even on most constants of `len` coefficients.
pub fn suits(len: usize, size: usize, modulus: u32) -> bool {
    size <= 1 << 22 && len as f64 * lattice(modulus).radius < 2e15
}

/// For products of up to `size` coefficients: a power of two from 64.
pub fn plan(_: usize, size: usize, modulus: u32) -> Plan {
    let (set, lattice) = (InstructionSet::active(), lattice(modulus));
    Box::new(move |job| {
        let (product, trusted) = dispatch!(set, product::<Floats>(lattice, size, job));
        trusted.then_some(product)
    })
}

/// The product, and whether it can be trusted.
#[inline(always)]
fn product<V: FloatLanes>(lattice: Lattice, size: usize, job: &mut Job) -> (Vec<u32>, bool) {
    let (table, slope) = (
        &roots::table(size / V::LANES / 4 * 3)[..],
        lattice.square.sqrt(),
    );
    let side = |slope| {
        Butterflies::<V>::product(
            Ring {
                table,
                lattice: &lattice,
                slope,
            },
            2 * size,
            job,
        )
    };
    let sides = [slope, -slope].map(side);
    let [plus, minus] = [sides[0].view::<Complex<V>>(), sides[1].view()];
    let terms = job.operands[0].len() as f64 * job.operands[1].len() as f64;
    let point = (terms.sqrt() * lattice.radius > PROVEN).then(random_point);
    let (mut product, scale, mut largest) = (scratch(size), 0.5 / plus.len() as f64, V::splat(0.0));
    let unfold = inlined!(|part: usize, start: usize| {
        let (x, y) = (plus[start / V::LANES][part], minus[start / V::LANES][part]);
        let [u, v] = [
            round_product(x.plus(y), scale),
            round_product(x.minus(y), scale / slope),
        ];
        largest = largest.most(u.times_plus(u, v.times(v)));
        join(lattice, [u, v], &mut product[part * size / 2 + start..]);
        [u, v]
    });
    let value = evaluate(size / 2, point, unfold);
    let product = trimmed(product, job.len());
    let fits = V::flatten(&[largest])
        .iter()
        .all(|&square| square < REPRESENTABLE);
    (
        product,
        if let Some(point) = point {
            fits && confirms::<V>(lattice, job, point, value)
        } else {
            true
        },
    )
}

#[cfg(test)]
mod tests;
