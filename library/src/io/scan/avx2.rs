//! First where the tokens end, then four values at a time.

use super::*;

#[target_feature(enable = "avx2,bmi1,popcnt")]
pub unsafe fn scan(bytes: &[u8], tokens: &mut Tokens, wanted: usize) -> usize {
	let found = find_ends(&bytes[16..], &mut tokens.ends, wanted);
	convert(bytes, &tokens.ends[..found.next_multiple_of(4)], &mut tokens.values);
	found
}

/// Lists the ends of up to `wanted` whole tokens, then three zeros, and returns how many.
///
/// Adding 95 sets the top bit of all that is above the space. Ends are written eight at a time, so that
/// the loop's length is predictable, and as volatile, or the compiler packs them slowly into a vector.
#[inline(always)]
unsafe fn find_ends(bytes: &[u8], ends: &mut [u16; BATCH + 40], wanted: usize) -> usize {
	let (mut count, mut solid) = (0, 0);
	for (i, block) in bytes.chunks_exact(64).take(1000).enumerate() {
		let in_token = std::mem::take(&mut solid) >> 63;
		for half in [0, 32] {
			let text = _mm256_loadu_si256(block[half..].as_ptr().cast());
			solid |= (_mm256_movemask_epi8(_mm256_adds_epu8(text, _mm256_set1_epi8(95))) as u32 as u64) << half;
		}
		let (mut stops, groups) = ((solid << 1 | in_token) & !solid, ends[count..].chunks_exact_mut(8));
		count += u64::count_ones(stops) as usize;
		for group in groups {
			for end in group {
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
	ends[count.min(wanted)..][..3].fill(0);
	count.min(wanted)
}

/// The values of the tokens that end 16 bytes after each of `ends`, which must be within `bytes`.
#[inline(always)]
unsafe fn convert(bytes: &[u8], ends: &[u16], values: &mut [u64]) {
	for (ends, values) in ends.chunks_exact(4).zip(values.chunks_exact_mut(4)) {
		let tail = |i: usize| bytes.as_ptr().add(ends[i] as usize).cast();
		let (even, even_faults) = quads(_mm256_loadu2_m128i(tail(2), tail(0)));
		let (odd, odd_faults) = quads(_mm256_loadu2_m128i(tail(3), tail(1)));
		let octets = _mm256_madd_epi16(_mm256_packs_epi32(even, odd), _mm256_set1_epi32(10_000 << 16 | 1));
		let high = _mm256_mul_epu32(_mm256_srli_epi64(octets, 32), _mm256_set1_epi32(100_000_000));
		let low = _mm256_and_si256(octets, _mm256_set1_epi64x(0xFFFF_FFFF));
		_mm256_storeu_si256(values.as_mut_ptr().cast(), _mm256_add_epi64(high, low));
		if _mm256_movemask_epi8(_mm256_or_si256(even_faults, odd_faults)) != 0 {
			values.fill(IRREGULAR);
		}
	}
}

/// For the token that ends each half, its digits in fours from the right, and top bits that are set
/// unless it is 1 to 15 digits. With the text reversed, subtracting one from all 128 bits of `gaps`
/// marks the token.
#[inline(always)]
unsafe fn quads(text: __m256i) -> (__m256i, __m256i) {
	let (high, low) = (0x0001_0203_0405_0607, 0x0809_0A0B_0C0D_0E0F);
	let text = _mm256_shuffle_epi8(text, _mm256_set_epi64x(high, low, high, low));
	let gaps = _mm256_cmpeq_epi8(_mm256_min_epu8(text, _mm256_set1_epi8(32)), text);
	let borrow = _mm256_cmpeq_epi64(_mm256_slli_si256(gaps, 8), _mm256_setzero_si256());
	let token = _mm256_andnot_si256(gaps, _mm256_add_epi64(gaps, borrow));
	let digits = _mm256_and_si256(_mm256_xor_si256(text, _mm256_set1_epi8(48)), token);
	let too_long = _mm256_and_si256(token, _mm256_set_epi64x(i64::MIN, 0, i64::MIN, 0));
	let faults = _mm256_or_si256(_mm256_adds_epu8(digits, _mm256_set1_epi8(118)), too_long);
	let pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(10 << 8 | 1));
	(_mm256_madd_epi16(pairs, _mm256_set1_epi32(100 << 16 | 1)), faults)
}
