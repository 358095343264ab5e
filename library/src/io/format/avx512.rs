//! Sixteen values at a time, each in a record whose leading zeros are compressed away.

use super::constants::{BATCH, HUNDREDTH, HUNDRED_MILLIONTH, TEN_THOUSANDTH};
use crate::io::permutes::bytes;
use std::{arch::x86_64::*, mem::MaybeUninit};

/// In a mask of four records' bytes, the first of each.
const STARTS: u64 = 0x0001_0001_0001_0001;
/// A record is ten digits and a space.
const LAST_DIGITS: u64 = STARTS << 9;
const USED: u64 = STARTS * 0x7FF;

/// # Safety
/// [`available`](crate::io::permutes::available) must hold. The number of values must be a multiple
/// of 16, up to a batch, and `to` must have room for a record of each.
#[target_feature(enable = "avx512bw,avx512vbmi,avx512vbmi2,popcnt")]
pub unsafe fn format(values: &[u32], to: *mut u8) -> usize {
    let mut text = [MaybeUninit::uninit(); BATCH / 16];
    for (text, sixteen) in text.iter_mut().zip(values.chunks_exact(16)) {
        // SAFETY: the chunk has 64 bytes.
        text.write(records(_mm512_loadu_si512(sixteen.as_ptr().cast())));
    }
    let mut len = 0;
    for text in &text[..values.len() / 16] {
        // SAFETY: the first loop wrote these records.
        for four in text.assume_init() {
            let nonzero = _mm512_cmpneq_epi8_mask(four, _mm512_set1_epi8(b'0' as i8)) | LAST_DIGITS;
            // Subtracting one sets the bits before a record's first nonzero digit.
            let printed = (nonzero | !(nonzero - STARTS)) & USED;
            let packed = _mm512_maskz_compress_epi8(printed, four);
            // SAFETY: no value before these four took more than a record's room.
            _mm512_storeu_si512(to.add(len).cast(), packed);
            len += printed.count_ones() as usize;
        }
    }
    len
}

/// # Safety
/// The processor must have AVX-512 BW and VBMI.
#[inline(always)]
unsafe fn records(values: __m512i) -> [__m512i; 4] {
    // Unpacking restores the order.
    let order = _mm512_setr_epi32(0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15);
    let [high, quads] = divide(_mm512_permutexvar_epi32(order, values));
    let hundreds = _mm512_srli_epi16(_mm512_mulhi_epu16(quads, _mm512_set1_epi16(HUNDREDTH)), 3);
    let excess = _mm512_mullo_epi16(hundreds, _mm512_set1_epi16((100 << 8) - 1));
    let pairs = _mm512_sub_epi16(_mm512_slli_epi16(quads, 8), excess);
    let tens = look_up(pairs, |i| b'0' + i / 10);
    let ones = look_up(pairs, |i| b'0' + i % 10);
    let first = _mm512_unpacklo_epi8(tens, ones);
    let second = _mm512_unpackhi_epi8(tens, ones);
    // The bytes `high`, `64 + high` and 127 stand for the first two digits and the space.
    let twice = _mm512_mullo_epi32(high, _mm512_set1_epi32(0x0101));
    let places = _mm512_add_epi32(twice, _mm512_set1_epi32(127 << 16 | 64 << 8));
    let heads = look_up(places, |i| match i {
        0..=63 => b'0' + i / 10,
        127 => b' ',
        _ => b'0' + (i - 64) % 10,
    });
    [
        gather(first, heads, 0),
        gather(first, heads, 4),
        gather(second, heads, 8),
        gather(second, heads, 12),
    ]
}

/// Each value's first two digits, and its two groups of four in 16 bits each.
///
/// # Safety
/// The processor must have AVX-512.
#[inline(always)]
unsafe fn divide(values: __m512i) -> [__m512i; 2] {
    let base = _mm512_set1_epi32(10_000);
    let high = _mm512_srli_epi32(times_high(values, HUNDRED_MILLIONTH), 25);
    let upper = _mm512_srli_epi32(times_high(values, TEN_THOUSANDTH), 13);
    let middle = _mm512_sub_epi32(upper, _mm512_mullo_epi32(high, base));
    let low = _mm512_sub_epi32(values, _mm512_mullo_epi32(upper, base));
    [high, _mm512_add_epi32(_mm512_slli_epi32(low, 16), middle)]
}

/// The high 32 bits of each product.
///
/// # Safety
/// The processor must have AVX-512.
#[inline(always)]
unsafe fn times_high(values: __m512i, factor: u32) -> __m512i {
    let factor = _mm512_set1_epi32(factor as i32);
    let even = _mm512_mul_epu32(values, factor);
    let odd = _mm512_mul_epu32(_mm512_srli_epi64(values, 32), factor);
    let high_halves = _mm512_setr_epi32(1, 17, 3, 19, 5, 21, 7, 23, 9, 25, 11, 27, 13, 29, 15, 31);
    _mm512_permutex2var_epi32(even, high_halves, odd)
}

/// Replaces each byte below 128 by its entry in a table.
///
/// # Safety
/// The processor must have AVX-512 VBMI.
#[inline(always)]
unsafe fn look_up(indices: __m512i, table: impl Fn(u8) -> u8) -> __m512i {
    _mm512_permutex2var_epi8(bytes(&table), indices, bytes(|i| table(64 + i)))
}

/// The records of four values, from the `first` on.
///
/// # Safety
/// The processor must have AVX-512 VBMI.
#[inline(always)]
unsafe fn gather(octets: __m512i, heads: __m512i, first: u8) -> __m512i {
    let source = |i: u8| {
        let (value, place) = (first + i / 16, i % 16);
        let head = 64 + 4 * (value % 8 / 2 * 4 + value / 8 * 2 + value % 2);
        match place {
            0 | 1 => head + place,
            2..=9 => value % 8 * 8 + place - 2,
            _ => head + 2,
        }
    };
    _mm512_permutex2var_epi8(octets, bytes(source), heads)
}
