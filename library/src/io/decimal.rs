//! Prints integers eight digits at a time.

use super::Io;

/// The eight digits of a number below 10^8, the first in the low byte.
/// The factors divide both halves by 100, then all four quarters by 10.
#[inline]
fn octet(x: u64) -> u64 {
    let quads = (x << 32) - x / 10_000 * ((10_000 << 32) - 1);
    let pairs = (quads << 16) - (((quads * 5243) >> 19) & 0x7F_0000_007F) * ((100 << 16) - 1);
    (pairs << 8).wrapping_sub((((pairs * 103) >> 10) & 0x000F_000F_000F_000F) * 2559)
}

/// Prints a value of up to 64 bits. Each group of digits is copied whole, and cut back to length.
#[inline]
pub fn write_integer(io: &mut Io, value: i128) {
    let size = value.unsigned_abs() as u64;
    let (high, mut skipped) = (size / 100_000_000, 0);
    if value < 0 {
        io.output.push(b'-');
    }
    match high {
        0 => skipped = 7 - (size as u32 | 1).ilog10() as usize,
        1..=99 => push(io, (high << 8) - high / 10 * 2559, (high < 10) as usize, 2),
        _ => write_high(io, high),
    }
    push(io, octet(size % 100_000_000), skipped, 8);
}

/// Keeps the recursion out of the common case.
#[inline(never)]
fn write_high(io: &mut Io, high: u64) {
    write_integer(io, high as i128);
}

#[inline]
fn push(io: &mut Io, digits: u64, zeros: usize, len: usize) {
    let end = io.output.len() + len - zeros;
    io.output
        .extend(((digits >> (8 * zeros)) | 0x3030_3030_3030_3030).to_le_bytes());
    io.output.truncate(end);
}
