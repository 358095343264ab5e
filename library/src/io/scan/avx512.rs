//! Finds where tokens end, by compressing the indices of 64 bytes.

use super::batch::{Ends, Found};
use crate::io::permutes;
use std::arch::x86_64::*;

/// Lists the ends of whole tokens, until there are `wanted` or more.
///
/// # Safety
/// [`permutes::available`] must hold.
#[target_feature(enable = "avx512bw,avx512vbmi2,popcnt")]
pub unsafe fn find_ends(bytes: &[u8], ends: &mut Ends, wanted: usize) -> Found {
    let indices = permutes::bytes(|i| i);
    let (mut count, mut in_token) = (0, 0);
    let mut largest = _mm512_setzero_si512();
    for (i, block) in bytes.chunks_exact(64).enumerate() {
        // SAFETY: the block has 64 bytes.
        let text = _mm512_loadu_si512(block.as_ptr().cast());
        let solid = _mm512_cmpgt_epu8_mask(text, _mm512_set1_epi8(b' ' as i8));
        let digits = _mm512_xor_si512(text, _mm512_set1_epi8(b'0' as i8));
        largest = _mm512_mask_max_epu8(largest, solid, largest, digits);
        let stops = (solid << 1 | in_token) & !solid;
        // At most 32 tokens end in a block.
        let places = _mm512_castsi512_si256(_mm512_maskz_compress_epi8(stops, indices));
        let offset = _mm512_set1_epi16((64 * i) as i16);
        let found = _mm512_add_epi16(_mm512_cvtepu8_epi16(places), offset);
        // SAFETY: the slice has 64 bytes.
        _mm512_storeu_si512(ends[count + 1..][..32].as_mut_ptr().cast(), found);
        count += stops.count_ones() as usize;
        in_token = solid >> 63;
        if count >= wanted {
            break;
        }
    }
    let only_digits = _mm512_cmpgt_epu8_mask(largest, _mm512_set1_epi8(9)) == 0;
    Found { count, only_digits }
}
