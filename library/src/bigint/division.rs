//! Division: long division when the divisor or the quotient is short, and otherwise a product with
//! Newton's reciprocal. B is the base of the limbs.

use super::limbs::{add, BASE};
use super::value::BigInt;

/// Up to so many limbs in the divisor or the quotient, long division is faster.
const MAX_DIRECT: usize = 48;

impl BigInt {
    /// `(self / divisor, self % divisor)`. The remainder has the sign of `self`.
    ///
    /// Panics if the divisor is 0. O(n log n).
    ///
    /// ```
    /// use library::bigint::BigInt;
    ///
    /// assert_eq!(BigInt::from(-7).div_rem(&2.into()), ((-3).into(), (-1).into()));
    /// ```
    #[track_caller]
    pub fn div_rem(&self, divisor: &Self) -> (Self, Self) {
        assert!(!divisor.is_zero(), "the divisor is 0");
        let (a, b) = (&self.limbs, &divisor.limbs);
        let (quotient, remainder) = match (a.len() + 1).saturating_sub(b.len()) {
            0 => (Vec::new(), a.clone()),
            len if len.min(b.len()) <= MAX_DIRECT => long_division(a, b),
            len => by_reciprocal(self.abs(), &divisor.abs(), len),
        };
        (
            Self::from_limbs(self.is_negative != divisor.is_negative, quotient),
            Self::from_limbs(self.is_negative, remainder),
        )
    }

    /// The remainder from 0 up to the divisor's size. It panics and costs as [`div_rem`](Self::div_rem).
    ///
    /// ```
    /// assert_eq!(library::bigint::BigInt::from(-7).rem_euclid(&5.into()), 3.into());
    /// ```
    #[track_caller]
    pub fn rem_euclid(&self, divisor: &Self) -> Self {
        match self.div_rem(divisor).1 {
            remainder if remainder.is_negative => remainder + divisor.abs(),
            remainder => remainder,
        }
    }

    /// Times B^count.
    fn raised(mut self, count: usize) -> Self {
        self.limbs.splice(..0, std::iter::repeat(0).take(count));
        Self::from_limbs(self.is_negative, self.limbs)
    }

    /// Over B^count, rounded towards zero.
    fn lowered(&self, count: usize) -> Self {
        let limbs = self.limbs.get(count..).unwrap_or_default();
        Self::from_limbs(self.is_negative, limbs.to_vec())
    }
}

/// `a` must be at least as long as `b`.
fn long_division(a: &[u32], b: &[u32]) -> (Vec<u32>, Vec<u32>) {
    let value = |limbs: &[u32]| {
        limbs
            .iter()
            .rfold(0, |sum, &limb| sum * BASE as u128 + limb as u128)
    };
    let top = b.len().saturating_sub(2);
    let (mut rest, mut quotient) = ([a, &[0]].concat(), vec![0; a.len() - b.len() + 1]);
    for (i, limb) in quotient.iter_mut().enumerate().rev() {
        let window = &mut rest[i..=i + b.len()];
        // Two limbs of the divisor give a guess that is too large by at most 2.
        *limb = (value(&window[top..]) / value(&b[top..])).min(BASE as u128 - 1) as u32;
        let mut is_negative = subtract_multiple(window, b, *limb);
        while is_negative {
            *limb -= 1;
            is_negative = !add(window, b);
        }
    }
    (quotient, rest)
}

/// `a -= b * factor`, where `a` has one limb more. It tells whether a borrow is left over.
fn subtract_multiple(a: &mut [u32], b: &[u32], factor: u32) -> bool {
    let (base, mut borrow) = (BASE as u64, 0);
    for (limb, &term) in a.iter_mut().zip(b.iter().chain(&[0])) {
        let taken = term as u64 * factor as u64 + borrow;
        borrow = (taken + (base - 1 - *limb as u64)) / base;
        *limb = (borrow * base + *limb as u64 - taken) as u32;
    }
    borrow > 0
}

/// For positive numbers, and a quotient of up to `len` limbs. The estimate is off by a few units.
fn by_reciprocal(a: BigInt, b: &BigInt, len: usize) -> (Vec<u32>, Vec<u32>) {
    let estimate = a.lowered(b.limbs.len() - 2).times(&reciprocal(b, len));
    let mut quotient = estimate.lowered(len + 2);
    let mut remainder = a - quotient.times(b);
    while remainder.is_negative {
        (quotient, remainder) = (quotient - 1u64, remainder + b);
    }
    while remainder >= *b {
        (quotient, remainder) = (quotient + 1u64, remainder - b);
    }
    (quotient.limbs, remainder.limbs)
}

/// B^(n + precision) / b, within 4, for a positive `b` of n limbs.
///
/// That is at most B^(precision + 1). So cutting `b` to `precision + 3` limbs changes it by under 1, and
/// so does the error that is left after Newton's step from just over half the precision.
fn reciprocal(b: &BigInt, precision: usize) -> BigInt {
    let b = b.lowered(b.limbs.len().saturating_sub(precision + 3));
    let (len, half) = (b.limbs.len(), precision / 2 + 2);
    let power = |exponent| BigInt::from(1u64).raised(exponent);
    if precision <= MAX_DIRECT {
        return BigInt::from_limbs(
            false,
            long_division(&power(len + precision).limbs, &b.limbs).0,
        );
    }
    let rough = reciprocal(&b, half);
    let error = power(len + half) - b.times(&rough);
    // The error's lower limbs would add under 1.
    let dropped = (len + half).saturating_sub(precision + 2);
    let step = error.lowered(dropped).times(&rough);
    rough.raised(precision - half) + step.lowered(len + 2 * half - precision - dropped)
}
