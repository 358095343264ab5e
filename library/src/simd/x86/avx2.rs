//! 256-bit vectors.

use super::*;

pub type Ints = __m256i;
pub type Floats = __m256d;

/// Compiles what is inlined into `kernel` for these instructions, which the processor must have.
#[target_feature(enable = "avx2,fma,bmi1")]
#[inline(never)]
pub unsafe fn run<T>(kernel: impl FnOnce() -> T) -> T {
    kernel()
}

impl Lanes for Ints {
    type Lane = u32;
    intrinsics!(_mm256_set1_epi32, [plus(x) _mm256_add_epi32] [minus(x) _mm256_sub_epi32]);
    intrinsics!([times(x) _mm256_mullo_epi32]);
}

impl IntLanes for Ints {
    intrinsics!([least(x) _mm256_min_epu32]);
    wide_products!(_mm256_mul_epu32 _mm256_add_epi64 _mm256_shuffle_epi32 highs);
}

#[inline(always)]
fn highs(even: Ints, odd: Ints) -> Ints {
    unsafe { _mm256_blend_epi32(_mm256_shuffle_epi32(even, 0xF5), odd, 0xAA) }
}

impl Lanes for Floats {
    type Lane = f64;
    intrinsics!(_mm256_set1_pd, [plus(x) _mm256_add_pd] [minus(x) _mm256_sub_pd] [times(x) _mm256_mul_pd]);
}

impl FloatLanes for Floats {
    intrinsics!([most(x) _mm256_max_pd] [times_plus(x y) _mm256_fmadd_pd] [times_from(x y) _mm256_fnmadd_pd]);

    #[inline(always)]
    fn from_ints(ints: &[u32]) -> Self {
        unsafe { _mm256_cvtepi32_pd(_mm_loadu_si128(ints[..4].as_ptr().cast())) }
    }
}
