//! The values of tokens of digits, four at a time.

use super::batch::{Ends, BATCH, ROOM, WIDEST};
use std::arch::x86_64::*;

/// So many digits of a token fit half a vector.
const PART: usize = WIDEST / 2;

/// Writes the values of `count` tokens, and tells whether all fit 64 bits and two parts. A token's width
/// is its distance from the end of the one before. `padded` is [`WIDEST`] bytes and then the text.
///
/// # Safety
/// The processor must have AVX2. `ends[1..count + 4]` must be within the text.
pub unsafe fn convert(padded: &[u8], ends: &Ends, values: &mut [u64; ROOM], count: usize) -> bool {
    if convert_part(padded, ends, values, count, 0) {
        return true;
    }
    let mut highs = [0; ROOM];
    let mut all_fit = convert_part(padded, ends, &mut highs, count, PART);
    for (value, high) in values[..count].iter_mut().zip(highs) {
        let whole = high as u128 * 10u128.pow(PART as u32) + *value as u128;
        all_fit &= whole >> 64 == 0;
        *value = whole as u64;
    }
    all_fit
}

/// The same for the part that ends `skipped` digits before each token does. It tells whether no token
/// has digits before that part.
///
/// # Safety
/// As for [`convert`].
#[target_feature(enable = "avx2")]
unsafe fn convert_part(
    padded: &[u8],
    ends: &Ends,
    values: &mut [u64; ROOM],
    count: usize,
    skipped: usize,
) -> bool {
    let start = padded[PART - skipped..].as_ptr();
    let mut widest = _mm256_setzero_si256();
    for first in (0..count.min(BATCH)).step_by(4) {
        let four_ends = |from: usize| {
            // SAFETY: the slice has eight bytes.
            _mm256_set1_epi64x(ends[from..][..4].as_ptr().cast::<i64>().read_unaligned())
        };
        let widths = _mm256_sub_epi16(four_ends(first + 1), four_ends(first));
        let widths = _mm256_subs_epu16(widths, _mm256_set1_epi16(skipped as i16));
        widest = _mm256_max_epu16(widest, widths);
        // SAFETY: the padding makes room for both parts before an end.
        let tail = |i: usize| start.add(ends[first + i + 1] as usize).cast();
        let even = quads(_mm256_loadu2_m128i(tail(2), tail(0)), widths, 0);
        let odd = quads(_mm256_loadu2_m128i(tail(3), tail(1)), widths, 2);
        let quads = _mm256_packs_epi32(even, odd);
        let octets = _mm256_madd_epi16(quads, _mm256_set1_epi32(1 << 16 | 10_000));
        let high = _mm256_mul_epu32(octets, _mm256_set1_epi32(100_000_000));
        let four = _mm256_add_epi64(high, _mm256_srli_epi64(octets, 32));
        // SAFETY: the slice has 32 bytes.
        _mm256_storeu_si256(values[first..][..4].as_mut_ptr().cast(), four);
    }
    let excess = _mm256_subs_epu16(widest, _mm256_set1_epi16(PART as i16 + 1));
    _mm256_testz_si256(excess, excess) == 1
}

/// For the token that ends each half of `text`, the values of its groups of four digits. The first
/// token's width is at byte `at` of `widths`, and the second's four bytes on.
///
/// # Safety
/// The processor must have AVX2.
#[inline(always)]
unsafe fn quads(text: __m256i, widths: __m256i, at: i8) -> __m256i {
    let sources = _mm256_set_m128i(_mm_set1_epi8(at + 4), _mm_set1_epi8(at));
    let widths = _mm256_shuffle_epi8(widths, sources);
    let (far, near) = (0x0809_0A0B_0C0D_0E0F, 0x0001_0203_0405_0607);
    let distances_from_end = _mm256_setr_epi64x(far, near, far, near);
    // Earlier tokens are masked, and separators saturate to zero.
    let own = _mm256_cmpgt_epi8(widths, distances_from_end);
    let digits = _mm256_and_si256(_mm256_subs_epu8(text, _mm256_set1_epi8(b'0' as i8)), own);
    let pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
    _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 100))
}
