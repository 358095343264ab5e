//! The inverses of the first integers. `counting` exports them, and series are built on them.

use crate::modint::ModInt;

/// The table whose entry `i` is `1 / i`, for `i` in `1..=limit`. Entry 0 is 0.
///
/// Panics unless every prime factor of the modulus is above `limit`. O(limit).
///
/// ```
/// let inverses = library::counting::inverses::<7>(3);
/// assert_eq!(inverses, [0, 1, 4, 5].map(Into::into));
/// ```
#[track_caller]
pub fn inverses<const M: u32>(limit: usize) -> Vec<ModInt<M>> {
    let modulus = ModInt::<M>::modulus();
    let mut table = vec![ModInt::from(1); limit + 1];
    table[0] = ModInt::default();
    for i in 2..=limit {
        table[i] = if i % 2 == 0 && modulus % 2 == 1 {
            let twice = table[i / 2].value();
            ModInt::from_reduced((twice + twice % 2 * modulus) / 2)
        } else {
            // quotient * i + remainder is 0, so 1 / i is -quotient / remainder.
            let (quotient, remainder) = (modulus / i as u32, modulus % i as u32);
            assert!(remainder > 0, "{i} has no inverse modulo {modulus}");
            table[remainder as usize] * ModInt::from_reduced(modulus - quotient)
        };
    }
    table
}
