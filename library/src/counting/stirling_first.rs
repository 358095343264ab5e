//! Stirling numbers of the first kind: the coefficients of `x (x + 1) ... (x + n - 1)`.

use crate::{convolution::convolve, modint::ModInt, polynomial::taylor_shift};

/// Entry `k`, for `k` in `0..=n`, counts the permutations of `n` items that have `k` cycles. For the
/// signed numbers, negate the entries where `n - k` is odd.
///
/// Panics unless every prime factor of the modulus is above `n / 2`. O(n log n).
///
/// ```
/// let row = library::counting::stirling_first_row::<101>(4);
/// assert_eq!(row, [0, 6, 11, 6, 1].map(Into::into));
/// ```
#[track_caller]
pub fn stirling_first_row<const M: u32>(n: usize) -> Vec<ModInt<M>> {
    if n == 0 {
        return vec![1.into()];
    }
    // The second half of the factors is the first half, shifted.
    let half = stirling_first_row(n / 2);
    let row = convolve(&half, &taylor_shift(&half, ModInt::from(n / 2)));
    match n % 2 {
        0 => row,
        _ => convolve(&row, &[ModInt::from(n - 1), 1.into()]),
    }
}
