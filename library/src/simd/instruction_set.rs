//! Which instructions the processor, the build and the thread allow.

use std::cell::Cell;

/// A set of kernels. All give the same results.
///
/// ```
/// use library::simd::InstructionSet;
///
/// assert!(InstructionSet::Portable < InstructionSet::Avx2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum InstructionSet {
    /// Plain Rust, for any processor.
    Portable,
    /// AVX2, FMA and BMI1, on x86-64.
    Avx2,
    /// AVX-512 F and BW, on x86-64. It needs the Cargo feature `avx512`, and so Rust 1.89.
    Avx512,
}

thread_local!(static LIMIT: Cell<InstructionSet> = const { Cell::new(InstructionSet::Avx512) });

impl InstructionSet {
    /// The best set that the processor, the build and this thread's limit allow. O(1).
    ///
    /// ```
    /// println!("{:?}", library::simd::InstructionSet::active());
    /// ```
    pub fn active() -> Self {
        Self::supported().min(LIMIT.get())
    }

    /// Keeps this thread to `limit` or a lower set from now on. O(1).
    ///
    /// ```
    /// use library::simd::InstructionSet;
    ///
    /// InstructionSet::limit_to(InstructionSet::Portable);
    /// assert_eq!(InstructionSet::active(), InstructionSet::Portable);
    /// ```
    pub fn limit_to(limit: Self) {
        LIMIT.set(limit);
    }

    fn supported() -> Self {
        #[cfg(target_arch = "x86_64")]
        {
            use std::is_x86_feature_detected as has;
            if has!("avx2") && has!("fma") && has!("bmi1") {
                #[cfg(feature = "avx512")]
                if has!("avx512f") && has!("avx512bw") {
                    return Self::Avx512;
                }
                return Self::Avx2;
            }
        }
        Self::Portable
    }
}
