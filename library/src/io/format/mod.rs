//! Prints runs of 32-bit integers with vector instructions.
//!
//! A kernel writes each value and a space, and returns how many bytes that took. It works in several
//! short loops, because processors overlap the turns of one long chain of steps badly.

#![allow(unsafe_op_in_unsafe_fn)]

mod avx2;
#[cfg(feature = "avx512")]
#[clippy::msrv = "1.89"]
mod avx512;

use super::integer::BATCH;
use crate::simd::*;
use std::{arch::x86_64::*, mem::MaybeUninit};

/// 2^19 / 100, rounded up.
const HUNDREDTH: i16 = 5243;

/// Appends each value and a space, unless the processor lacks the vectors. The values must be a multiple
/// of 16, up to a batch. A kernel is called only if the processor has its instructions, and with room
/// for 16 bytes a value.
pub fn append(values: &[u32], output: &mut Vec<u8>) -> bool {
    let format = match InstructionSet::active() {
        InstructionSet::Portable => return false,
        #[cfg(feature = "avx512")]
        set if set.permutes_bytes() => avx512::format,
        _ => avx2::format,
    };
    assert!(values.len() % 16 == 0 && values.len() <= BATCH);
    output.reserve(16 * values.len());
    unsafe {
        let len = format(values, output.spare_capacity_mut().as_mut_ptr().cast());
        output.set_len(output.len() + len);
    }
    true
}

/// Each value's first two digits, and its two groups of four in 16 bits each. The factors divide by
/// 10^8 and 10^4.
#[inline(always)]
fn divide<V: IntLanes>(values: V) -> [V; 2] {
    let high = shifted(values.times_high(V::splat(1_441_151_881)), 25);
    let middle = shifted(values.times_high(V::splat(3_518_437_209)), 13);
    let low = values.minus(middle.times(V::splat(10_000)));
    [
        high,
        low.times(V::splat(1 << 16))
            .plus(middle.minus(high.times(V::splat(10_000)))),
    ]
}

/// The compiler makes one instruction of this.
#[inline(always)]
fn shifted<V: IntLanes>(vector: V, bits: u32) -> V {
    let mut lanes = [0; 16];
    for (to, lane) in lanes.iter_mut().zip(V::flatten(&[vector])) {
        *to = lane >> bits;
    }
    V::load(&lanes)
}
