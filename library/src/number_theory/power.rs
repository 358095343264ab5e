//! Powers by repeated squaring.

/// `base` to the power `exponent`, modulo `modulus`, with 0^0 = 1.
///
/// Panics if the modulus is 0. O(log exponent).
///
/// ```
/// assert_eq!(library::number_theory::pow_mod(2, 10, 1000), 24);
/// ```
#[track_caller]
pub fn pow_mod(base: u64, exponent: u64, modulus: u64) -> u64 {
    assert!(modulus > 0, "the modulus is 0");
    power(1 % modulus, base, exponent, |a, b| mul_mod(a, b, modulus))
}

pub fn mul_mod(a: u64, b: u64, modulus: u64) -> u64 {
    (a as u128 * b as u128 % modulus as u128) as u64
}

/// `start * base^exponent`, where `times` multiplies.
pub fn power<T: Copy>(start: T, mut base: T, mut exponent: u64, times: impl Fn(T, T) -> T) -> T {
    let mut product = start;
    while exponent > 0 {
        if exponent % 2 == 1 {
            product = times(product, base);
        }
        base = times(base, base);
        exponent /= 2;
    }
    product
}

/// `base^exponent`, for values that are costly to multiply. It squares no more often than it must, and
/// gives `times` the same reference twice for a square.
pub fn large_power<T>(one: T, base: &T, exponent: u64, times: impl Fn(&T, &T) -> T) -> T {
    let bits = 0..u64::BITS - exponent.leading_zeros();
    bits.rfold(one, |power, bit| match times(&power, &power) {
        square if exponent >> bit & 1 == 1 => times(&square, base),
        square => square,
    })
}
