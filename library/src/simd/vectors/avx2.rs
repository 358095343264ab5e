//! 256-bit vectors.

use super::lanes::{FloatLanes, IntLanes, Lanes, ModularLanes, WithFloats, WithInts};
use super::register::{intrinsic, vector};
use super::twin::Twin;
use crate::simd::compiled::with_avx2 as compiled;
use std::arch::x86_64::*;

/// Makes each odd lane the even one before it too.
const ODD_LANES: i32 = 0b11_11_01_01;

/// # Safety
///
/// The processor must have this instruction set.
pub unsafe fn with_ints<W: WithInts>() -> W::Output {
    W::with::<Ints>()
}

/// # Safety
///
/// The processor must have this instruction set.
pub unsafe fn with_floats<W: WithFloats>() -> W::Output {
    W::with::<Floats>()
}

vector!(
    Ints(__m256i),
    u32,
    _mm256_set1_epi32,
    Add::add = _mm256_add_epi32,
    Sub::sub = _mm256_sub_epi32,
    Mul::mul = _mm256_mullo_epi32
);

impl ModularLanes for Ints {
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(intrinsic!(_mm256_min_epu32(self.0, other.0)))
    }

    #[inline(always)]
    fn mul_high(self, factor: Self) -> Self {
        let odd = Self(intrinsic!(_mm256_shuffle_epi32(self.0, ODD_LANES)));
        Self::high_halves(self.even_products(factor), odd.even_products(factor))
    }
}

impl IntLanes for Ints {
    type Bulk = Twin<Self>;
    type Wide = __m256i;

    #[inline(always)]
    fn even_products(self, other: Self) -> __m256i {
        intrinsic!(_mm256_mul_epu32(self.0, other.0))
    }

    #[inline(always)]
    fn add_wide(x: __m256i, y: __m256i) -> __m256i {
        intrinsic!(_mm256_add_epi64(x, y))
    }

    #[inline(always)]
    fn low_halves(wide: __m256i) -> Self {
        Self(wide)
    }

    #[inline(always)]
    fn shrink_wide(wide: __m256i, bounds: Self) -> __m256i {
        Self(wide).min(Self(wide) - bounds).0
    }

    #[inline(always)]
    fn raise(wide: __m256i) -> __m256i {
        intrinsic!(_mm256_slli_epi64(wide, 32))
    }

    #[inline(always)]
    fn high_halves(even: __m256i, odd: __m256i) -> Self {
        let even = intrinsic!(_mm256_shuffle_epi32(even, ODD_LANES));
        Self(intrinsic!(_mm256_blend_epi32(even, odd, 0b1010_1010)))
    }
}

vector!(
    Floats(__m256d),
    f64,
    _mm256_set1_pd,
    Add::add = _mm256_add_pd,
    Sub::sub = _mm256_sub_pd,
    Mul::mul = _mm256_mul_pd
);

impl FloatLanes for Floats {
    #[inline(always)]
    fn slice_of([low, high]: [Self; 2], start: usize) -> Self {
        let middle = intrinsic!(_mm256_permute2f128_pd(low.0, high.0, 0x21));
        Self(match start {
            1 => intrinsic!(_mm256_shuffle_pd(low.0, middle, 0b0101)),
            2 => middle,
            3 => intrinsic!(_mm256_shuffle_pd(middle, high.0, 0b0101)),
            _ => high.0,
        })
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(intrinsic!(_mm256_max_pd(self.0, other.0)))
    }

    #[inline(always)]
    fn add_product(self, x: Self, y: Self) -> Self {
        Self(intrinsic!(_mm256_fmadd_pd(x.0, y.0, self.0)))
    }

    #[inline(always)]
    fn sub_product(self, x: Self, y: Self) -> Self {
        Self(intrinsic!(_mm256_fnmadd_pd(x.0, y.0, self.0)))
    }

    #[inline(always)]
    fn sub_product_fused(self, x: Self, y: Self) -> Self {
        self.sub_product(x, y)
    }

    #[inline(always)]
    fn reflect(self, other: Self) -> Self {
        Self(intrinsic!(_mm256_fmsub_pd(
            self.0,
            Self::splat(2.0).0,
            other.0
        )))
    }

    #[inline(always)]
    fn from_ints(ints: &[u32]) -> Self {
        let start = ints[..Self::LANES].as_ptr().cast();
        // SAFETY: the processor has the instructions, and they read only the integers of that slice.
        Self(unsafe { _mm256_cvtepi32_pd(_mm_loadu_si128(start)) })
    }
}
