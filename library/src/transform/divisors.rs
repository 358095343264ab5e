//! Sums over divisors and multiples, one prime at a time. Entry `i` belongs to the number `i`, and
//! entry 0 takes no part.

use crate::number_theory::Sieve;
use std::ops::{Add, Sub};

/// Replaces each entry `i >= 1` by the sum of the entries at the divisors of `i`. They may be integers
/// or residues.
///
/// Panics if there are more than 2^32. O(n log log n).
///
/// ```
/// let mut values = [0, 1, 1, 1, 1];
/// library::transform::divisor_sums(&mut values);
/// assert_eq!(values, [0, 1, 2, 2, 3]);
/// ```
#[track_caller]
pub fn divisor_sums<T: Copy + Add<Output = T>>(values: &mut [T]) {
    for_each_pair(values, false, |low, high| (low, high + low));
}

/// Undoes [`divisor_sums`], with the same constraints and cost. It is Möbius' inversion.
///
/// ```
/// let mut values = [0, 1, 2, 2, 3];
/// library::transform::inverse_divisor_sums(&mut values);
/// assert_eq!(values, [0, 1, 1, 1, 1]);
/// ```
#[track_caller]
pub fn inverse_divisor_sums<T: Copy + Sub<Output = T>>(values: &mut [T]) {
    for_each_pair(values, true, |low, high| (low, high - low));
}

/// As [`divisor_sums`], over the multiples of `i`.
///
/// ```
/// let mut values = [0, 1, 1, 1, 1];
/// library::transform::multiple_sums(&mut values);
/// assert_eq!(values, [0, 4, 2, 1, 1]);
/// ```
#[track_caller]
pub fn multiple_sums<T: Copy + Add<Output = T>>(values: &mut [T]) {
    for_each_pair(values, true, |low, high| (low + high, high));
}

/// Undoes [`multiple_sums`], with the same constraints and cost.
///
/// ```
/// let mut values = [0, 4, 2, 1, 1];
/// library::transform::inverse_multiple_sums(&mut values);
/// assert_eq!(values, [0, 1, 1, 1, 1]);
/// ```
#[track_caller]
pub fn inverse_multiple_sums<T: Copy + Sub<Output = T>>(values: &mut [T]) {
    for_each_pair(values, false, |low, high| (low - high, high));
}

/// Applies `step` to the entries `i` and `i * prime`.
#[track_caller]
fn for_each_pair<T: Copy>(values: &mut [T], descending: bool, step: impl Fn(T, T) -> (T, T)) {
    let last = values.len().saturating_sub(1);
    for prime in Sieve::up_to(last).primes() {
        let count = last / prime;
        for turn in 0..count {
            let i = if descending { count - turn } else { turn + 1 };
            (values[i], values[i * prime]) = step(values[i], values[i * prime]);
        }
    }
}
