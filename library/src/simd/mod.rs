//! The choice of vector instructions. It is made at run time, because judges compile for the
//! oldest processors. Only tests and benchmarks need to overrule it.

mod lanes;
pub(crate) mod portable;
#[cfg(target_arch = "x86_64")]
pub(crate) mod x86;

pub(crate) use lanes::*;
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
        #[cfg(target_arch = "x86_64")]
        {
            use std::is_x86_feature_detected as has;
            if has!("avx2") && has!("fma") && has!("bmi1") {
                let wide = cfg!(feature = "avx512") && has!("avx512f") && has!("avx512bw");
                return LIMIT
                    .get()
                    .min(if wide { Self::Avx512 } else { Self::Avx2 });
            }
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

    /// Whether the AVX-512 kernels for text may run, which older processors cannot.
    #[cfg(all(target_arch = "x86_64", feature = "avx512"))]
    pub(crate) fn permutes_bytes(self) -> bool {
        self == Self::Avx512
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2")
    }

    /// How many `u32` its vectors hold.
    pub(crate) fn words(self) -> usize {
        8 << (self == Self::Avx512) as usize
    }
}

/// Marks a closure `#[inline(always)]`, which Rust allows only on an argument.
macro_rules! inlined {
	($($closure:tt)*) => {
		std::convert::identity(#[inline(always)] $($closure)*)
	};
}

/// Calls `kernel::<Lanes>(arguments)`, compiled for `set`. That is sound because every set in use
/// came from `active`. The caller must have imported all of this module.
///
/// The kernel and all that it calls must be `#[inline(always)]`, closures with vector code too:
/// only code inlined here may use the wider instructions.
macro_rules! dispatch {
	($set:expr, $kernel:ident $(::<$Lanes:ident>)? ($($argument:expr),*)) => {
		match $set {
			#[cfg(target_arch = "x86_64")]
			InstructionSet::Avx2 => unsafe {
				x86::avx2::run(#[inline(always)] || $kernel$(::<x86::avx2::$Lanes>)?($($argument),*))
			},
			#[cfg(all(target_arch = "x86_64", feature = "avx512"))]
			InstructionSet::Avx512 => unsafe {
				x86::avx512::run(#[inline(always)] || $kernel$(::<x86::avx512::$Lanes>)?($($argument),*))
			},
			_ => $kernel$(::<portable::$Lanes>)?($($argument),*),
		}
	};
}
pub(crate) use {dispatch, inlined};
