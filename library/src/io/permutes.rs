//! What the AVX-512 kernels for text share. They need the instructions that permute bytes.

use crate::simd::InstructionSet;
use std::arch::x86_64::__m512i;

/// Whether the kernels may run. The first processors with AVX-512 lack these instructions.
pub fn available() -> bool {
    InstructionSet::active() == InstructionSet::Avx512
        && is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("avx512vbmi2")
}

/// The vector whose byte `i` is `byte(i)`.
#[inline(always)]
pub fn bytes(byte: impl Fn(u8) -> u8) -> __m512i {
    let bytes = std::array::from_fn(|i| byte(i as u8));
    // SAFETY: any 64 bytes are a valid vector.
    unsafe { std::mem::transmute::<[u8; 64], __m512i>(bytes) }
}
