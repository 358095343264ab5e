//! Leaves: polynomials modulo `x^8 - w`, where leaves `2k` and `2k + 1` have `w = root(k)` and
//! `w = -root(k)`.

use crate::simd::{Alu, Octet};
use crate::transform::field::Field;
use crate::transform::modular::Factor;

/// How many windows are written before any is read, as a read across two recent writes would stall.
const BATCH: usize = 16;

/// `x * factor`, below twice the prime, for any `x`.
#[inline(always)]
pub fn scale(alu: Alu, x: Octet, [residue, quotient]: Factor, prime: u32) -> Octet {
    let multiple = alu.mul(alu.mul_high(x, quotient), Octet::new([prime; 8]));
    alu.sub(alu.mul(x, Octet::new([residue; 8])), multiple)
}

/// Brings `x` from `0..2 * bound` into `0..bound`.
#[inline(always)]
pub fn shrink(alu: Alu, x: Octet, bound: u32) -> Octet {
    alu.min(x, alu.sub(x, Octet::new([bound; 8])))
}

/// `x + y`, and `x - y` plus twice the prime.
#[inline(always)]
pub fn cross(alu: Alu, x: Octet, y: Octet, prime: u32) -> [Octet; 2] {
    let raised = alu.add(x, Octet::new([2 * prime; 8]));
    [alu.add(x, y), alu.sub(raised, y)]
}

/// Each product comes out divided by 2^32, from Montgomery's reduction, and below twice the prime.
pub fn multiply(field: &Field, leaves: &mut [Octet], factors: &[Octet]) {
    let (prime, inverse, zero) = (field.prime, field.inverse, Octet::new([0; 8]));
    Alu::run(
        #[inline(always)]
        move |alu| {
            // `w * leaf`, the leaf, and its factor. Every rotation of the leaf is a slice of the first two.
            let mut windows = [[zero; 3]; BATCH];
            for (batch, first) in leaves.chunks_mut(BATCH).zip((0..).step_by(BATCH)) {
                for ((window, &leaf), index) in windows.iter_mut().zip(&*batch).zip(first..) {
                    let turned = scale(alu, leaf, field.roots[index / 2], prime);
                    *window = [
                        cross(alu, zero, turned, prime)[index % 2],
                        shrink(alu, leaf, 2 * prime),
                        shrink(alu, shrink(alu, factors[index], 2 * prime), prime),
                    ];
                }
                for (window, leaf) in windows.iter().zip(batch) {
                    // The sums reach `16 * prime^2`, so their high halves are below four primes.
                    let [low, high] = alu.sliding_sums(window);
                    let multiple = alu.mul_high(alu.mul(low, Octet::new([inverse; 8])), prime);
                    let [_, rest] = cross(alu, shrink(alu, high, 2 * prime), multiple, prime);
                    *leaf = shrink(alu, rest, 2 * prime);
                }
            }
        },
    )
}
