//! Stirling numbers of the second kind: S(n, k) is the sum of `(-1)^j / j! * i^n / i!` over `i + j = k`.

use super::power_sum::powers_up_to;
use crate::{binomial::Factorials, convolution::convolve, modint::ModInt};

/// Entry `k`, for `k` in `0..=n`, counts the ways to split `n` different items into `k` nonempty
/// groups that have no order.
///
/// Panics unless every prime factor of the modulus is above `n`. O(n log n).
///
/// ```
/// let row = library::counting::stirling_second_row::<101>(4);
/// assert_eq!(row, [0, 1, 7, 6, 1].map(Into::into));
/// ```
#[track_caller]
pub fn stirling_second_row<const M: u32>(n: usize) -> Vec<ModInt<M>> {
    let table = Factorials::up_to(n);
    let mut powers = powers_up_to(n, n as u64);
    let mut alternating = Vec::with_capacity(n + 1);
    for (i, power) in powers.iter_mut().enumerate() {
        let weight = table.inverse_factorial(i);
        *power *= weight;
        alternating.push(if i % 2 == 0 { weight } else { -weight });
    }
    let mut row = convolve(&powers, &alternating);
    row.truncate(n + 1);
    row
}
