//! 512-bit vectors.

use super::lanes::{FloatLanes, IntLanes, Lanes, ModularLanes, WithFloats, WithInts};
use super::register::{intrinsic, vector};
use super::twin::Twin;
use crate::simd::compiled::with_avx512 as compiled;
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
    Ints(__m512i),
    u32,
    _mm512_set1_epi32,
    Add::add = _mm512_add_epi32,
    Sub::sub = _mm512_sub_epi32,
    Mul::mul = _mm512_mullo_epi32
);

impl ModularLanes for Ints {
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(intrinsic!(_mm512_min_epu32(self.0, other.0)))
    }

    #[inline(always)]
    fn mul_high(self, factor: Self) -> Self {
        let odd = Self(intrinsic!(_mm512_shuffle_epi32(self.0, ODD_LANES)));
        Self::high_halves(self.even_products(factor), odd.even_products(factor))
    }
}

impl IntLanes for Ints {
    type Bulk = Twin<Self>;
    type Wide = __m512i;

    #[inline(always)]
    fn even_products(self, other: Self) -> __m512i {
        intrinsic!(_mm512_mul_epu32(self.0, other.0))
    }

    #[inline(always)]
    fn add_wide(x: __m512i, y: __m512i) -> __m512i {
        intrinsic!(_mm512_add_epi64(x, y))
    }

    #[inline(always)]
    fn low_halves(wide: __m512i) -> Self {
        Self(wide)
    }

    #[inline(always)]
    fn shrink_wide(wide: __m512i, bounds: Self) -> __m512i {
        Self(wide).min(Self(wide) - bounds).0
    }

    #[inline(always)]
    fn raise(wide: __m512i) -> __m512i {
        intrinsic!(_mm512_slli_epi64(wide, 32))
    }

    #[inline(always)]
    fn high_halves(even: __m512i, odd: __m512i) -> Self {
        let mut even_lanes = 0x5555;
        // Hiding the mask keeps the compiler from choosing a slower shuffle.
        // SAFETY: the assembly is only a comment.
        unsafe {
            std::arch::asm!(
                "/* {0:x} */",
                inout(reg) even_lanes,
                options(pure, nomem, nostack, preserves_flags)
            );
        }
        Self(intrinsic!(_mm512_mask_shuffle_epi32(
            odd, even_lanes, even, ODD_LANES
        )))
    }
}

vector!(
    Floats(__m512d),
    f64,
    _mm512_set1_pd,
    Add::add = _mm512_add_pd,
    Sub::sub = _mm512_sub_pd,
    Mul::mul = _mm512_mul_pd
);

impl FloatLanes for Floats {
    #[inline(always)]
    fn slice_of([low, high]: [Self; 2], start: usize) -> Self {
        let lanes = intrinsic!(_mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7));
        let indices = intrinsic!(_mm512_add_epi64(lanes, _mm512_set1_epi64(start as i64)));
        Self(intrinsic!(_mm512_permutex2var_pd(low.0, indices, high.0)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(intrinsic!(_mm512_max_pd(self.0, other.0)))
    }

    #[inline(always)]
    fn add_product(self, x: Self, y: Self) -> Self {
        Self(intrinsic!(_mm512_fmadd_pd(x.0, y.0, self.0)))
    }

    #[inline(always)]
    fn sub_product(self, x: Self, y: Self) -> Self {
        Self(intrinsic!(_mm512_fnmadd_pd(x.0, y.0, self.0)))
    }

    #[inline(always)]
    fn sub_product_fused(self, x: Self, y: Self) -> Self {
        self.sub_product(x, y)
    }

    #[inline(always)]
    fn reflect(self, other: Self) -> Self {
        Self(intrinsic!(_mm512_fmsub_pd(
            self.0,
            Self::splat(2.0).0,
            other.0
        )))
    }

    #[inline(always)]
    fn from_ints(ints: &[u32]) -> Self {
        let start = ints[..Self::LANES].as_ptr().cast();
        // SAFETY: the processor has the instructions, and they read only the integers of that slice.
        Self(unsafe { _mm512_cvtepi32_pd(_mm256_loadu_si256(start)) })
    }
}
