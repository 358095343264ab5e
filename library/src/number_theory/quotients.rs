//! The O(sqrt n) different values of `n / i`.

use std::ops::RangeInclusive;

/// The runs of `i` in `1..=n` over which `n / i` stays the same, in ascending order, each with that
/// quotient. It takes any `n`. O(1) for each of at most `2 sqrt n` runs.
///
/// ```
/// let blocks: Vec<_> = library::number_theory::quotient_blocks(7).collect();
/// assert_eq!(blocks, [(1..=1, 7), (2..=2, 3), (3..=3, 2), (4..=7, 1)]);
/// ```
pub fn quotient_blocks(n: u64) -> impl Iterator<Item = (RangeInclusive<u64>, u64)> {
    let mut last = 0;
    std::iter::from_fn(move || {
        let first = (last < n).then(|| last + 1)?;
        last = n / (n / first);
        Some((first..=last, n / first))
    })
}

/// Up to this, the quotient of two doubles rounds down to the right integer, and so does a square root.
const MAX_EXACT: u64 = 10u64.pow(15);

#[track_caller]
pub fn assert_exact(n: u64) {
    assert!(n <= MAX_EXACT, "expected a number up to 10^15, found {n}");
}

/// `n / divisor`, for `n` up to [`MAX_EXACT`]. Doubles divide several times faster than integers.
#[inline(always)]
pub fn quotient(n: u64, divisor: usize) -> u64 {
    (n as i64 as f64 / divisor as i64 as f64) as i64 as u64
}

/// The square root, rounded down, for `n` up to [`MAX_EXACT`].
pub fn root(n: u64) -> usize {
    (n as f64).sqrt() as usize
}
