//! 256-bit vectors. Every `unsafe` here is sound because `dispatch!` has found AVX2 and FMA.

use super::lanes::*;
use std::arch::x86_64::*;

pub(crate) type Ints = __m256i;
pub(crate) type Floats = __m256d;

impl Lanes for Ints {
    type Lane = u32;
    intrinsics! {
        _mm256_set1_epi32;
        plus(other) = _mm256_add_epi32;
        minus(other) = _mm256_sub_epi32;
        times(other) = _mm256_mullo_epi32;
    }
}

impl IntLanes for Ints {
    intrinsics!(least(other) = _mm256_min_epu32;);
    wide_products!(_mm256_mul_epu32, _mm256_add_epi64, odd_down, lows, highs);
}

#[inline(always)]
fn odd_down(x: Ints) -> Ints {
    unsafe { _mm256_shuffle_epi32(x, 0xF5) }
}

#[inline(always)]
fn lows(even: Ints, odd: Ints) -> Ints {
    unsafe { _mm256_blend_epi32(even, _mm256_slli_epi64(odd, 32), 0xAA) }
}

#[inline(always)]
fn highs(even: Ints, odd: Ints) -> Ints {
    unsafe { _mm256_blend_epi32(odd_down(even), odd, 0xAA) }
}

impl Lanes for Floats {
    type Lane = f64;
    intrinsics! {
        _mm256_set1_pd;
        plus(other) = _mm256_add_pd;
        minus(other) = _mm256_sub_pd;
        times(other) = _mm256_mul_pd;
    }
}

impl FloatLanes for Floats {
    intrinsics! {
        times_plus(factor, term) = _mm256_fmadd_pd;
        times_from(factor, term) = _mm256_fnmadd_pd;
    }
    conversions!(_mm256_cvtepi32_pd, _mm256_cvttpd_epi32);
}
