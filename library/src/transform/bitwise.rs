//! Transforms of values whose indices are sets of bits. Each applies one step to every pair of indices
//! that differ in one bit.

use crate::series::{constraints::expect_inverse, elementwise::scale};
use crate::{modint::ModInt, simd::vectorized};
use std::ops::{Add, Sub};

/// Pairs within so many values are too near for a plain loop of vectors.
const BLOCK: usize = 1 << 8;

/// Replaces entry `s` by the sum of the entries of all subsets of `s`. They may be integers or residues.
///
/// Panics unless the length is a power of two. O(n log n).
///
/// ```
/// let mut values = [1, 2, 3, 4];
/// library::transform::subset_sums(&mut values);
/// assert_eq!(values, [1, 3, 4, 10]);
/// ```
#[track_caller]
pub fn subset_sums<T: Copy + Add<Output = T>>(values: &mut [T]) {
    for_each_pair(values, |low, high| (low, high + low));
}

/// Undoes [`subset_sums`], with the same constraints and cost.
///
/// ```
/// let mut values = [1, 3, 4, 10];
/// library::transform::inverse_subset_sums(&mut values);
/// assert_eq!(values, [1, 2, 3, 4]);
/// ```
#[track_caller]
pub fn inverse_subset_sums<T: Copy + Sub<Output = T>>(values: &mut [T]) {
    for_each_pair(values, |low, high| (low, high - low));
}

/// As [`subset_sums`], over the supersets of `s`.
///
/// ```
/// let mut values = [1, 2, 3, 4];
/// library::transform::superset_sums(&mut values);
/// assert_eq!(values, [10, 6, 7, 4]);
/// ```
#[track_caller]
pub fn superset_sums<T: Copy + Add<Output = T>>(values: &mut [T]) {
    for_each_pair(values, |low, high| (low + high, high));
}

/// Undoes [`superset_sums`], with the same constraints and cost.
///
/// ```
/// let mut values = [10, 6, 7, 4];
/// library::transform::inverse_superset_sums(&mut values);
/// assert_eq!(values, [1, 2, 3, 4]);
/// ```
#[track_caller]
pub fn inverse_superset_sums<T: Copy + Sub<Output = T>>(values: &mut [T]) {
    for_each_pair(values, |low, high| (low - high, high));
}

/// Replaces entry `s` by the sum of all entries `t`, each with a minus if `s & t` has an odd number of
/// bits. They may be signed integers or residues. Doing it twice multiplies by the length.
///
/// Panics unless the length is a power of two. O(n log n).
///
/// ```
/// let mut values = [1, 2, 3, 4];
/// library::transform::walsh_hadamard(&mut values);
/// assert_eq!(values, [10, -2, -4, 0]);
/// ```
#[track_caller]
pub fn walsh_hadamard<T: Copy + Add<Output = T> + Sub<Output = T>>(values: &mut [T]) {
    for_each_pair(values, |low, high| (low + high, low - high));
}

/// Undoes [`walsh_hadamard`] on residues. It also panics unless the length has an inverse.
///
/// ```
/// use library::{modint::ModInt, transform::inverse_walsh_hadamard};
///
/// let mut values = [10, -2, -4, 0].map(ModInt::<101>::from);
/// inverse_walsh_hadamard(&mut values);
/// assert_eq!(values, [1, 2, 3, 4].map(ModInt::from));
/// ```
#[track_caller]
pub fn inverse_walsh_hadamard<const M: u32>(values: &mut [ModInt<M>]) {
    walsh_hadamard(values);
    scale(values, expect_inverse(values.len().into(), "the length"));
}

#[track_caller]
fn for_each_pair<T: Copy>(values: &mut [T], step: impl Fn(T, T) -> (T, T) + Copy) {
    let len = values.len();
    assert!(
        len.is_power_of_two(),
        "expected a length that is a power of two, found {len}"
    );
    vectorized(
        #[inline(always)]
        || {
            let mut spare = Aligned([values[0]; BLOCK]);
            if len < BLOCK {
                return by_rotation(values, &mut spare.0[..len], step);
            }
            // Two halves are joined as soon as both are done, while they are in the cache.
            for end in (BLOCK..=len).step_by(BLOCK) {
                by_rotation(&mut values[end - BLOCK..][..BLOCK], &mut spare.0, step);
                for bit in BLOCK.ilog2()..end.trailing_zeros() {
                    let (lows, highs) = values[end - (2 << bit)..end].split_at_mut(1 << bit);
                    for (low, high) in lows.iter_mut().zip(highs) {
                        (*low, *high) = step(*low, *high);
                    }
                }
            }
        },
    );
}

/// A vector that straddles two cache lines takes twice as long.
#[repr(align(64))]
struct Aligned<T>(T);

/// Each round takes the lowest bit of the indices, and makes it the highest. So all rounds are the same
/// long loop, which suits vectors where near pairs would not.
#[inline(always)]
fn by_rotation<'a, T: Copy>(
    mut from: &'a mut [T],
    mut to: &'a mut [T],
    step: impl Fn(T, T) -> (T, T),
) {
    let rounds = from.len().ilog2();
    for _ in 0..rounds {
        let (lows, highs) = to.split_at_mut(from.len() / 2);
        for ((low, high), pair) in lows.iter_mut().zip(highs).zip(from.chunks_exact(2)) {
            (*low, *high) = step(pair[0], pair[1]);
        }
        (from, to) = (to, from);
    }
    if rounds % 2 == 1 {
        to.copy_from_slice(from);
    }
}
