//! Eight values at a time, into records that are then copied without their leading zeros.

use super::constants::{BATCH, HUNDREDTH, HUNDRED_MILLIONTH, RECORD, TEN_THOUSANDTH};
use std::{arch::x86_64::*, mem::MaybeUninit};

/// In a mask of two records' bytes, the ten digits of each, and the last digit of each.
const DIGITS: u32 = 0xFFC0_FFC0;
const LAST_DIGITS: u32 = 0x8000_8000;

/// # Safety
/// The processor must have AVX2 and BMI1. The number of values must be a multiple of 8, up to a
/// batch, and `to` must have room for a record of each.
#[target_feature(enable = "avx2,bmi1")]
pub unsafe fn format(values: &[u32], to: *mut u8) -> usize {
    let mut parts = [MaybeUninit::uninit(); BATCH / 8];
    for (part, eight) in parts.iter_mut().zip(values.chunks_exact(8)) {
        // SAFETY: the chunk has 32 bytes.
        let eight = _mm256_loadu_si256(eight.as_ptr().cast());
        // Unpacking restores the order.
        let order = _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7);
        part.write(divide(_mm256_permutevar8x32_epi32(eight, order)));
    }

    let mut text = [MaybeUninit::uninit(); BATCH / 2 + 1];
    let mut nonzero = [0; BATCH / 2];
    for (i, part) in parts[..values.len() / 8].iter().enumerate() {
        // SAFETY: the first loop wrote these parts.
        for (j, two) in records(part.assume_init()).into_iter().enumerate() {
            let positive = _mm256_cmpgt_epi8(two, _mm256_setzero_si256());
            nonzero[4 * i + j] = _mm256_movemask_epi8(positive) as u32;
            text[4 * i + j].write(_mm256_xor_si256(two, _mm256_set1_epi8(b'0' as i8)));
        }
    }
    // The space after a value is the first byte of the next record.
    text[values.len() / 2].write(_mm256_set1_epi8(b' ' as i8));

    let mut len = 0;
    for (i, nonzero) in nonzero[..values.len() / 2].iter().enumerate() {
        let printed = nonzero & DIGITS | LAST_DIGITS;
        for start in [0, RECORD] {
            let skipped = (printed >> start).trailing_zeros() as usize;
            // SAFETY: the copy starts in a written record that has another after it, and no value
            // before this one took more than a record's room.
            let digits = text.as_ptr().add(i).cast::<u8>().add(start + skipped);
            to.add(len).copy_from_nonoverlapping(digits, RECORD);
            len += RECORD - skipped + 1;
        }
    }
    len
}

/// Each value's first two digits, and its two groups of four in 16 bits each.
///
/// # Safety
/// The processor must have AVX2.
#[inline(always)]
unsafe fn divide(values: __m256i) -> [__m256i; 2] {
    let base = _mm256_set1_epi32(10_000);
    let high = _mm256_srli_epi32(times_high(values, HUNDRED_MILLIONTH), 25);
    let upper = _mm256_srli_epi32(times_high(values, TEN_THOUSANDTH), 13);
    let middle = _mm256_sub_epi32(upper, _mm256_mullo_epi32(high, base));
    let low = _mm256_sub_epi32(values, _mm256_mullo_epi32(upper, base));
    [high, _mm256_add_epi32(_mm256_slli_epi32(low, 16), middle)]
}

/// The high 32 bits of each product.
///
/// # Safety
/// The processor must have AVX2.
#[inline(always)]
unsafe fn times_high(values: __m256i, factor: u32) -> __m256i {
    let factor = _mm256_set1_epi32(factor as i32);
    let even = _mm256_mul_epu32(values, factor);
    let odd = _mm256_mul_epu32(_mm256_srli_epi64(values, 32), factor);
    _mm256_blend_epi32(_mm256_srli_epi64(even, 32), odd, 0b1010_1010)
}

/// A record starts with a space and ends with ten digits, all exclusive-ored with `'0'`.
///
/// # Safety
/// The processor must have AVX2.
#[inline(always)]
unsafe fn records([high, quads]: [__m256i; 2]) -> [__m256i; 4] {
    let hundreds = _mm256_srli_epi16(_mm256_mulhi_epu16(quads, _mm256_set1_epi16(HUNDREDTH)), 3);
    let ones = _mm256_sub_epi16(quads, _mm256_mullo_epi16(hundreds, _mm256_set1_epi16(100)));
    let space = _mm256_set1_epi32((b' ' ^ b'0').into());
    let heads = _mm256_add_epi32(_mm256_slli_epi32(digits(high), 16), space);
    let first_heads = _mm256_unpacklo_epi32(heads, heads);
    let first_tails = digits(_mm256_unpacklo_epi16(hundreds, ones));
    let last_heads = _mm256_unpackhi_epi32(heads, heads);
    let last_tails = digits(_mm256_unpackhi_epi16(hundreds, ones));
    [
        _mm256_unpacklo_epi64(first_heads, first_tails),
        _mm256_unpackhi_epi64(first_heads, first_tails),
        _mm256_unpacklo_epi64(last_heads, last_tails),
        _mm256_unpackhi_epi64(last_heads, last_tails),
    ]
}

/// The two digits of each 16-bit number below 100.
///
/// # Safety
/// The processor must have AVX2.
#[inline(always)]
unsafe fn digits(pairs: __m256i) -> __m256i {
    /// 2^16 / 10, rounded up.
    const TENTH: i16 = 6554;
    let tens = _mm256_mulhi_epu16(pairs, _mm256_set1_epi16(TENTH));
    let excess = _mm256_mullo_epi16(tens, _mm256_set1_epi16((10 << 8) - 1));
    _mm256_sub_epi16(_mm256_slli_epi16(pairs, 8), excess)
}
