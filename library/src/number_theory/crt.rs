//! The Chinese remainder theorem.

use super::euclid::{gcd, inverse_mod};
use super::power::mul_mod;

/// Solves `x = remainder (mod modulus)` for every pair `(remainder, modulus)` at once. It returns
/// the smallest solution and the least common multiple of the moduli, or `None` if there is no
/// solution. The moduli need not be coprime.
///
/// Panics if a modulus is 0, or if the least common multiple does not fit 64 bits.
/// O(n log modulus).
///
/// ```
/// use library::number_theory::crt;
///
/// assert_eq!(crt(&[(2, 6), (5, 9)]), Some((14, 18)));
/// assert_eq!(crt(&[(0, 2), (1, 4)]), None);
/// ```
#[track_caller]
pub fn crt(congruences: &[(u64, u64)]) -> Option<(u64, u64)> {
    let (mut solution, mut period) = (0, 1u64);
    for &(remainder, modulus) in congruences {
        assert!(modulus > 0, "a modulus is 0");
        // Adding whole periods keeps the earlier congruences, and must close this gap.
        let gap = (remainder as i128 - solution as i128).rem_euclid(modulus as i128) as u64;
        let common = gcd(period, modulus);
        if gap % common != 0 {
            return None;
        }
        let growth = modulus / common;
        let periods = mul_mod(gap / common, inverse_mod(period / common, growth)?, growth);
        let multiple = period
            .checked_mul(growth)
            .expect("the least common multiple of the moduli does not fit 64 bits");
        solution += periods * period;
        period = multiple;
    }
    Some((solution, period))
}
