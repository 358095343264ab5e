//! Vectors as arrays, for the compiler to vectorize as it can.

use super::lanes::{FloatLanes, IntLanes, Lanes, ModularLanes};
use crate::memory::Plain;
use std::array::from_fn;
use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Array<T, const N: usize>([T; N]);

pub type Ints<const N: usize = 8> = Array<u32, N>;
pub type Floats = Array<f64, 4>;

impl<T: Copy, const N: usize> Array<T, N> {
    #[inline]
    fn zip(mut self, other: Self, operation: impl Fn(T, T) -> T) -> Self {
        for lane in 0..N {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }
}

macro_rules! operator {
    ($Operator:ident, $method:ident, $wrapping:ident) => {
        impl<const N: usize> $Operator for Ints<N> {
            type Output = Self;
            #[inline]
            fn $method(self, other: Self) -> Self {
                self.zip(other, u32::$wrapping)
            }
        }
        impl $Operator for Floats {
            type Output = Self;
            #[inline]
            fn $method(self, other: Self) -> Self {
                self.zip(other, f64::$method)
            }
        }
    };
}
operator!(Add, add, wrapping_add);
operator!(Sub, sub, wrapping_sub);
operator!(Mul, mul, wrapping_mul);

// SAFETY: it is a transparent array of plain items.
unsafe impl<T: Plain, const N: usize> Plain for Array<T, N> {}

// SAFETY: it is a transparent array of its lanes.
unsafe impl<T: Plain, const N: usize> Lanes for Array<T, N>
where
    Self: Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>,
{
    type Lane = T;

    #[inline]
    fn splat(value: T) -> Self {
        Self([value; N])
    }

    #[inline(never)]
    fn compiled<R>(body: impl FnOnce() -> R) -> R {
        body()
    }
}

impl<const N: usize> ModularLanes for Ints<N> {
    #[inline]
    fn min(self, other: Self) -> Self {
        self.zip(other, u32::min)
    }

    #[inline]
    fn mul_high(self, factor: Self) -> Self {
        self.zip(factor, |x, y| ((x as u64 * y as u64) >> 32) as u32)
    }
}

impl IntLanes for Ints {
    /// Longer ones do not fit the registers of most processors.
    type Bulk = Ints<4>;
    type Wide = Array<u64, 4>;

    #[inline]
    fn even_products(self, other: Self) -> Self::Wide {
        Array(from_fn(|i| self.0[2 * i] as u64 * other.0[2 * i] as u64))
    }

    #[inline]
    fn add_wide(x: Self::Wide, y: Self::Wide) -> Self::Wide {
        x.zip(y, u64::wrapping_add)
    }

    #[inline]
    fn low_halves(wide: Self::Wide) -> Self {
        Self(from_fn(|i| wide.0[i / 2] as u32))
    }

    #[inline]
    fn shrink_wide(wide: Self::Wide, bounds: Self) -> Self::Wide {
        Array(
            wide.0
                .map(|x| x.min(x.wrapping_sub((bounds.0[1] as u64) << 32))),
        )
    }

    #[inline]
    fn raise(wide: Self::Wide) -> Self::Wide {
        Array(wide.0.map(|x| x << 32))
    }

    #[inline]
    fn high_halves(even: Self::Wide, odd: Self::Wide) -> Self {
        Self(from_fn(|i| ([even, odd][i % 2].0[i / 2] >> 32) as u32))
    }
}

impl FloatLanes for Floats {
    const FUSES: bool = false;

    #[inline]
    fn max(self, other: Self) -> Self {
        self.zip(other, f64::max)
    }

    #[inline]
    fn add_product(self, x: Self, y: Self) -> Self {
        self + x * y
    }

    #[inline]
    fn sub_product(self, x: Self, y: Self) -> Self {
        self - x * y
    }

    #[inline]
    fn sub_product_fused(self, x: Self, y: Self) -> Self {
        Self(from_fn(|i| x.0[i].mul_add(-y.0[i], self.0[i])))
    }

    #[inline]
    fn reflect(self, other: Self) -> Self {
        self + self - other
    }

    #[inline]
    fn from_ints(ints: &[u32]) -> Self {
        Self(from_fn(|i| ints[i] as i32 as f64))
    }
}
