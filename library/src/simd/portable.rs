//! Vectors as arrays, for the compiler to vectorize as it can.

use super::lanes::*;

pub(crate) type Ints = [u32; 8];
pub(crate) type Floats = [f64; 4];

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

impl Lanes for Floats {
    type Lane = f64;
    fn splat(value: f64) -> Self {
        [value; 4]
    }
    lanewise! {
        plus = std::ops::Add::add;
        minus = std::ops::Sub::sub;
        times = std::ops::Mul::mul;
    }
}

impl FloatLanes for Floats {
    fn times_plus(self, factor: Self, term: Self) -> Self {
        self.times(factor).plus(term)
    }

    fn times_from(self, factor: Self, term: Self) -> Self {
        term.minus(self.times(factor))
    }

    fn fused_from(self, factor: Self, term: Self) -> Self {
        std::array::from_fn(|i| self[i].mul_add(-factor[i], term[i]))
    }

    fn load_ints(from: &[u32]) -> Self {
        std::array::from_fn(|i| from[i] as i32 as f64)
    }

    fn store_ints(self, to: &mut [u32]) {
        to[..4].copy_from_slice(&self.map(|x| x as i32 as u32));
    }
}
