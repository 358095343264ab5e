//! Partition numbers, by Euler's pentagonal number theorem: their series is the inverse of the sum
//! of `(-1)^k x^(k (3k - 1) / 2)` over all integers `k`.

use crate::{modint::ModInt, series::inverse};

/// Entry `n`, for `n` in `0..=limit`, counts the ways to write `n` as a sum of positive integers,
/// where their order does not matter.
///
/// It takes any modulus. O(limit log limit).
///
/// ```
/// let counts = library::counting::partitions::<1000>(5);
/// assert_eq!(counts, [1, 1, 2, 3, 5, 7].map(Into::into));
/// ```
#[track_caller]
pub fn partitions<const M: u32>(limit: usize) -> Vec<ModInt<M>> {
    let mut euler = vec![ModInt::default(); limit + 1];
    let (mut k, mut pentagonal, mut sign) = (0, 0, ModInt::from(1));
    while pentagonal <= limit {
        euler[pentagonal] = sign;
        if let Some(of_minus_k) = euler.get_mut(pentagonal + k) {
            *of_minus_k = sign;
        }
        pentagonal += 3 * k + 1;
        k += 1;
        sign = -sign;
    }
    inverse(&euler, limit + 1)
}
