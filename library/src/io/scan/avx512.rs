//! Finds where tokens end, by compressing the indices of 64 bytes.

use super::*;

/// Loads and stores are of slices cut to a vector's size.
#[target_feature(enable = "avx512bw,avx512vbmi2,popcnt")]
pub unsafe fn find_ends(bytes: &[u8], ends: &mut [u16; ROOM], wanted: usize) -> (usize, bool) {
    let indices = x86::avx512::bytes(|i| i);
    let (mut count, mut in_token, mut largest) = (0, 0, _mm512_setzero_si512());
    for (i, block) in bytes.chunks_exact(64).enumerate() {
        let text = _mm512_loadu_si512(block.as_ptr().cast());
        let solid = _mm512_cmpgt_epu8_mask(text, _mm512_set1_epi8(32));
        largest = _mm512_mask_max_epu8(
            largest,
            solid,
            largest,
            _mm512_xor_si512(text, _mm512_set1_epi8(48)),
        );
        let stops = (solid << 1 | in_token) & !solid;
        let offsets = _mm512_cvtepu8_epi16(_mm512_castsi512_si256(_mm512_maskz_compress_epi8(
            stops, indices,
        )));
        let found = _mm512_add_epi16(offsets, _mm512_set1_epi16((64 * i) as i16));
        _mm512_storeu_si512(ends[count + 1..][..32].as_mut_ptr().cast(), found);
        (count, in_token) = (count + stops.count_ones() as usize, solid >> 63);
        if count >= wanted {
            break;
        }
    }
    (
        count,
        _mm512_cmpgt_epu8_mask(largest, _mm512_set1_epi8(9)) == 0,
    )
}
