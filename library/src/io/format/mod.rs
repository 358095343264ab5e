//! Prints runs of 32-bit integers with vector instructions.
//!
//! A kernel writes each value and a space, and returns how many bytes that took. It works in
//! several short loops, because processors overlap the turns of one long chain of steps badly.

// Which intrinsics are safe depends on the compiler's version, so a kernel is unsafe as a whole.
#![allow(unsafe_op_in_unsafe_fn)]

mod avx2;
#[cfg(feature = "avx512")]
#[clippy::msrv = "1.89"]
mod avx512;
mod constants;

use super::{integer::Integer, stream::Io, writable::Writable};
use crate::simd::InstructionSet;
use constants::{BATCH, RECORD};

/// Prints values, each with a space after it, and returns those that are left: at least the last.
pub fn print_most<'v, T: Integer>(io: &mut Io, values: &'v [T]) -> &'v [T] {
    let (most, rest) = values.split_at(values.len().saturating_sub(1) / 16 * 16);
    for batch in most.chunks(BATCH) {
        if T::as_words(batch).is_some_and(|words| append(&words, &mut io.buffers().output)) {
            io.put(b"");
        } else {
            batch.write_to(io);
            io.put(b" ");
        }
    }
    rest
}

/// Appends each value and a space, and tells whether the processor could.
fn append(values: &[u32], output: &mut Vec<u8>) -> bool {
    let format = match InstructionSet::active() {
        InstructionSet::Portable => return false,
        #[cfg(feature = "avx512")]
        _ if super::permutes::available() => avx512::format,
        _ => avx2::format,
    };
    assert!(values.len() % 16 == 0 && values.len() <= BATCH);
    output.reserve(RECORD * values.len());
    // SAFETY: the kernel was chosen for this processor, and has its count and its room. It writes
    // all the bytes that it counts.
    unsafe {
        let len = format(values, output.spare_capacity_mut().as_mut_ptr().cast());
        output.set_len(output.len() + len);
    }
    true
}
