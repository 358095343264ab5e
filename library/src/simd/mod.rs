//! The choice of vector instructions. It is made at run time, because judges compile for the
//! oldest processors. Only tests and benchmarks need to overrule it.

#[cfg(target_arch = "x86_64")]
pub(crate) mod avx2;
#[cfg(all(target_arch = "x86_64", feature = "avx512"))]
#[clippy::msrv = "1.89"]
pub(crate) mod avx512;
pub(crate) mod lanes;
pub(crate) mod portable;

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
    #[inline]
    pub fn active() -> Self {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("bmi1")
        {
            #[cfg(feature = "avx512")]
            if is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw") {
                return LIMIT.get();
            }
            return LIMIT.get().min(Self::Avx2);
        }
        LIMIT.get().min(Self::Portable)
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

    /// How many `u32` its vectors hold.
    pub(crate) fn words(self) -> usize {
        8 << (self == Self::Avx512) as usize
    }
}

/// Calls `kernel::<Lanes>(arguments)`, compiled for `set`, which came from `active`.
///
/// The kernel and all that it calls must be `#[inline(always)]`, with no vector code in a closure:
/// only code inlined here may use the wider instructions.
macro_rules! dispatch {
    ($set:expr, $kernel:ident $(::<$Lanes:ident>)? ($($name:ident: $T:ty),*) $(-> $Result:ty)?) => {{
        use $crate::simd::*;
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,fma,bmi1")]
        unsafe fn with_avx2($($name: $T),*) $(-> $Result)? {
            $kernel $(::<avx2::$Lanes>)? ($($name),*)
        }
        #[cfg(all(target_arch = "x86_64", feature = "avx512"))]
        #[target_feature(enable = "avx2,fma,bmi1,avx512f,avx512bw")]
        unsafe fn with_avx512($($name: $T),*) $(-> $Result)? {
            $kernel $(::<avx512::$Lanes>)? ($($name),*)
        }
        // SAFETY: `active` found these instructions on the processor.
        match $set {
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => unsafe { with_avx2($($name),*) },
            #[cfg(all(target_arch = "x86_64", feature = "avx512"))]
            InstructionSet::Avx512 => unsafe { with_avx512($($name),*) },
            _ => $kernel $(::<portable::$Lanes>)? ($($name),*),
        }
    }};
}
pub(crate) use dispatch;
