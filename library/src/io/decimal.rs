//! Prints integers four digits at a time.

use super::Io;
use crate::simd::*;

const BATCH: usize = 256;

/// The four digits of a number below 10,000, the first in the low byte.
/// The factors divide by 100, then both halves by 10.
#[inline(always)]
fn quad(x: u32) -> u32 {
	let pairs = (x << 16) - ((x * 5243) >> 19) * ((100 << 16) - 1);
	let tens = ((pairs * 103) >> 10) & 0x000F_000F;
	(pairs << 8).wrapping_sub(tens * 2559) | 0x3030_3030
}

/// Prints a value of up to 64 bits. Each group of digits is copied whole, and cut back to length.
pub fn write_integer(io: &mut Io, value: i128) {
	fn digits(output: &mut Vec<u8>, value: u64) {
		let (high, low) = (value / 100_000_000, (value % 100_000_000) as u32);
		let text = quad(low / 10_000) as u64 | (quad(low % 10_000) as u64) << 32;
		let zeros = if high > 0 {
			digits(output, high);
			0
		} else {
			7 - (low | 1).ilog10() as usize
		};
		output.extend((text >> (8 * zeros)).to_le_bytes());
		output.truncate(output.len() - zeros);
	}
	if value < 0 {
		io.output.push(b'-');
	}
	digits(&mut io.output, value.unsigned_abs() as u64);
}

/// Prints values of up to 64 bits, with spaces between.
#[inline]
pub fn write_integers<T: Copy>(io: &mut Io, values: &[T], widen: impl Fn(T) -> i128) {
	let Some((&last, values)) = values.split_last() else {
		return;
	};
	for batch in values.chunks(BATCH) {
		if batch.len() > 8 && batch.iter().all(|&x| widen(x) >> 32 == 0) {
			let mut narrow = [0; BATCH];
			narrow.iter_mut().zip(batch).for_each(|(to, &x)| *to = widen(x) as u32);
			write_batch(io, &narrow[..batch.len()]);
		} else {
			for &value in batch {
				write_integer(io, widen(value));
				io.put(b" ");
			}
		}
	}
	write_integer(io, widen(last));
}

fn write_batch(io: &mut Io, values: &[u32]) {
	dispatch!(InstructionSet::active(), append(values, &mut io.output));
	io.put(b"");
}

/// Appends each value and a space. The first loop has no branch, so the compiler vectorizes it.
///
/// A record is twelve digits, a space, and how many leading zeros to skip. The copies are sound: each
/// starts inside a record that has another after it, and adds at most 11 bytes of text to the 16 that
/// are reserved for it.
#[inline(always)]
fn append(values: &[u32], output: &mut Vec<u8>) {
	let mut records = [std::mem::MaybeUninit::uninit(); BATCH + 1];
	for (record, &x) in records.iter_mut().zip(values) {
		let zeros = (1..10).fold(2, |zeros, power| zeros + (x < u32::pow(10, power)) as u32);
		let (high, middle) = (x / 100_000_000, x / 10_000);
		let tail = b' ' as u32 | zeros << 24;
		record.write([quad(high), quad(middle - high * 10_000), quad(x - middle * 10_000), tail].map(u32::to_le));
	}
	output.reserve(16 * values.len());
	let mut len = output.len();
	unsafe {
		let (from, to) = (records.as_ptr().cast::<u8>(), output.as_mut_ptr());
		for i in 0..values.len().min(BATCH) {
			let zeros = *from.add(16 * i + 15) as usize;
			to.add(len).copy_from_nonoverlapping(from.add(16 * i + zeros), 16);
			len += 13 - zeros;
		}
		output.set_len(len);
	}
}
