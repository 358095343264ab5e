//! Finds where tokens end, from a mask of 64 bytes at a time.

use super::batch::{Ends, Found};
use std::arch::x86_64::*;

/// Lists the ends of whole tokens, until there are `wanted` or more.
///
/// # Safety
/// The processor must have AVX2, and so BMI1 and POPCNT.
#[target_feature(enable = "avx2,bmi1,popcnt")]
pub unsafe fn find_ends(bytes: &[u8], ends: &mut Ends, wanted: usize) -> Found {
    let (mut count, mut in_token) = (0, 0);
    let mut strays = _mm256_setzero_si256();
    for (i, block) in bytes.chunks_exact(64).enumerate() {
        let mut solid = 0;
        for half in [0, 32] {
            // SAFETY: either half of the block has 32 bytes.
            let text = _mm256_loadu_si256(block[half..].as_ptr().cast());
            let digits = _mm256_xor_si256(text, _mm256_set1_epi8(b'0' as i8));
            // Each sum sets the top bit of the bytes that are above the space, or above nine.
            let above_space = _mm256_adds_epu8(text, _mm256_set1_epi8(127 - b' ' as i8));
            let above_nine = _mm256_adds_epu8(digits, _mm256_set1_epi8(127 - 9));
            strays = _mm256_or_si256(strays, _mm256_and_si256(above_space, above_nine));
            solid |= (_mm256_movemask_epi8(above_space) as u32 as u64) << half;
        }
        let stops = (solid << 1 | in_token) & !solid;
        list_bits(stops, 64 * i as u16, ends, count + 1);
        count += u64::count_ones(stops) as usize;
        in_token = solid >> 63;
        if count >= wanted {
            break;
        }
    }
    let only_digits = _mm256_movemask_epi8(strays) == 0;
    Found { count, only_digits }
}

/// Writes `offset` plus the place of each bit, from `ends[next]` on. It writes eight at a time,
/// needed or not, so that the loop's length is predictable.
#[inline(always)]
fn list_bits(mut bits: u64, offset: u16, ends: &mut Ends, mut next: usize) {
    loop {
        for end in &mut ends[next..][..8] {
            // SAFETY: a reference is valid to write to. Without `volatile`, the compiler packs
            // these slowly into a vector.
            unsafe { std::ptr::write_volatile(end, offset + bits.trailing_zeros() as u16) };
            bits &= bits.wrapping_sub(1);
        }
        if bits == 0 {
            break;
        }
        next += 8;
    }
}
