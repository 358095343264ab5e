//! Prints integers four digits at a time.

use super::Io;

/// Room for a sign, 20 digits and a space.
const WIDTH: usize = 22;

static QUADS: [[u8; 4]; 10_000] = {
    let (mut quads, mut i) = ([[0; 4]; 10_000], 0);
    while i < 40_000 {
        quads[i / 4][i % 4] = b'0' + (i / 4 / [1000, 100, 10, 1][i % 4] % 10) as u8;
        i += 1;
    }
    quads
};

/// Ends the slot with a value of up to 64 bits and a space, and returns their length. Leading zeros
/// spoil the bytes before them, so a list is written from its end.
#[inline(always)]
fn place(slot: &mut [u8], value: i128) -> usize {
    let (slot, mut rest) = (&mut slot[..WIDTH], value.unsigned_abs() as u64);
    let digits = (rest | 1).ilog10() as usize + 1;
    for quad in 0..5 {
        if quad < 3 || rest > 0 {
            slot[17 - 4 * quad..][..4].copy_from_slice(&QUADS[(rest % 10_000) as usize]);
            rest /= 10_000;
        }
    }
    if value < 0 {
        slot[20 - digits] = b'-';
    }
    slot[21] = b' ';
    digits + 1 + (value < 0) as usize
}

/// Prints values of up to 64 bits with spaces between, `BYTES / WIDTH` at a time.
#[inline]
pub(super) fn write_integers<T: Copy, const BYTES: usize>(
    io: &mut Io,
    values: &[T],
    widen: impl Fn(T) -> i128,
) {
    let (mut text, mut left) = ([0; BYTES], values.len());
    for batch in values.chunks(BYTES / WIDTH) {
        let mut start = BYTES;
        for &value in batch.iter().rev() {
            start -= place(&mut text[start - WIDTH..start], widen(value));
        }
        left -= batch.len();
        io.put(&text[start..BYTES - (left == 0) as usize]);
    }
}
