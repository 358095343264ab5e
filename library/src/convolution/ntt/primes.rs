//! The primes behind products over the integers, and the Chinese remainder theorem for them.
//!
//! Let P be the product of the primes in use. If `y[i]` is x / (P / p[i]) modulo `p[i]`, then
//! x = sum of `y[i] * P / p[i]`, less k P. When |x| <= P / 4, a rough sum of `y[i] / p[i]` rounds
//! to k.

use super::super::modular::{add_scaled, factor, power};
use crate::memory::{reserved, Buffer};
use crate::simd::lanes::IntLanes;

/// Each is above 2^29, and 1 modulo 2^23.
pub(super) const PRIMES: [u32; 5] = [998244353, 897581057, 880803841, 754974721, 645922817];

/// Enough primes for coefficients up to `bound` in size, which must be below 2^127.
pub(in super::super) fn enough_for(bound: f64) -> &'static [u32] {
    let (mut count, mut range) = (1, PRIMES[0] as f64);
    while range < 4.0 * bound {
        range *= PRIMES[count] as f64;
        count += 1;
    }
    &PRIMES[..count]
}

/// The product of the primes other than `skipped`, modulo `modulus`.
fn cofactor(primes: &[u32], skipped: u32, modulus: u32) -> u64 {
    let others = primes.iter().filter(|&&prime| prime != skipped);
    let modulus = modulus as u64;
    others.fold(1 % modulus, |product, &prime| {
        product * prime as u64 % modulus
    })
}

/// 1 / (P / prime), modulo that prime.
pub(in super::super) fn weight(primes: &[u32], prime: u32) -> u64 {
    power(cofactor(primes, prime, prime), prime - 2, prime)
}

/// The first `len` coefficients modulo `modulus`, from their weighted residues.
#[inline(always)]
pub(super) fn recombine<V: IntLanes>(parts: &[Buffer], len: usize, modulus: u32) -> Vec<u32> {
    let (primes, m) = (&PRIMES[..parts.len()], V::splat(modulus));
    let excess = (modulus as u64 - cofactor(primes, 0, modulus)) % modulus as u64;
    let excess = factor(excess, modulus);
    let mut terms = Vec::new();
    for (part, &prime) in parts.iter().zip(primes) {
        let share = factor(cofactor(primes, prime, modulus), modulus);
        terms.push((part.view::<V>(), share, ((1 << 60) / prime as u64) as u32));
    }
    let mut product = reserved(len + V::LANES);
    for i in 0..len.div_ceil(V::LANES) {
        // k has 28 bits after the point, and starts at one half to round.
        let (mut sum, mut k) = (V::splat(0), V::splat(1 << 27));
        for &(part, share, reciprocal) in &terms {
            sum = add_scaled(sum, part[i], share, m);
            k = k.plus(part[i].times_high(V::splat(reciprocal)));
        }
        sum = add_scaled(sum, k.times_high(V::splat(16)), excess, m);
        product.extend_from_slice(V::flatten(&[sum]));
    }
    product.truncate(len);
    product
}
