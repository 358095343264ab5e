//! Arithmetic modulo a number up to 2^31, with no division and no branch.

use crate::transform::modular::{shrink, Factor};

/// `x * factor`, below twice the modulus, for any `x`: the quotient is short by at most one.
#[inline(always)]
pub fn scale(x: u32, [residue, quotient]: Factor, modulus: u32) -> u32 {
    let quotient = ((x as u64 * quotient as u64) >> 32) as u32;
    let multiple = quotient.wrapping_mul(modulus);
    x.wrapping_mul(residue).wrapping_sub(multiple)
}

/// Adds each term times `factor` to its sum. The sums stay below the modulus.
#[inline(always)]
pub fn add_scaled(sums: &mut [u32], terms: &[u32], factor: Factor, modulus: u32) {
    for (sum, &term) in sums.iter_mut().zip(terms) {
        *sum = shrink(
            *sum + shrink(scale(term, factor, modulus), modulus),
            modulus,
        );
    }
}
