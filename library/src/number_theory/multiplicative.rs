//! Multiplicative functions: `f(a b) = f(a) f(b)` when `a` and `b` are coprime.

use super::{factorize::prime_powers, sieve::Sieve};
use std::ops::Mul;

/// The table of a multiplicative function on `0..=limit`. `at_power(p, e)` gives its value at `p^e`,
/// and is called once for each prime power. Entry 0 is 0.
///
/// Panics unless `limit < 2^32`. O(limit log log limit).
///
/// ```
/// let divisor_counts = library::number_theory::multiplicative_table(6, |_, e| e + 1);
/// assert_eq!(divisor_counts, [0, 1, 2, 2, 3, 2, 4]);
/// ```
#[track_caller]
pub fn multiplicative_table<T: Copy + From<bool> + Mul<Output = T>>(
    limit: usize,
    mut at_power: impl FnMut(usize, u32) -> T,
) -> Vec<T> {
    let sieve = Sieve::up_to(limit);
    let mut table = vec![T::from(true); limit + 1];
    table[0] = T::from(false);
    for n in 2..=limit {
        let prime = sieve.smallest_factor(n) as u32;
        let (mut rest, mut power, mut exponent) = (n as u32 / prime, prime, 1);
        while rest % prime == 0 {
            (rest, power, exponent) = (rest / prime, power * prime, exponent + 1);
        }
        table[n] = match rest {
            1 => at_power(prime as usize, exponent),
            _ => table[rest as usize] * table[power as usize],
        };
    }
    table
}

/// Euler's φ on `0..=limit`. Entry 0 is 0. Panics unless `limit < 2^32`. O(limit log log limit).
///
/// ```
/// assert_eq!(library::number_theory::totient_table(6), [0, 1, 1, 2, 2, 4, 2]);
/// ```
#[track_caller]
pub fn totient_table(limit: usize) -> Vec<usize> {
    multiplicative_table(limit, |prime, exponent| {
        (prime - 1) * prime.pow(exponent - 1)
    })
}

/// Möbius' μ on `0..=limit`. Entry 0 is 0. Panics unless `limit < 2^32`. O(limit log log limit).
///
/// ```
/// assert_eq!(library::number_theory::mobius_table(6), [0, 1, -1, -1, 0, -1, 1]);
/// ```
#[track_caller]
pub fn mobius_table(limit: usize) -> Vec<i32> {
    multiplicative_table(limit, |_, exponent| -i32::from(exponent == 1))
}

/// Euler's φ: how many of `1..=n` are coprime to `n`. Panics if `n` is 0. Expected O(n^(1/4)).
///
/// ```
/// assert_eq!(library::number_theory::totient(100), 40);
/// ```
#[track_caller]
pub fn totient(n: u64) -> u64 {
    let primes = prime_powers(n).into_iter();
    primes.fold(n, |count, (prime, _)| count - count / prime)
}
