//! Square roots modulo a prime, by Tonelli and Shanks' method.

use super::power::{mul_mod, pow_mod};
use super::primality::is_prime;

/// The smaller square root of `value` modulo `prime`, or `None` if there is none. The other root
/// is its negative.
///
/// Panics unless `prime` is prime. O(log^2 prime).
///
/// ```
/// use library::number_theory::sqrt_mod;
///
/// assert_eq!(sqrt_mod(2, 7), Some(3));
/// assert_eq!(sqrt_mod(3, 7), None);
/// ```
#[track_caller]
pub fn sqrt_mod(value: u64, prime: u64) -> Option<u64> {
    assert!(is_prime(prime), "the modulus {prime} is not prime");
    let value = value % prime;
    if value < 2 {
        return Some(value);
    }
    let is_square = |x| pow_mod(x, prime / 2, prime) == 1;
    if !is_square(value) {
        return None;
    }
    let twos = (prime - 1).trailing_zeros();
    let odd = prime >> twos;
    let mut correction = pow_mod((2..prime).find(|&x| !is_square(x))?, odd, prime);
    // Throughout, root^2 = value * error. The error's order is a power of two, and falls to 1.
    let mut root = pow_mod(value, odd / 2 + 1, prime);
    let mut error = pow_mod(value, odd, prime);
    for level in (0..twos - 1).rev() {
        let squared = mul_mod(correction, correction, prime);
        if pow_mod(error, 1 << level, prime) != 1 {
            root = mul_mod(root, correction, prime);
            error = mul_mod(error, squared, prime);
        }
        correction = squared;
    }
    Some(root.min(prime - root))
}
