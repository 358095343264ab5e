//! Sums of powers. As a function of `n`, the sum is a polynomial of degree `exponent + 1`.

use crate::polynomial::value_from_samples;
use crate::series::constraints::can_integrate;
use crate::{modint::ModInt, number_theory::Sieve};

/// `1^exponent + 2^exponent + ... + n^exponent`.
///
/// It takes any `n` and any modulus. With k for the exponent, it costs O(k) if every prime factor of
/// the modulus is above `k + 1`, or if `n` or the modulus is at most that. Otherwise it costs O(k^2).
///
/// ```
/// assert_eq!(library::counting::power_sum::<998_244_353>(10, 2).value(), 385);
/// ```
pub fn power_sum<const M: u32>(n: u64, exponent: u64) -> ModInt<M> {
    let modulus = u64::from(ModInt::<M>::modulus());
    let sums_up_to = |limit: u64| {
        let mut sums = powers_up_to::<M>(limit as usize, exponent);
        sums[0] = ModInt::zero();
        for i in 1..sums.len() {
            sums[i] = sums[i] + sums[i - 1];
        }
        sums
    };
    if n.min(modulus) <= exponent.saturating_add(1) {
        let sums = sums_up_to(n.min(modulus));
        sums[sums.len() - 1] * (n / modulus) + sums[(n % modulus) as usize]
    } else if can_integrate::<M>(exponent as usize + 2) {
        value_from_samples(&sums_up_to(exponent + 1), n.into())
    } else {
        by_falling_powers(n, exponent as usize)
    }
}

/// `i^k` is the sum of S(k, j) times `i (i - 1) ... (i - j + 1)`. Summed over `i`, that is a product of
/// `j + 1` consecutive numbers over `j + 1`, which divides one of them. `n` must be above `k`.
fn by_falling_powers<const M: u32>(n: u64, k: usize) -> ModInt<M> {
    let mut stirling = vec![ModInt::<M>::zero(); k + 1];
    stirling[0] = ModInt::one();
    for row in 1..=k {
        for j in (1..=row).rev() {
            stirling[j] = stirling[j] * j + stirling[j - 1];
        }
        stirling[0] = ModInt::zero();
    }
    let top = n as u128 + 1;
    let terms = stirling.iter().zip(1..).map(|(weight, count): (_, u128)| {
        let skipped = top % count;
        let factors = (0..count).map(|i| (top - i) / if i == skipped { count } else { 1 });
        weight * factors.product::<ModInt<M>>()
    });
    terms.sum::<ModInt<M>>() - u32::from(k == 0)
}

/// `i^exponent` for `i` in `0..=limit`. Only primes need a power: the rest are products of earlier entries.
pub fn powers_up_to<const M: u32>(limit: usize, exponent: u64) -> Vec<ModInt<M>> {
    let sieve = Sieve::up_to(limit);
    let mut powers = Vec::with_capacity(limit + 1);
    for i in 0..=limit {
        powers.push(if i < 2 || sieve.is_prime(i) {
            ModInt::from(i).pow(exponent)
        } else {
            let prime = sieve.smallest_factor(i);
            let of_prime: ModInt<M> = powers[prime];
            of_prime * powers[i / prime]
        });
    }
    powers
}
