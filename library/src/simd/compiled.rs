//! Closures that are compiled with more instructions than the rest of the program. Only inlined code
//! gets them, so each closure must be `#[inline(always)]`.

#[cfg(target_arch = "x86_64")]
use super::instruction_set::InstructionSet;

/// Runs plain Rust, which the compiler may vectorize for the active set.
pub fn vectorized<T>(body: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    match InstructionSet::active() {
        // SAFETY: the processor has the active set.
        InstructionSet::Avx2 => return unsafe { with_avx2(body) },
        // SAFETY: the processor has the active set.
        #[cfg(feature = "avx512")]
        InstructionSet::Avx512 => return unsafe { with_avx512(body) },
        _ => {}
    }
    body()
}

/// # Safety
///
/// The processor must have [`InstructionSet::Avx2`].
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,fma,bmi1")]
#[inline(never)]
pub unsafe fn with_avx2<T>(body: impl FnOnce() -> T) -> T {
    body()
}

/// # Safety
///
/// The processor must have [`InstructionSet::Avx512`].
#[cfg(all(target_arch = "x86_64", feature = "avx512"))]
#[target_feature(enable = "avx2,fma,bmi1,avx512f,avx512bw")]
#[inline(never)]
pub unsafe fn with_avx512<T>(body: impl FnOnce() -> T) -> T {
    body()
}
