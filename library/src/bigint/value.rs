//! The type of big integers.

use super::limbs::{add, compare, subtract};
use super::product::multiply;
use crate::number_theory::large_power;
use std::cmp::Ordering;

/// An integer of any size.
///
/// `+ - * / %` take a `BigInt`, owned or borrowed, on either side, or any integer on the right. As for
/// Rust's integers, `/` rounds towards zero, and panics if the divisor is 0. Sums cost O(n), and the
/// others O(n log n). `Io` reads and prints it, and `parse` and `to_string` work too, all in O(n).
///
/// ```
/// use library::bigint::BigInt;
///
/// let factorial: BigInt = (1..=25).product();
/// assert_eq!(factorial.to_string(), "15511210043330985984000000");
/// assert_eq!((BigInt::from(2).pow(100) - 1) % 1000, BigInt::from(375));
/// assert!("-12".parse::<BigInt>().unwrap() < factorial);
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct BigInt {
    /// Never for 0.
    pub(super) is_negative: bool,
    /// The lowest first. The last is never 0.
    pub(super) limbs: Vec<u32>,
}

impl BigInt {
    /// Whether it is 0. O(1).
    pub fn is_zero(&self) -> bool {
        self.limbs.is_empty()
    }

    /// Whether it is below 0. O(1).
    pub fn is_negative(&self) -> bool {
        self.is_negative
    }

    /// The number without its sign. O(n).
    pub fn abs(&self) -> Self {
        Self::from_limbs(false, self.limbs.clone())
    }

    /// This number to a power, with 0^0 = 1. O(n log n + log exponent) for a result of n digits.
    /// [`BigInt`] has an example.
    pub fn pow(&self, exponent: u64) -> Self {
        large_power(Self::from(1u64), self, exponent, Self::times)
    }

    pub(super) fn from_limbs(is_negative: bool, mut limbs: Vec<u32>) -> Self {
        while limbs.last() == Some(&0) {
            limbs.pop();
        }
        let is_negative = is_negative && !limbs.is_empty();
        Self { is_negative, limbs }
    }

    pub(super) fn plus(mut self, mut other: Self) -> Self {
        if compare(&self.limbs, &other.limbs).is_lt() {
            std::mem::swap(&mut self, &mut other);
        }
        if self.is_negative != other.is_negative {
            subtract(&mut self.limbs, &other.limbs);
        } else if add(&mut self.limbs, &other.limbs) {
            self.limbs.push(1);
        }
        Self::from_limbs(self.is_negative, self.limbs)
    }

    pub(super) fn times(&self, other: &Self) -> Self {
        if self.is_zero() || other.is_zero() {
            return Self::default();
        }
        let is_negative = self.is_negative != other.is_negative;
        Self::from_limbs(is_negative, multiply(&self.limbs, &other.limbs))
    }
}

impl Ord for BigInt {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_size = || match self.is_negative {
            true => compare(&other.limbs, &self.limbs),
            false => compare(&self.limbs, &other.limbs),
        };
        other.is_negative.cmp(&self.is_negative).then_with(by_size)
    }
}

impl PartialOrd for BigInt {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
