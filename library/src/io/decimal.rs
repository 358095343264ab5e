//! Prints integers four digits at a time.

use super::Io;

/// The four digits of a number below 10,000, the first in the low byte.
/// The factors divide by 100, then both halves by 10.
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
