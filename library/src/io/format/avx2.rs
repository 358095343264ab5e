//! Eight values at a time, into records of 16 bytes, which are then copied without their leading zeros.

use super::*;

/// The space after a value is the first byte of the next record. Each copy starts inside a record that
/// has another after it.
#[target_feature(enable = "avx2,bmi1")]
pub unsafe fn format(values: &[u32], to: *mut u8) -> usize {
    let mut parts = [MaybeUninit::uninit(); BATCH / 8];
    for (part, eight) in parts.iter_mut().zip(values.chunks_exact(8)) {
        // Unpacking restores the order.
        let eight = _mm256_permutevar8x32_epi32(
            Lanes::load(eight),
            _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7),
        );
        part.write(divide(eight));
    }
    let (mut text, mut nonzero) = ([MaybeUninit::uninit(); BATCH / 2 + 1], [0; BATCH / 2]);
    for (i, part) in parts[..values.len() / 8].iter().enumerate() {
        for (j, two) in records(part.assume_init()).into_iter().enumerate() {
            nonzero[4 * i + j] =
                _mm256_movemask_epi8(_mm256_cmpgt_epi8(two, _mm256_setzero_si256())) as u32;
            text[4 * i + j].write(_mm256_xor_si256(two, _mm256_set1_epi8(b'0' as i8)));
        }
    }
    text[values.len() / 2].write(_mm256_set1_epi8(b' ' as i8));
    let mut len = 0;
    for (i, nonzero) in nonzero[..values.len() / 2].iter().enumerate() {
        let printed = nonzero & 0xFFC0_FFC0 | 0x8000_8000;
        for half in [0, 16] {
            let skipped = (printed >> half).trailing_zeros() as usize;
            to.add(len).copy_from_nonoverlapping(
                text.as_ptr().add(i).cast::<u8>().add(half + skipped),
                16,
            );
            len += 17 - skipped;
        }
    }
    len
}

/// A record starts with a space and ends with ten digits, all exclusive-ored with `'0'`.
#[inline(always)]
unsafe fn records([high, quads]: [__m256i; 2]) -> [__m256i; 4] {
    let hundreds = _mm256_srli_epi16(_mm256_mulhi_epu16(quads, _mm256_set1_epi16(HUNDREDTH)), 3);
    let ones = _mm256_sub_epi16(quads, _mm256_mullo_epi16(hundreds, _mm256_set1_epi16(100)));
    let heads = _mm256_slli_epi32(digits(high), 16).plus(Lanes::splat((b' ' ^ b'0') as u32));
    let (a, b) = (
        _mm256_unpacklo_epi32(heads, heads),
        digits(_mm256_unpacklo_epi16(hundreds, ones)),
    );
    let (c, d) = (
        _mm256_unpackhi_epi32(heads, heads),
        digits(_mm256_unpackhi_epi16(hundreds, ones)),
    );
    [
        _mm256_unpacklo_epi64(a, b),
        _mm256_unpackhi_epi64(a, b),
        _mm256_unpacklo_epi64(c, d),
        _mm256_unpackhi_epi64(c, d),
    ]
}

/// The two digits of each 16-bit number below 100.
#[inline(always)]
unsafe fn digits(pairs: __m256i) -> __m256i {
    let tens = _mm256_mulhi_epu16(pairs, _mm256_set1_epi16(6554));
    _mm256_sub_epi16(
        _mm256_slli_epi16(pairs, 8),
        _mm256_mullo_epi16(tens, _mm256_set1_epi16((10 << 8) - 1)),
    )
}
