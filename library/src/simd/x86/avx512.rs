//! 512-bit vectors.

use super::*;

pub type Ints = __m512i;
pub type Floats = __m512d;

/// Compiles what is inlined into `kernel` for these instructions, which the processor must have.
#[target_feature(enable = "avx2,fma,bmi1,avx512f,avx512bw")]
#[inline(never)]
pub unsafe fn run<T>(kernel: impl FnOnce() -> T) -> T {
    kernel()
}

/// A vector from each of its 64 indices. Sound because any bits are a valid one.
#[inline(always)]
pub fn bytes(byte: impl Fn(u8) -> u8) -> Ints {
    unsafe { std::mem::transmute::<[u8; 64], Ints>(std::array::from_fn(|i| byte(i as u8))) }
}

impl Lanes for Ints {
    type Lane = u32;
    intrinsics!(_mm512_set1_epi32, [plus(x) _mm512_add_epi32] [minus(x) _mm512_sub_epi32]);
    intrinsics!([times(x) _mm512_mullo_epi32]);
}

impl IntLanes for Ints {
    intrinsics!([least(x) _mm512_min_epu32]);
    wide_products!(_mm512_mul_epu32 _mm512_add_epi64 _mm512_shuffle_epi32 highs);
}

#[inline(always)]
fn highs(even: Ints, odd: Ints) -> Ints {
    // Hiding the mask keeps the compiler from choosing a slower shuffle.
    let mut mask = 0x5555;
    unsafe {
        std::arch::asm!("/* {0:x} */", inout(reg) mask, options(pure, nomem, nostack, preserves_flags));
        _mm512_mask_shuffle_epi32(odd, mask, even, 0xF5)
    }
}

impl Lanes for Floats {
    type Lane = f64;
    intrinsics!(_mm512_set1_pd, [plus(x) _mm512_add_pd] [minus(x) _mm512_sub_pd] [times(x) _mm512_mul_pd]);
}

impl FloatLanes for Floats {
    intrinsics!([most(x) _mm512_max_pd] [times_plus(x y) _mm512_fmadd_pd] [times_from(x y) _mm512_fnmadd_pd]);

    #[inline(always)]
    fn from_ints(ints: &[u32]) -> Self {
        unsafe { _mm512_cvtepi32_pd(_mm256_loadu_si256(ints[..8].as_ptr().cast())) }
    }
}
