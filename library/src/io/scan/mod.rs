//! Reads runs of plain integers with vector instructions, a batch of tokens at a time.

#![allow(unsafe_op_in_unsafe_fn)]

mod avx2;
#[cfg(feature = "avx512")]
#[clippy::msrv = "1.89"]
mod avx512;

use super::{Io, Readable};
use crate::simd::*;
use std::arch::x86_64::*;

const BATCH: usize = 512;
/// In place of a value, for a token that must be read in the ordinary way.
const IRREGULAR: u64 = u64::MAX;

/// Where tokens end, and their values. There is room for those of one more block of 64 bytes.
pub struct Tokens {
	ends: [u16; BATCH + 40],
	values: [u64; BATCH + 40],
}

impl Io<'_> {
	/// Reads buffered tokens into `values`, until it has `len`. A token must have just been read.
	pub(super) fn scan_integers<T: Readable + TryFrom<u64>>(&mut self, values: &mut Vec<T>, len: usize) {
		let mut tokens = Tokens { ends: [0; BATCH + 40], values: [0; BATCH + 40] };
		while self.start >= 16 {
			let (origin, wanted) = (self.start, BATCH.min(len - values.len()));
			let found = scan(&self.input[origin - 16..self.end], &mut tokens, wanted).min(wanted);
			if found == 0 {
				break;
			}
			let plain = &tokens.values[..found];
			if !dispatch!(InstructionSet::active(), extend_if_narrow(values, plain)) {
				for (&value, &end) in plain.iter().zip(&tokens.ends) {
					let known = (value != IRREGULAR).then(|| value.try_into().ok());
					values.push(if let Some(Some(value)) = known { value } else { self.read() });
					self.start = origin + end as usize;
				}
			}
			self.start = origin + tokens.ends[found - 1] as usize;
		}
	}
}

/// Lists whole tokens after the first 16 bytes, until there are `wanted` or more, and counts them.
/// Each kernel is called only if the processor has its instructions.
fn scan(bytes: &[u8], tokens: &mut Tokens, wanted: usize) -> usize {
	match InstructionSet::active() {
		InstructionSet::Portable => 0,
		#[cfg(feature = "avx512")]
		InstructionSet::Avx512 if is_x86_feature_detected!("avx512vbmi") && is_x86_feature_detected!("avx512vbmi2") => unsafe {
			avx512::scan(&bytes[16..], tokens, wanted)
		},
		_ => unsafe { avx2::scan(bytes, tokens, wanted) },
	}
}

/// Appends the values if all fit both 31 bits and `T`, in a loop that the compiler can vectorize.
/// The new length is sound because every slot has been written.
#[inline(always)]
fn extend_if_narrow<T: TryFrom<u64>>(values: &mut Vec<T>, plain: &[u64]) -> bool {
	if plain.iter().fold(0, |bits, value| bits | value) >> 31 > 0 {
		return false;
	}
	for (slot, &value) in values.spare_capacity_mut()[..plain.len()].iter_mut().zip(plain) {
		let Ok(value) = T::try_from(value & 0x7FFF_FFFF) else { return false };
		slot.write(value);
	}
	unsafe { values.set_len(values.len() + plain.len()) };
	true
}
