//! The primes behind products over the integers, and the Chinese remainder theorem for them.
//!
//! Let P be the product of the primes in use. If `y[i]` is `x / (P / p[i])` modulo `p[i]`, then
//! x is the sum of `y[i] * P / p[i]`, less k P. When |x| <= P / 4, a rough sum of `y[i] / p[i]` rounds
//! to k.

use super::*;

/// Each is above 2^29, and 1 modulo 2^23.
const PRIMES: [u32; 5] = [998244353, 897581057, 880803841, 754974721, 645922817];

/// Enough primes for coefficients up to `bound` in size, which must be below 2^127.
pub fn enough_for(bound: f64) -> Vec<u32> {
    let mut range = 0.25;
    PRIMES
        .into_iter()
        .take_while(|&prime| {
            let short = range < bound.max(1.0);
            range *= prime as f64;
            short
        })
        .collect()
}

/// The product of the primes other than `skipped`, modulo `modulus`.
fn cofactor(primes: &[u32], skipped: u32, modulus: u32) -> u64 {
    let others = primes.iter().filter(|&&prime| prime != skipped);
    others.fold(1, |product, &prime| product * prime as u64 % modulus as u64) % modulus as u64
}

/// 1 / (P / prime), modulo that prime.
pub fn weight(primes: &[u32], prime: u32) -> u64 {
    power(cofactor(primes, prime, prime), prime - 2, prime)
}

/// The first `len` coefficients modulo `modulus`, from weighted residues below twice their primes.
/// `k` has 28 bits after the point, and starts at one half to round.
#[inline(always)]
pub fn recombine<V: IntLanes>(
    mut parts: Vec<Buffer>,
    primes: &[u32],
    len: usize,
    modulus: u32,
) -> Vec<u32> {
    let (m, first) = (V::splat(modulus), parts.remove(0));
    if primes == [modulus] {
        return finish(first, len, inlined!(|_, x| shrink(x, m)));
    }
    let term = |&prime: &u32| {
        (
            factor(cofactor(primes, prime, modulus), modulus),
            ((1 << 60) / prime as u64) as u32,
        )
    };
    let terms: Vec<_> = primes.iter().map(term).collect();
    let others: Vec<&[V]> = parts.iter().map(Buffer::view).collect();
    let excess = factor(
        (modulus as u64 - cofactor(primes, 0, modulus)) % modulus as u64,
        modulus,
    );
    let join = inlined!(|i: usize, mut x: V| {
        let (mut sum, mut k) = (V::splat(0), V::splat(1 << 27));
        for (next, &(share, reciprocal)) in terms.iter().enumerate() {
            sum = add_scaled(sum, x, share, m);
            k = k.plus(x.times_high(V::splat(reciprocal)));
            x = others.get(next).map_or(x, |part| part[i]);
        }
        add_scaled(sum, k.times_high(V::splat(16)), excess, m)
    });
    finish(first, len, join)
}
