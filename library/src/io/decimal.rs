//! Prints integers three digits at a time, from a table.

/// The three digits of each number below 1000, the first in the low byte.
static TRIPLES: [u32; 1000] = {
    let (mut table, mut n) = ([0; 1000], 0);
    while n < 1000 {
        table[n as usize] = (n / 100) | (n / 10 % 10) << 8 | (n % 10) << 16;
        n += 1;
    }
    table
};

#[inline]
pub fn append_signed(output: &mut Vec<u8>, value: i64) {
    append(output, b'-'.into(), u32::from(value < 0));
    append_unsigned(output, value.unsigned_abs());
}

#[inline(always)]
pub fn append_unsigned(output: &mut Vec<u8>, value: u64) {
    let triple = |n: u64| TRIPLES[n as usize] as u64;
    let (millions, rest) = (value / 1_000_000, value % 1_000_000);
    let last_six = triple(rest / 1000) | triple(rest % 1000) << 24;
    match millions {
        0 => return append_trimmed(output, last_six, 6),
        1..=999 => append_trimmed(output, triple(millions), 3),
        _ => append_long(output, millions),
    }
    append(output, last_six | ZEROS, 6);
}

/// The nine digits of a value below 10^9, with its leading zeros.
#[inline]
pub fn nine_digits(value: u32) -> [u8; 9] {
    let triple = |n: u32| u64::from(TRIPLES[n as usize % 1000]);
    let (first, mut text) = (triple(value / 1_000_000), [0; 9]);
    let rest = first >> 8 | triple(value / 1000) << 16 | triple(value) << 40;
    text[0] = b'0' | first as u8;
    text[1..].copy_from_slice(&(rest | ZEROS).to_le_bytes());
    text
}

/// The character `0` in every byte.
const ZEROS: u64 = 0x3030_3030_3030_3030;

/// Keeps the recursion out of the common case.
#[inline(never)]
fn append_long(output: &mut Vec<u8>, value: u64) {
    append_unsigned(output, value);
}

/// Appends `len` digits without their leading zeros, but always the last.
#[inline]
fn append_trimmed(output: &mut Vec<u8>, digits: u64, len: u32) {
    let zeros = (digits | 1 << (8 * len - 8)).trailing_zeros() / 8;
    append(output, digits >> (8 * zeros) | ZEROS, len - zeros);
}

/// Appends `len` of the 8 bytes. Copying all and cutting back is quicker than copying those.
#[inline]
fn append(output: &mut Vec<u8>, bytes: u64, len: u32) {
    let end = output.len() + len as usize;
    output.extend(bytes.to_le_bytes());
    // SAFETY: `len <= 8`.
    unsafe { output.set_len(end) };
}
