//! Reads runs of plain integers with AVX2: first where the tokens end, then four values at a time.

#![allow(unsafe_op_in_unsafe_fn)]

use super::{Io, Readable};
use crate::simd::InstructionSet;
use std::arch::x86_64::*;

const BATCH: usize = 512;
/// In place of a value, for a token that must be read in the ordinary way.
const IRREGULAR: u64 = u64::MAX;

/// The last block of 64 bytes may add 32 tokens too many.
struct Tokens {
    ends: [u16; BATCH + 40],
    values: [u64; BATCH],
}

impl Io<'_> {
    /// Reads buffered tokens into `values`, until it has `len`. A token must have just been read.
    pub(super) fn scan_integers<T: Readable>(&mut self, values: &mut Vec<T>, len: usize) {
        let mut tokens = Tokens {
            ends: [0; BATCH + 40],
            values: [0; BATCH],
        };
        while self.start >= 16 && InstructionSet::active() >= InstructionSet::Avx2 {
            let (origin, wanted) = (self.start, BATCH.min(len - values.len()));
            // SAFETY: the processor has these instructions.
            let found = unsafe { scan(&self.input[origin - 16..self.end], &mut tokens, wanted) };
            if found == 0 {
                break;
            }
            values.extend(
                tokens.values[..found]
                    .iter()
                    .enumerate()
                    .map(|(i, &value)| {
                        let plain = (value != IRREGULAR).then(|| T::from_integer(value));
                        plain.flatten().unwrap_or_else(|| {
                            self.start =
                                origin + tokens.ends[..i].last().map_or(0, |&end| end as usize);
                            self.read()
                        })
                    }),
            );
            self.start = origin + tokens.ends[found - 1] as usize;
        }
    }
}

/// Finds up to `wanted` whole tokens after the first 16 bytes, and returns how many.
#[target_feature(enable = "avx2,bmi1,popcnt")]
unsafe fn scan(bytes: &[u8], tokens: &mut Tokens, wanted: usize) -> usize {
    let (mut count, mut in_token) = (0, 0);
    for (i, block) in bytes[16..].chunks_exact(64).take(1000).enumerate() {
        let mut solid = 0;
        for half in [0, 32] {
            // Adding 95 sets the top bit of all that is above the space.
            let text = _mm256_loadu_si256(block[half..].as_ptr().cast());
            let raised = _mm256_adds_epu8(text, _mm256_set1_epi8(95));
            solid |= (_mm256_movemask_epi8(raised) as u32 as u64) << half;
        }
        let mut stops = (solid << 1 | in_token) & !solid;
        in_token = solid >> 63;
        // Whole groups are written, so that the loop's length is predictable.
        let groups = tokens.ends[count..].chunks_exact_mut(8);
        count += stops.count_ones() as usize;
        for group in groups {
            for end in group {
                // Volatile, or the compiler packs the group into a vector, which is slower.
                std::ptr::write_volatile(end, 64 * i as u16 + stops.trailing_zeros() as u16);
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
    count = count.min(wanted);
    tokens.ends[count..][..3].fill(0);
    let groups = tokens
        .ends
        .chunks_exact(4)
        .zip(tokens.values.chunks_exact_mut(4));
    for (ends, values) in groups.take(count.div_ceil(4)) {
        // In bounds: these are the 16 bytes before each end, which is in a block, or is 0.
        let tail = |i: usize| bytes.as_ptr().add(ends[i] as usize).cast();
        let (even, even_faults) = quads(_mm256_loadu2_m128i(tail(2), tail(0)));
        let (odd, odd_faults) = quads(_mm256_loadu2_m128i(tail(3), tail(1)));
        let quads = _mm256_packs_epi32(even, odd);
        let octets = _mm256_madd_epi16(quads, _mm256_set1_epi32(10_000 << 16 | 1));
        let high = _mm256_mul_epu32(
            _mm256_srli_epi64(octets, 32),
            _mm256_set1_epi32(100_000_000),
        );
        let whole = _mm256_add_epi64(
            high,
            _mm256_and_si256(octets, _mm256_set1_epi64x(!0u32 as i64)),
        );
        _mm256_storeu_si256(values.as_mut_ptr().cast(), whole);
        if _mm256_movemask_epi8(_mm256_or_si256(even_faults, odd_faults)) != 0 {
            values.fill(IRREGULAR);
        }
    }
    count
}

/// For the token that ends each half, its digits in fours from the right, and top bits that are set
/// if it is not 1 to 15 digits.
#[inline(always)]
unsafe fn quads(text: __m256i) -> (__m256i, __m256i) {
    let (high, low) = (0x0001_0203_0405_0607, 0x0809_0A0B_0C0D_0E0F);
    let text = _mm256_shuffle_epi8(text, _mm256_set_epi64x(high, low, high, low));
    let gaps = _mm256_cmpeq_epi8(_mm256_min_epu8(text, _mm256_set1_epi8(32)), text);
    // Subtracting one from all 128 bits sets those below the first gap.
    let borrow = _mm256_cmpeq_epi64(_mm256_slli_si256(gaps, 8), _mm256_setzero_si256());
    let token = _mm256_andnot_si256(gaps, _mm256_add_epi64(gaps, borrow));
    let digits = _mm256_and_si256(_mm256_xor_si256(text, _mm256_set1_epi8(48)), token);
    let too_long = _mm256_and_si256(token, _mm256_set_epi64x(i64::MIN, 0, i64::MIN, 0));
    let faults = _mm256_or_si256(_mm256_adds_epu8(digits, _mm256_set1_epi8(118)), too_long);
    let pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(10 << 8 | 1));
    (
        _mm256_madd_epi16(pairs, _mm256_set1_epi32(100 << 16 | 1)),
        faults,
    )
}
