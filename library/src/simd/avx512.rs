//! 512-bit vectors. Every `unsafe` here is sound because `dispatch!` has found AVX-512.

use super::lanes::*;
use std::arch::x86_64::*;

pub(crate) type Ints = __m512i;
pub(crate) type Floats = __m512d;

impl Lanes for Ints {
    type Lane = u32;
    intrinsics! {
        _mm512_set1_epi32;
        plus(other) = _mm512_add_epi32;
        minus(other) = _mm512_sub_epi32;
        times(other) = _mm512_mullo_epi32;
    }
}

impl IntLanes for Ints {
    intrinsics!(least(other) = _mm512_min_epu32;);
    wide_products!(_mm512_mul_epu32, _mm512_add_epi64, odd_down, lows, highs);
}

#[inline(always)]
fn odd_down(x: Ints) -> Ints {
    unsafe { _mm512_shuffle_epi32(x, 0xF5) }
}

#[inline(always)]
fn lows(even: Ints, odd: Ints) -> Ints {
    unsafe { _mm512_mask_shuffle_epi32(even, 0xAAAA, odd, 0xA0) }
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
    intrinsics! {
        _mm512_set1_pd;
        plus(other) = _mm512_add_pd;
        minus(other) = _mm512_sub_pd;
        times(other) = _mm512_mul_pd;
    }
}

impl FloatLanes for Floats {
    intrinsics! {
        times_plus(factor, term) = _mm512_fmadd_pd;
        times_from(factor, term) = _mm512_fnmadd_pd;
    }
    conversions!(_mm512_cvtepi32_pd, _mm512_cvttpd_epi32);
}
