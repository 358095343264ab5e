//! Random vectors and orders.

use super::generator::Random;
use super::interval::{Interval, Narrow};
use std::collections::HashMap;

impl Random {
    /// `len` uniform integers in a range. Panics if the range is empty. Expected O(len).
    #[track_caller]
    pub fn vec<T: Narrow>(&mut self, len: usize, range: impl Interval<T>) -> Vec<T> {
        let (first, count) = range.span();
        (0..len)
            .map(|_| T::narrow(first + self.below(count)))
            .collect()
    }

    /// `len` different integers of a range, in a uniform order. Panics if the range is empty, or
    /// has fewer. Expected O(len), however large the range is.
    ///
    /// ```
    /// let mut cells = library::random::Random::new(1).distinct(3, 1..=3);
    /// cells.sort();
    /// assert_eq!(cells, [1, 2, 3]);
    /// ```
    #[track_caller]
    pub fn distinct<T: Narrow>(&mut self, len: usize, range: impl Interval<T>) -> Vec<T> {
        let (first, count) = range.span();
        assert!(
            len as u128 <= count,
            "cannot take {len} distinct values from a range of {count}"
        );
        // The start of a shuffle of the whole range, which stores only the entries that moved.
        let mut moved = HashMap::new();
        let take = |i: i128| {
            let chosen = i + self.below(count - i as u128);
            let replacement = *moved.get(&i).unwrap_or(&i);
            T::narrow(first + moved.insert(chosen, replacement).unwrap_or(chosen))
        };
        (0..len as i128).map(take).collect()
    }

    /// Puts the values in a uniform order. Expected O(n).
    pub fn shuffle<T>(&mut self, values: &mut [T]) {
        for i in 1..values.len() {
            values.swap(i, self.range(0..=i));
        }
    }

    /// The integers of a range, in a uniform order. Expected O(n).
    ///
    /// ```
    /// let order = library::random::Random::new(1).permutation(1..=4);
    /// assert_eq!(order.iter().product::<i32>(), 24);
    /// ```
    pub fn permutation<T>(&mut self, range: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut values: Vec<T> = range.into_iter().collect();
        self.shuffle(&mut values);
        values
    }
}
