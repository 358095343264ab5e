//! The values of tokens of digits, four at a time.

use super::*;

/// Writes the values of `count` tokens, and tells whether each ends within 17 bytes of the one before.
/// An end is 16 less than the token's end in `bytes`, and must be in range, as must three more.
#[target_feature(enable = "avx2")]
pub unsafe fn convert(
    bytes: &[u8],
    ends: &[u16; ROOM],
    values: &mut [u64; ROOM],
    count: usize,
) -> bool {
    let mut widest = _mm256_setzero_si256();
    for first in (0..count.min(BATCH)).step_by(4) {
        let four = |first: usize| {
            _mm256_set1_epi64x(ends[first..][..4].as_ptr().cast::<i64>().read_unaligned())
        };
        let widths = _mm256_sub_epi16(four(first + 1), four(first));
        widest = _mm256_max_epu16(widest, widths);
        let tail = |i: usize| bytes.as_ptr().add(ends[first + i + 1] as usize).cast();
        let even = quads(_mm256_loadu2_m128i(tail(2), tail(0)), widths, 0);
        let odd = quads(_mm256_loadu2_m128i(tail(3), tail(1)), widths, 2);
        let octets = _mm256_madd_epi16(
            _mm256_packs_epi32(even, odd),
            _mm256_set1_epi32(1 << 16 | 10_000),
        );
        let high = _mm256_mul_epu32(octets, _mm256_set1_epi32(100_000_000));
        _mm256_storeu_si256(
            values[first..][..4].as_mut_ptr().cast(),
            _mm256_add_epi64(high, _mm256_srli_epi64(octets, 32)),
        );
    }
    _mm256_testz_si256(
        _mm256_subs_epu16(widest, _mm256_set1_epi16(17)),
        _mm256_set1_epi8(-1),
    ) == 1
}

/// For the token that ends each half, its digits in fours. Its width is at byte `at` of `widths`, or four
/// on. What comes before the last token's end is masked, and separators saturate to zero.
#[inline(always)]
unsafe fn quads(text: __m256i, widths: __m256i, at: i8) -> __m256i {
    let widths = _mm256_shuffle_epi8(
        widths,
        _mm256_set_m128i(_mm_set1_epi8(at + 4), _mm_set1_epi8(at)),
    );
    let (first, last) = (0x0809_0A0B_0C0D_0E0F, 0x0001_0203_0405_0607);
    let own = _mm256_cmpgt_epi8(widths, _mm256_setr_epi64x(first, last, first, last));
    let digits = _mm256_and_si256(_mm256_subs_epu8(text, _mm256_set1_epi8(48)), own);
    _mm256_madd_epi16(
        _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10)),
        _mm256_set1_epi32(1 << 16 | 100),
    )
}
