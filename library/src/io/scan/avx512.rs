//! Eight tokens at a time, gathered from two neighbouring blocks by byte permutations.

use super::*;
use std::{array::from_fn, mem::transmute};

/// The bytes must start with a separator. Loads and stores are of slices cut to a vector's size.
#[target_feature(enable = "avx512bw,avx512vbmi,avx512vbmi2,popcnt")]
pub unsafe fn scan(bytes: &[u8], tokens: &mut Tokens, wanted: usize) -> usize {
	let indices = transmute::<[u8; 64], __m512i>(from_fn(|i| i as u8));
	let lanes = transmute::<[u8; 64], __m512i>(from_fn(|i| i as u8 / 8));
	let (mut count, mut in_token, mut previous) = (0, 0, _mm512_setzero_si512());
	for (i, block) in bytes.chunks_exact(64).take(1000).enumerate() {
		let text = _mm512_loadu_si512(block.as_ptr().cast());
		let solid = _mm512_cmpgt_epu8_mask(text, _mm512_set1_epi8(32));
		let stops = (solid << 1 | in_token) & !solid;
		let (offsets, found) = (_mm512_maskz_compress_epi8(stops, indices), stops.count_ones() as usize);
		let ends = _mm512_cvtepu8_epi16(_mm512_castsi512_si256(offsets));
		let ends = _mm512_add_epi16(ends, _mm512_set1_epi16((64 * i) as i16));
		_mm512_storeu_si512(tokens.ends[count..][..32].as_mut_ptr().cast(), ends);
		for first in (0..found).step_by(8) {
			let ends = _mm512_permutexvar_epi8(_mm512_add_epi8(lanes, _mm512_set1_epi8(first as i8)), offsets);
			let values = convert([previous, text], ends);
			_mm512_storeu_si512(tokens.values[count + first..][..8].as_mut_ptr().cast(), values);
		}
		(count, in_token, previous) = (count + found, solid >> 63, text);
		if count >= wanted {
			break;
		}
	}
	count
}

/// The values of the tokens that end in the second block, where the bytes of each 64-bit lane say.
///
/// A lane reads its token backwards, eight bytes at a time, and stays `open` until it meets a gap.
/// Subtracting one from `gaps` marks the bytes before the first.
#[inline(always)]
unsafe fn convert([previous, text]: [__m512i; 2], ends: __m512i) -> __m512i {
	let (mut open, mut faults, mut octets) = (0xFF, _mm512_setzero_si512(), [ends; 2]);
	for (octet, backwards) in octets.iter_mut().zip([0x3839_3A3B_3C3D_3E3F, 0x3031_3233_3435_3637]) {
		let bytes = _mm512_permutex2var_epi8(previous, _mm512_add_epi8(ends, _mm512_set1_epi64(backwards)), text);
		let gaps = _mm512_movm_epi8(_mm512_cmple_epu8_mask(bytes, _mm512_set1_epi8(32)));
		let token = _mm512_maskz_andnot_epi64(open, gaps, _mm512_sub_epi64(gaps, _mm512_set1_epi64(1)));
		let digits = _mm512_and_si512(_mm512_xor_si512(bytes, _mm512_set1_epi8(48)), token);
		open = _mm512_mask_testn_epi64_mask(open, gaps, gaps);
		faults = _mm512_or_si512(faults, _mm512_subs_epu8(digits, _mm512_set1_epi8(9)));
		let pairs = _mm512_maddubs_epi16(digits, _mm512_set1_epi16(10 << 8 | 1));
		let quads = _mm512_madd_epi16(pairs, _mm512_set1_epi32(100 << 16 | 1));
		let high = _mm512_mul_epu32(_mm512_srli_epi64(quads, 32), _mm512_set1_epi64(10_000));
		*octet = _mm512_maskz_add_epi32(0x5555, quads, high);
	}
	let values = _mm512_add_epi64(octets[0], _mm512_mul_epu32(octets[1], _mm512_set1_epi64(100_000_000)));
	_mm512_mask_set1_epi64(values, open | _mm512_test_epi64_mask(faults, faults), IRREGULAR as i64)
}
