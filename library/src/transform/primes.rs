//! The primes behind products over the integers, and the Chinese remainder theorem for them.
//!
//! Let P be the product of the primes in use. If `y[i]` is `x / (P / p[i])` modulo `p[i]`, then
//! x is the sum of `y[i] * P / p[i]`, less k P. When |x| <= P / 4, a rough sum of `y[i] / p[i]` rounds
//! to k.

use crate::transform::modular::power;

/// Each is above 2^29, and 1 modulo 2^23.
pub const PRIMES: [u32; 5] = [998244353, 897581057, 880803841, 754974721, 645922817];

/// Enough primes for coefficients up to `bound` in size, which must be below 2^127.
pub fn enough_for(bound: f64) -> &'static [u32] {
    let (mut count, mut range) = (0, 0.25);
    while range < bound.max(1.0) {
        range *= PRIMES[count] as f64;
        count += 1;
    }
    &PRIMES[..count]
}

/// The product of the primes other than `skipped`, modulo `modulus`.
pub fn cofactor(primes: &[u32], skipped: u32, modulus: u32) -> u64 {
    let others = primes.iter().filter(|&&prime| prime != skipped);
    others.fold(1, |product, &prime| product * prime as u64 % modulus as u64) % modulus as u64
}

/// 1 / (P / prime), modulo that prime.
pub fn weight(primes: &[u32], prime: u32) -> u64 {
    power(cofactor(primes, prime, prime), prime - 2, prime)
}
