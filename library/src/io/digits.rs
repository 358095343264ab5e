//! The quick way to read an integer: its first eight digits at once, in plain arithmetic.

/// A sign, the twenty digits that 64 bits may need, and a separator.
const WINDOW: usize = 22;
/// One in each byte of a word.
const BYTES: u64 = u64::MAX / 255;

/// The size and the sign of the integer that is the first token of `text`, and the text after it.
///
/// It gives `None` for anything unusual, such as a plus sign, more than 64 bits, or a token near
/// the end of `text`. Those are left to `str::parse`, so the results are the same.
#[inline(always)]
pub fn split_integer(mut text: &[u8], signed: bool) -> Option<(u64, i8, &[u8])> {
    while text.get(..WINDOW)?[0] <= b' ' {
        text = &text[1..];
    }
    let minus = usize::from(signed && text[0] == b'-');
    let (size, len) = leading_digits(&text[minus..][..WINDOW - 1])?;
    let rest = &text[minus + len..];
    (rest[0] <= b' ').then_some((size, 1 - 2 * minus as i8, rest))
}

/// The value of the digits at the start of `text`, and how many of them it read.
///
/// In `word`, digits are 0 to 9, and adding 118 sets the top bit of any larger byte. Only a twentieth
/// digit can overflow.
#[inline(always)]
fn leading_digits(text: &[u8]) -> Option<(u64, usize)> {
    let word = u64::from_le_bytes(text[..8].try_into().ok()?) ^ (BYTES * b'0' as u64);
    let others = (word.wrapping_add(BYTES * 118) | word) & (BYTES * 128);
    if others != 0 {
        let len = others.trailing_zeros() / 8;
        return Some((value_of(word.checked_shl(64 - 8 * len)?), len as usize));
    }
    let (mut value, mut len) = (value_of(word), 8);
    while let digit @ 0..=9 = u64::from(text[len] ^ b'0') {
        if len == 19 {
            return Some((value.checked_mul(10)?.checked_add(digit)?, 20));
        }
        value = value * 10 + digit;
        len += 1;
    }
    Some((value, len))
}

/// The value of eight digits, the first in the low byte. Each product joins neighbours.
#[inline]
pub fn value_of(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let quads = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    quads.wrapping_mul(10_000 << 32 | 1) >> 32
}
