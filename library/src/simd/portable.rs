//! Vectors as arrays, for the compiler to vectorize as it can.

use super::*;
use std::{array::from_fn, ops::*};

pub type Ints = [u32; 8];
pub type Floats = [f64; 4];

macro_rules! lanewise {
	($($method:ident = $operation:expr),*) => {$(
		#[inline]
		fn $method(mut self, other: Self) -> Self {
			for i in 0..Self::LANES {
				self[i] = $operation(self[i], other[i]);
			}
			self
		}
	)*};
}

impl Lanes for Ints {
    type Lane = u32;
    fn splat(value: u32) -> Self {
        [value; 8]
    }
    lanewise!(
        plus = u32::wrapping_add,
        minus = u32::wrapping_sub,
        times = u32::wrapping_mul
    );
}

impl IntLanes for Ints {
    lanewise!(
        least = u32::min,
        times_high = |x, y| ((x as u64 * y as u64) >> 32) as u32
    );

    fn sliding_sum(window: &[u32], factors: &[u32]) -> (Self, Self) {
        let mut sums = [0; 8];
        for i in 0..8 {
            for lane in 0..8 {
                sums[lane] += factors[i] as u64 * window[8 - i + lane] as u64;
            }
        }
        (sums.map(|x| x as u32), sums.map(|x| (x >> 32) as u32))
    }
}

impl Lanes for Floats {
    type Lane = f64;
    fn splat(value: f64) -> Self {
        [value; 4]
    }
    lanewise!(plus = f64::add, minus = f64::sub, times = f64::mul);
}

impl FloatLanes for Floats {
    lanewise!(most = f64::max);

    fn times_plus(self, factor: Self, term: Self) -> Self {
        self.times(factor).plus(term)
    }

    fn times_from(self, factor: Self, term: Self) -> Self {
        term.minus(self.times(factor))
    }

    fn fused_from(self, factor: Self, term: Self) -> Self {
        from_fn(|i| self[i].mul_add(-factor[i], term[i]))
    }

    fn from_ints(ints: &[u32]) -> Self {
        from_fn(|i| ints[i] as f64)
    }
}
