//! Vectors as arrays, for the compiler to vectorize as it can.

use super::lanes::*;

pub(crate) type Ints = [u32; 8];

macro_rules! lanewise {
    ($($method:ident = $operation:expr;)*) => {$(
        #[inline(always)]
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
    lanewise! {
        plus = u32::wrapping_add;
        minus = u32::wrapping_sub;
        times = u32::wrapping_mul;
    }
}

impl IntLanes for Ints {
    lanewise! {
        least = u32::min;
        times_high = high_product;
    }

    #[inline(always)]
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

fn high_product(a: u32, b: u32) -> u32 {
    ((a as u64 * b as u64) >> 32) as u32
}
