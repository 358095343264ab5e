//! Reads runs of plain integers with vector instructions, a batch of tokens at a time.

#![allow(unsafe_op_in_unsafe_fn)]

mod avx2;
#[cfg(feature = "avx512")]
#[clippy::msrv = "1.89"]
mod avx512;
mod convert;

use super::{Io, Readable};
use crate::simd::*;
use std::arch::x86_64::*;

const BATCH: usize = 512;
/// For a batch, and the tokens of one more block of 64 bytes.
const ROOM: usize = BATCH + 48;

impl Io<'_> {
    /// Reads buffered tokens into `values`, until it has `len`. A token must have just been read.
    ///
    /// `find_ends` lists the ends of whole tokens from `ends[1]` on, until there are `wanted` or more. It
    /// counts them, and tells whether it saw only digits and separators. Each kernel is called only if the
    /// processor has its instructions.
    #[track_caller]
    pub(super) fn scan_integers<T: Readable + TryFrom<u64>>(
        &mut self,
        values: &mut Vec<T>,
        len: usize,
    ) {
        let set = InstructionSet::active();
        let find_ends = match set {
            InstructionSet::Portable => return,
            #[cfg(feature = "avx512")]
            _ if set.permutes_bytes() => avx512::find_ends,
            _ => avx2::find_ends,
        };
        let (mut ends, mut plain) = ([0; ROOM], [0; ROOM]);
        while self.start >= 16 && values.len() < len {
            let bytes = &self.input[self.start - 16..self.end.min(self.start + 64_000)];
            let wanted = BATCH.min(len - values.len());
            let (found, only_digits) = unsafe { find_ends(&bytes[16..], &mut ends, wanted) };
            let found = found.min(wanted);
            if found == 0 {
                break;
            }
            let last = ends[found];
            ends[found..][..4].fill(last);
            if only_digits
                && unsafe { convert::convert(bytes, &ends, &mut plain, found) }
                && dispatch!(set, extend(values, &plain[..found]))
            {
                self.start += last as usize;
                continue;
            }
            for _ in 0..found {
                values.push(self.read());
            }
        }
    }
}

/// Appends the values if all fit `T`. Knowing that they fit 30 bits lets the compiler vectorize that, and
/// reduce by the usual moduli without a division.
#[inline(always)]
fn extend<T: TryFrom<u64>>(values: &mut Vec<T>, plain: &[u64]) -> bool {
    match plain.iter().fold(0, |bits, value| bits | value) >> 30 {
        0 => extend_masked(values, plain, (1 << 30) - 1),
        _ => extend_masked(values, plain, u64::MAX),
    }
}

/// The new length is sound because every slot has been written.
#[inline(always)]
fn extend_masked<T: TryFrom<u64>>(values: &mut Vec<T>, plain: &[u64], mask: u64) -> bool {
    for (slot, &value) in values.spare_capacity_mut()[..plain.len()]
        .iter_mut()
        .zip(plain)
    {
        let Ok(value) = T::try_from(value & mask) else {
            return false;
        };
        slot.write(value);
    }
    unsafe { values.set_len(values.len() + plain.len()) };
    true
}
