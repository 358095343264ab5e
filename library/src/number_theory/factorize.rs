//! Prime factors, by Pollard's rho method with Brent's search for a cycle.

use super::{euclid::gcd, montgomery::Montgomery, primality::is_prime};

/// Factors below this are found by division, which is quicker for them.
const TRIAL_LIMIT: u64 = 64;
/// How many differences are multiplied together for one gcd.
const BATCH: u64 = 128;

/// The prime factors of `n` in ascending order, each as often as it divides `n`.
///
/// Panics if `n` is 0. Expected O(n^(1/4)).
///
/// ```
/// assert_eq!(library::number_theory::factorize(360), [2, 2, 2, 3, 3, 5]);
/// ```
#[track_caller]
pub fn factorize(mut n: u64) -> Vec<u64> {
    assert!(n > 0, "0 has no prime factorisation");
    let mut primes = Vec::new();
    for divisor in 2..TRIAL_LIMIT {
        while n % divisor == 0 {
            primes.push(divisor);
            n /= divisor;
        }
    }
    let mut parts = vec![n];
    while let Some(part) = parts.pop() {
        if is_prime(part) {
            primes.push(part);
        } else if part > 1 {
            let divisor = proper_divisor(part);
            parts.extend([divisor, part / divisor]);
        }
    }
    primes.sort_unstable();
    primes
}

/// The pairs `(prime, exponent)` of `n`, in ascending order.
///
/// Panics if `n` is 0. Expected O(n^(1/4)).
///
/// ```
/// assert_eq!(library::number_theory::prime_powers(360), [(2, 3), (3, 2), (5, 1)]);
/// ```
#[track_caller]
pub fn prime_powers(n: u64) -> Vec<(u64, u32)> {
    let mut powers = Vec::new();
    for prime in factorize(n) {
        match powers.last_mut() {
            Some((last, exponent)) if *last == prime => *exponent += 1,
            _ => powers.push((prime, 1)),
        }
    }
    powers
}

/// The divisors of `n` in ascending order.
///
/// Panics if `n` is 0. Expected O(n^(1/4) + d log d) for d divisors.
///
/// ```
/// assert_eq!(library::number_theory::divisors(12), [1, 2, 3, 4, 6, 12]);
/// ```
#[track_caller]
pub fn divisors(n: u64) -> Vec<u64> {
    let mut divisors = vec![1];
    for (prime, exponent) in prime_powers(n) {
        for i in 0..divisors.len() * exponent as usize {
            divisors.push(divisors[i] * prime);
        }
    }
    divisors.sort_unstable();
    divisors
}

/// A divisor of an odd composite, other than 1 and itself.
fn proper_divisor(composite: u64) -> u64 {
    let mut shift = 1;
    loop {
        match walk_to_divisor(composite, shift) {
            divisor if divisor < composite => return divisor,
            _ => shift += 1,
        }
    }
}

/// Repeats `x -> x^2 - shift` until the walk meets itself modulo a divisor of `n`, and returns that
/// divisor. With bad luck it is `n`.
fn walk_to_divisor(n: u64, shift: u64) -> u64 {
    let ring = Montgomery::modulo(n);
    let step = |x| ring.minus(ring.times(x, x), shift);
    let (mut x, mut batches) = (2, 1);
    loop {
        let anchor = x;
        for _ in 0..batches {
            let (before, mut product) = (x, 1);
            for _ in 0..BATCH {
                x = step(x);
                product = ring.times(product, x.abs_diff(anchor));
            }
            if gcd(product, n) == 1 {
                continue;
            }
            // One step at a time, so that two factors in the same batch stay apart.
            x = before;
            loop {
                x = step(x);
                match gcd(x.abs_diff(anchor), n) {
                    1 => {}
                    divisor => return divisor,
                }
            }
        }
        batches *= 2;
    }
}
