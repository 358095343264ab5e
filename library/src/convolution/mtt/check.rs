//! Evaluation at a random point modulo a 50-bit prime. A wrong product of `n` coefficients has the
//! right value at fewer than `n` of the points.

use super::digits::{round_product, Digits};
use crate::simd::lanes::FloatLanes;
use std::hash::{BuildHasher, Hasher};

const PRIME: i128 = (1 << 50) - 27;

#[derive(Clone, Copy)]
pub(super) struct Point(i128);

impl Point {
    pub fn at(value: i128) -> Self {
        Self(value)
    }

    /// The system seeds it, so no input can be made to suit it.
    pub fn random() -> Self {
        let state = std::collections::hash_map::RandomState::new();
        Self(state.build_hasher().finish() as i128 % PRIME)
    }

    /// The point to a power of two.
    pub fn raised(self, exponent: usize) -> Self {
        Self((0..exponent.ilog2()).fold(self.0, |x, _| x * x % PRIME))
    }

    pub fn value_of(self, coefficients: impl DoubleEndedIterator<Item = i128>) -> i128 {
        coefficients.rfold(0, |sum, term| (sum * self.0 + term) % PRIME)
    }

    /// The value of a polynomial whose coefficients lie in a few vectors.
    pub fn value_of_lanes<V: FloatLanes>(self, vectors: &[V]) -> i128 {
        self.value_of(V::flatten(vectors).iter().map(|&x| x as i64 as i128))
    }

    /// The value of a polynomial of residues, each taken nearest to zero.
    #[inline(always)]
    pub fn value_of_residues<V: FloatLanes>(self, values: &[u32], digits: &Digits<V>) -> i128 {
        // Independent sums hide the latency of a step.
        let (step, mut sums) = (Horner::at(self.raised(4 * V::LANES)), [V::splat(0.0); 4]);
        for start in (0..values.len()).step_by(4 * V::LANES).rev() {
            for (i, sum) in sums.iter_mut().enumerate() {
                *sum = step.next(*sum, digits.balanced(values, start + i * V::LANES));
            }
        }
        self.value_of_lanes(&sums)
    }
}

pub(super) fn is_product(c: i128, a: i128, b: i128) -> bool {
    (a * b - c) % PRIME == 0
}

/// Horner's rule in every lane, exactly, in floating point.
pub(super) struct Horner<V> {
    point: V,
    ratio: V,
}

impl<V: FloatLanes> Horner<V> {
    #[inline(always)]
    pub fn at(Point(point): Point) -> Self {
        let point = ((point + PRIME / 2) % PRIME - PRIME / 2) as f64;
        Self {
            point: V::splat(point),
            ratio: V::splat(point / PRIME as f64),
        }
    }

    /// `sum * point + term`. With whole numbers, `|sum| < 2^52` and `|term| < 2^51`, the quotient is
    /// within one, and every step is a whole number below 2^52 but the rounded product.
    #[inline(always)]
    pub fn next(&self, sum: V, term: V) -> V {
        let (rounded, quotient) = (sum.times(self.point), round_product(sum, self.ratio));
        let excess = sum.fused_from(self.point, rounded);
        let rest = quotient.fused_from(V::splat(PRIME as f64), rounded);
        rest.plus(term.minus(excess))
    }
}
