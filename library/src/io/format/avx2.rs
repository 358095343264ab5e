//! Eight values at a time, into records of 16 bytes, which are then copied without their leading zeros.

use super::*;

/// Writes each value and a space, and returns how many bytes that took.
///
/// The space after a value is the first byte of the next record. Each copy starts inside a record that
/// has another after it.
#[target_feature(enable = "avx2,bmi1")]
pub unsafe fn format(values: &[u32], to: *mut u8) -> usize {
	let mut parts = MaybeUninit::<[[__m256i; 2]; BATCH / 8]>::uninit();
	let parts = parts.as_mut_ptr().cast::<[__m256i; 2]>();
	for (i, values) in values.chunks_exact(8).enumerate() {
		// The unpacking below restores the order.
		let values = _mm256_permutevar8x32_epi32(Lanes::load(values), _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7));
		parts.add(i).write(divide(values));
	}
	let (mut text, mut marks) = (MaybeUninit::<[__m256i; BATCH / 2 + 1]>::uninit(), [0u32; BATCH / 2]);
	let text = text.as_mut_ptr().cast::<__m256i>();
	for i in 0..values.len() / 8 {
		for (j, two) in records(parts.add(i).read()).into_iter().enumerate() {
			marks[4 * i + j] = _mm256_movemask_epi8(_mm256_cmpgt_epi8(two, _mm256_setzero_si256())) as u32;
			text.add(4 * i + j).write(_mm256_xor_si256(two, _mm256_set1_epi8(b'0' as i8)));
		}
	}
	text.add(values.len() / 2).write(_mm256_set1_epi8(b' ' as i8));
	let mut len = 0;
	for (i, marks) in marks[..values.len() / 2].iter().enumerate() {
		let marks = marks & 0xFFC0_FFC0 | 0x8000_8000;
		for half in [0, 16] {
			let skipped = (marks >> half).trailing_zeros() as usize;
			to.add(len).copy_from_nonoverlapping(text.add(i).cast::<u8>().add(half + skipped), 16);
			len += 17 - skipped;
		}
	}
	len
}

#[inline(always)]
unsafe fn divide(values: __m256i) -> [__m256i; 2] {
	let high = _mm256_srli_epi32(values.times_high(Lanes::splat(1_441_151_881)), 25);
	let middle = _mm256_srli_epi32(values.times_high(Lanes::splat(3_518_437_209)), 13);
	let low = values.minus(middle.times(Lanes::splat(10_000)));
	[high, _mm256_slli_epi32(low, 16).plus(middle.minus(high.times(Lanes::splat(10_000))))]
}

/// A record starts with a space and ends with ten digits, all exclusive-ored with `'0'`.
/// The factors divide by 10^8, 10^4 and 100.
#[inline(always)]
unsafe fn records([high, quads]: [__m256i; 2]) -> [__m256i; 4] {
	let hundreds = _mm256_srli_epi16(_mm256_mulhi_epu16(quads, _mm256_set1_epi16(5243)), 3);
	let ones = _mm256_sub_epi16(quads, _mm256_mullo_epi16(hundreds, _mm256_set1_epi16(100)));
	let heads = _mm256_slli_epi32(digits(high), 16).plus(Lanes::splat((b' ' ^ b'0') as u32));
	let (a, b) = (_mm256_unpacklo_epi32(heads, heads), digits(_mm256_unpacklo_epi16(hundreds, ones)));
	let (c, d) = (_mm256_unpackhi_epi32(heads, heads), digits(_mm256_unpackhi_epi16(hundreds, ones)));
	[_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b), _mm256_unpacklo_epi64(c, d), _mm256_unpackhi_epi64(c, d)]
}

/// The two digits of each 16-bit number below 100.
#[inline(always)]
unsafe fn digits(pairs: __m256i) -> __m256i {
	let tens = _mm256_mulhi_epu16(pairs, _mm256_set1_epi16(6554));
	_mm256_sub_epi16(_mm256_slli_epi16(pairs, 8), _mm256_mullo_epi16(tens, _mm256_set1_epi16((10 << 8) - 1)))
}
