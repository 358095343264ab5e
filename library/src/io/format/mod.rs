//! Prints runs of 32-bit integers with vector instructions.

#![allow(unsafe_op_in_unsafe_fn)]

mod avx2;
#[cfg(feature = "avx512")]
#[clippy::msrv = "1.89"]
mod avx512;

use crate::simd::*;
use std::{arch::x86_64::*, mem::MaybeUninit};

pub const BATCH: usize = 256;

/// Appends each value and a space, unless the processor lacks the vectors. There must be a multiple of
/// 16 values. Each kernel is called only if the processor has its instructions, and with the room it needs.
pub fn append(values: &[u32], output: &mut Vec<u8>) -> bool {
	let kernel = match InstructionSet::active() {
		InstructionSet::Portable => return false,
		#[cfg(feature = "avx512")]
		set if set.permutes_bytes() => avx512::format,
		_ => avx2::format,
	};
	output.reserve(16 * values.len());
	unsafe {
		let len = kernel(values, output.spare_capacity_mut().as_mut_ptr().cast());
		output.set_len(output.len() + len);
	}
	true
}
