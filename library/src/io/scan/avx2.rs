//! Finds where tokens end, 64 bytes at a time.

use super::*;

/// Adding 95 sets the top bit of all that is above the space. Ends are written eight at a time, so that
/// the loop's length is predictable, and as volatile, or the compiler packs them slowly into a vector.
#[target_feature(enable = "avx2,bmi1,popcnt")]
pub unsafe fn find_ends(bytes: &[u8], ends: &mut [u16; ROOM], wanted: usize) -> (usize, bool) {
    let (mut count, mut solid, mut faults) = (0, 0, _mm256_setzero_si256());
    for (i, block) in bytes.chunks_exact(64).enumerate() {
        let in_token = std::mem::take(&mut solid) >> 63;
        for half in [0, 32] {
            let text = _mm256_loadu_si256(block[half..].as_ptr().cast());
            let above = _mm256_adds_epu8(text, _mm256_set1_epi8(95));
            let no_digit = _mm256_adds_epu8(
                _mm256_xor_si256(text, _mm256_set1_epi8(48)),
                _mm256_set1_epi8(118),
            );
            faults = _mm256_or_si256(faults, _mm256_and_si256(above, no_digit));
            solid |= (_mm256_movemask_epi8(above) as u32 as u64) << half;
        }
        let (mut stops, mut written) = ((solid << 1 | in_token) & !solid, count + 1);
        count += u64::count_ones(stops) as usize;
        loop {
            for end in &mut ends[written..][..8] {
                std::ptr::write_volatile(end, 64 * i as u16 + stops.trailing_zeros() as u16);
                stops &= stops.wrapping_sub(1);
            }
            written += 8;
            if stops == 0 {
                break;
            }
        }
        if count >= wanted {
            break;
        }
    }
    (count, _mm256_movemask_epi8(faults) == 0)
}
