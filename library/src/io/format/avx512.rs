//! Sixteen values at a time, each in a record of 16 bytes whose leading zeros are compressed away.

use super::*;
use x86::avx512::bytes;

/// One bit at the start of each record.
const RECORDS: u64 = 0x0001_0001_0001_0001;

/// A record is ten digits and a space. Subtracting one from the marks of its nonzero digits sets those
/// before the first.
#[target_feature(enable = "avx512bw,avx512vbmi,avx512vbmi2,popcnt")]
pub unsafe fn format(values: &[u32], to: *mut u8) -> usize {
    let (mut text, mut len) = ([MaybeUninit::uninit(); BATCH / 16], 0);
    for (text, sixteen) in text.iter_mut().zip(values.chunks_exact(16)) {
        text.write(records(Lanes::load(sixteen)));
    }
    for text in &text[..values.len() / 16] {
        for four in text.assume_init() {
            let nonzero =
                _mm512_cmpneq_epi8_mask(four, _mm512_set1_epi8(b'0' as i8)) | RECORDS << 9;
            let printed = (nonzero | !(nonzero - RECORDS)) & (RECORDS * 0x7FF);
            _mm512_storeu_si512(
                to.add(len).cast(),
                _mm512_maskz_compress_epi8(printed, four),
            );
            len += printed.count_ones() as usize;
        }
    }
    len
}

#[inline(always)]
unsafe fn look_up(indices: __m512i, table: impl Fn(u8) -> u8) -> __m512i {
    _mm512_permutex2var_epi8(bytes(&table), indices, bytes(|i| table(64 + i)))
}

/// Pairs of digits come from tables of 128 bytes. That for the first two has their tens, then their ones,
/// and ends in a space.
#[inline(always)]
unsafe fn records(values: __m512i) -> [__m512i; 4] {
    // Unpacking restores the order.
    let order = _mm512_setr_epi32(0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15);
    let [high, quads] = divide(_mm512_permutexvar_epi32(order, values));
    let hundreds = _mm512_srli_epi16(_mm512_mulhi_epu16(quads, _mm512_set1_epi16(HUNDREDTH)), 3);
    let excess = _mm512_mullo_epi16(hundreds, _mm512_set1_epi16((100 << 8) - 1));
    let pairs = _mm512_sub_epi16(_mm512_slli_epi16(quads, 8), excess);
    let (tens, ones) = (
        look_up(pairs, |i| b'0' + i / 10),
        look_up(pairs, |i| b'0' + i % 10),
    );
    let places = high
        .times(Lanes::splat(0x0101))
        .plus(Lanes::splat(0x7F_4000));
    let heads = look_up(places, |i| match i {
        0..=63 => b'0' + i / 10,
        127 => b' ',
        _ => b'0' + (i - 64) % 10,
    });
    let (first, second) = (
        _mm512_unpacklo_epi8(tens, ones),
        _mm512_unpackhi_epi8(tens, ones),
    );
    [
        gather(first, heads, 0),
        gather(first, heads, 4),
        gather(second, heads, 8),
        gather(second, heads, 12),
    ]
}

/// The records of four values, from the `first` on.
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
