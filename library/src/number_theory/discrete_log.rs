//! Discrete logarithms, by Shanks' baby steps and giant steps.

use super::euclid::gcd;
use super::power::mul_mod;
use std::collections::HashMap;

/// The least `k` with `base^k = value` modulo `modulus`, or `None` if there is none. The base may
/// share a factor with the modulus, and 0^0 = 1.
///
/// Panics if the modulus is 0. O(sqrt modulus) time and memory.
///
/// ```
/// use library::number_theory::discrete_log;
///
/// assert_eq!(discrete_log(2, 24, 1000), Some(10));
/// assert_eq!(discrete_log(2, 3, 1000), None);
/// ```
#[track_caller]
pub fn discrete_log(base: u64, value: u64, mut modulus: u64) -> Option<u64> {
    assert!(modulus > 0, "the modulus is 0");
    // Throughout, `factor * base^(k - skipped) = value` is to be solved. Common factors are divided
    // out, until the base has an inverse.
    let (mut value, mut factor, mut skipped) = (value % modulus, 1 % modulus, 0);
    while factor != value {
        let common = gcd(base, modulus);
        if common == 1 {
            return Some(skipped + meet(factor, base, value, modulus)?);
        }
        if value % common != 0 {
            return None;
        }
        (value, modulus) = (value / common, modulus / common);
        factor = mul_mod(factor, base / common, modulus);
        skipped += 1;
    }
    Some(skipped)
}

/// The least positive `k` with `factor * base^k = value`. It is `giant * stride - baby`.
fn meet(mut factor: u64, base: u64, mut value: u64, modulus: u64) -> Option<u64> {
    let stride = (modulus as f64).sqrt() as u64 + 1;
    let (mut babies, mut leap) = (HashMap::with_capacity(stride as usize), 1);
    for baby in 0..stride {
        babies.insert(value, baby);
        value = mul_mod(value, base, modulus);
        leap = mul_mod(leap, base, modulus);
    }
    (1..=stride).find_map(|giant| {
        factor = mul_mod(factor, leap, modulus);
        Some(giant * stride - babies.get(&factor)?)
    })
}
