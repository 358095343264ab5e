//! Euclid's algorithm.

/// The greatest common divisor of any two numbers, with `gcd(0, 0) = 0`. O(log min(a, b)).
///
/// ```
/// assert_eq!(library::number_theory::gcd(12, 18), 6);
/// ```
pub fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b > 0 {
        (a, b) = (b, a % b);
    }
    a
}

/// The inverse of `value` modulo `modulus`, or `None` if they share a factor.
///
/// Panics if the modulus is 0. O(log modulus).
///
/// ```
/// use library::number_theory::inverse_mod;
///
/// assert_eq!(inverse_mod(3, 10), Some(7));
/// assert_eq!(inverse_mod(4, 10), None);
/// ```
#[track_caller]
pub fn inverse_mod(value: u64, modulus: u64) -> Option<u64> {
    assert!(modulus > 0, "the modulus is 0");
    // Throughout, a = x * value and b = y * value, modulo the modulus.
    let (mut a, mut b) = (modulus, value);
    let (mut x, mut y) = (0, i128::from(modulus > 1));
    while b > 0 {
        (x, y) = (y, x - (a / b) as i128 * y);
        (a, b) = (b, a % b);
    }
    (a == 1).then_some(if x < 0 { x + modulus as i128 } else { x } as u64)
}
