//! Reads runs of plain integers with vector instructions, a batch of tokens at a time: first it
//! finds where the tokens end, then it converts them.

// Which intrinsics are safe depends on the compiler's version, so a kernel is unsafe as a whole.
#![allow(unsafe_op_in_unsafe_fn)]

mod avx2;
#[cfg(feature = "avx512")]
#[clippy::msrv = "1.89"]
mod avx512;
mod batch;
mod convert;

use super::{readable::Readable, stream::Io};
use crate::simd::InstructionSet;
use batch::{BATCH, ROOM, WIDEST};

/// How many bytes are searched at a time. Their offsets must fit 16 bits.
const REACH: usize = 64_000;

/// Reads buffered tokens into `values`, up to a length of `len`, for which it must have room.
/// A token must have just been read.
#[track_caller]
pub fn extend<T: Readable + TryFrom<u64>>(io: &mut Io, values: &mut Vec<T>, len: usize) {
    let find_ends = match InstructionSet::active() {
        InstructionSet::Portable => return,
        #[cfg(feature = "avx512")]
        _ if super::permutes::available() => avx512::find_ends,
        _ => avx2::find_ends,
    };
    let (mut ends, mut plain) = ([0; ROOM], [0; ROOM]);
    while values.len() < len {
        let mut buffers = io.buffers();
        let Some(first) = buffers.input.start.checked_sub(WIDEST) else {
            break;
        };
        let padded = &buffers.input.bytes[first..buffers.input.end.min(first + REACH)];
        let wanted = BATCH.min(len - values.len());
        // SAFETY: the kernel was chosen for this processor.
        let found = unsafe { find_ends(&padded[WIDEST..], &mut ends, wanted) };
        let count = found.count.min(wanted);
        if count == 0 {
            break;
        }
        let last = ends[count];
        ends[count..][..4].fill(last);
        // SAFETY: every set but the portable one has AVX2. The ends were found in this text, and
        // the three after them repeat the last.
        let converted = unsafe {
            found.only_digits
                && convert::convert(padded, &ends, &mut plain, count)
                && append_if_all_fit(values, &plain[..count])
        };
        if converted {
            buffers.input.start += last as usize;
        } else {
            drop(buffers);
            for _ in 0..count {
                values.push(T::read(io));
            }
        }
    }
}

/// Appends the values if all fit `T`. Knowing that they fit 30 bits lets the compiler vectorize
/// that, and reduce by the usual moduli without a division.
///
/// # Safety
/// The processor must have AVX2.
#[target_feature(enable = "avx2")]
unsafe fn append_if_all_fit<T: TryFrom<u64>>(values: &mut Vec<T>, plain: &[u64]) -> bool {
    match plain.iter().fold(0, |bits, value| bits | value) >> 30 {
        0 => append_masked(values, plain, (1 << 30) - 1),
        _ => append_masked(values, plain, u64::MAX),
    }
}

#[inline(always)]
fn append_masked<T: TryFrom<u64>>(values: &mut Vec<T>, plain: &[u64], mask: u64) -> bool {
    let slots = &mut values.spare_capacity_mut()[..plain.len()];
    for (slot, &value) in slots.iter_mut().zip(plain) {
        let Ok(value) = T::try_from(value & mask) else {
            return false;
        };
        slot.write(value);
    }
    // SAFETY: each of those slots has been written.
    unsafe { values.set_len(values.len() + plain.len()) };
    true
}
