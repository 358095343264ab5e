//! The Miller-Rabin test, with bases that are known to make no mistake.

use super::{montgomery::Montgomery, power::power};

/// Jaeschke's bases, which are enough below 2^32.
const NARROW_BASES: &[u64] = &[2, 7, 61];
/// Sinclair's bases, which are enough below 2^64.
const WIDE_BASES: &[u64] = &[2, 325, 9375, 28178, 450775, 9780504, 1795265022];

/// Whether `n` is prime. It is exact for every `n`. O(log n).
///
/// ```
/// use library::number_theory::is_prime;
///
/// assert!(is_prime((1 << 61) - 1) && !is_prime(1));
/// ```
pub fn is_prime(n: u64) -> bool {
    if n < 3 || n % 2 == 0 {
        return n == 2;
    }
    let ring = Montgomery::modulo(n);
    let one = ring.form_of(1);
    let twos = (n - 1).trailing_zeros();
    // Modulo a prime, base^(n - 1) is 1, and only 1 and -1 square to 1.
    let passes = |&base: &u64| {
        let mut x = power(one, ring.form_of(base), n >> twos, |a, b| ring.times(a, b));
        let mut passed = x == one || base == n;
        for _ in 0..twos {
            passed |= x == n - one;
            x = ring.times(x, x);
        }
        passed
    };
    let bases = if n >> 32 == 0 {
        NARROW_BASES
    } else {
        WIDE_BASES
    };
    bases.iter().all(passes)
}
