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

/// The least common multiple, which is 0 if either number is. Panics unless it fits 64 bits.
/// O(log min(a, b)).
///
/// ```
/// assert_eq!(library::number_theory::lcm(12, 18), 36);
/// ```
#[track_caller]
pub fn lcm(a: u64, b: u64) -> u64 {
    match (a / gcd(a, b).max(1)).checked_mul(b) {
        Some(multiple) => multiple,
        None => panic!("the least common multiple of {a} and {b} does not fit 64 bits"),
    }
}

/// `(g, x, y)`, where `g` is the greatest common divisor and `a x + b y = g`. Unless `a` or `b` is 0,
/// `|x| <= |b| / g` and `|y| <= |a| / g`.
///
/// Panics if `g` is 2^63, which no `i64` holds. O(log min(|a|, |b|)).
///
/// ```
/// assert_eq!(library::number_theory::extended_gcd(12, -18), (6, -1, -1));
/// ```
#[track_caller]
pub fn extended_gcd(a: i64, b: i64) -> (i64, i64, i64) {
    // Each row is a remainder, and the factors of `a` and `b` that give it.
    let (mut row, mut next) = ([a as i128, 1, 0], [b as i128, 0, 1]);
    while next[0] != 0 {
        let quotient = row[0] / next[0];
        (row, next) = (next, [0, 1, 2].map(|i| row[i] - quotient * next[i]));
    }
    let [gcd, x, y] = row.map(|entry| entry * row[0].signum());
    let gcd = gcd.try_into().expect("the greatest common divisor is 2^63");
    (gcd, x as i64, y as i64)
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
