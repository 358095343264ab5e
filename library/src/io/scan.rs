//! Reads runs of plain integers without a branch for each byte. It uses SSE2, which every x86-64
//! processor has, so each `unsafe` here needs only its bytes to be in bounds.

use super::{Io, Readable};
use std::arch::x86_64::*;

const BATCH: usize = 256;

impl Io<'_> {
    /// Reads buffered tokens into `values`, until it has `len`. A token must have just been read.
    pub(super) fn scan_integers<T: Readable>(&mut self, values: &mut Vec<T>, len: usize) {
        let (origin, mut ends) = (self.start, [0; BATCH + 40]);
        let wanted = BATCH.min(len - values.len());
        let found = token_ends(&self.input[origin..self.end], &mut ends, wanted);
        let mut start = origin;
        values.extend(ends[..wanted.min(found)].iter().map(|&end| {
            let (previous, end) = (start, origin + end as usize);
            start = end;
            let plain = digits_before(&self.input[..end], end - previous - 1);
            plain.and_then(T::from_integer).unwrap_or_else(|| {
                self.start = previous;
                self.read()
            })
        }));
        self.start = start;
    }
}

/// Lists where tokens end, 64 bytes at a time, until it has `wanted` or more. Returns how many.
fn token_ends(bytes: &[u8], ends: &mut [u16; BATCH + 40], wanted: usize) -> usize {
    let (mut count, mut in_token) = (0, 0);
    for (i, block) in bytes.chunks_exact(64).take(1000).enumerate() {
        let mut solid = 0;
        for (j, part) in block.chunks_exact(16).enumerate() {
            // Adding 95 sets the top bit of all that is above the space.
            let raised = unsafe { _mm_adds_epu8(load(part), _mm_set1_epi8(95)) };
            solid |= (unsafe { _mm_movemask_epi8(raised) } as u64) << (16 * j);
        }
        let mut stops = (solid << 1 | in_token) & !solid;
        in_token = solid >> 63;
        // Whole groups are written, so that the loop's length is predictable.
        let groups = ends[count..].chunks_exact_mut(8);
        count += stops.count_ones() as usize;
        for group in groups {
            for end in group {
                *end = 64 * i as u16 + stops.trailing_zeros() as u16;
                stops &= stops.wrapping_sub(1);
            }
            if stops == 0 {
                break;
            }
        }
        if count >= wanted {
            break;
        }
    }
    count
}

#[inline]
fn load(bytes: &[u8]) -> __m128i {
    unsafe { _mm_loadu_si128(bytes[..16].as_ptr().cast()) }
}

/// The value of the last `len` bytes, if they are at most 16 digits.
#[inline]
fn digits_before(bytes: &[u8], len: usize) -> Option<u64> {
    const KEEP: &[u8] = b"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";
    let keep = load(KEEP.get(len..).filter(|_| len <= 16)?);
    let text = load(&bytes[bytes.len().checked_sub(16)?..]);
    unsafe {
        let ones = _mm_and_si128(_mm_xor_si128(text, _mm_set1_epi8(48)), keep);
        let twos = _mm_srli_epi16(_mm_mullo_epi16(ones, _mm_set1_epi16(10 << 8 | 1)), 8);
        let fours = _mm_madd_epi16(twos, _mm_set1_epi32(1 << 16 | 100));
        let fours = _mm_packs_epi32(fours, fours);
        let eights = _mm_madd_epi16(fours, _mm_set1_epi32(1 << 16 | 10_000));
        let eights = _mm_cvtsi128_si64(eights) as u64;
        let above_nine = _mm_movemask_epi8(_mm_adds_epu8(ones, _mm_set1_epi8(118)));
        (above_nine == 0).then_some(eights as u32 as u64 * 100_000_000 + (eights >> 32))
    }
}
