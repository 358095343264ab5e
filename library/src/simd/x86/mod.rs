//! Vectors for x86-64. Their methods are sound because they run only under `dispatch!`, which has
//! found their instructions.

use super::*;
use std::arch::x86_64::*;

/// Defines methods that are one intrinsic each, and with `splat` also `apart`.
macro_rules! intrinsics {
	($($splat:ident,)? $([$method:ident($($operand:ident)*) $intrinsic:ident])*) => {
		$(#[inline(always)]
		fn splat(value: Self::Lane) -> Self {
			unsafe { $splat(value as _) }
		}
		fn apart(kernel: impl FnOnce()) {
			unsafe { run(kernel) }
		})?
		$(#[inline(always)]
		fn $method(self, $($operand: Self),*) -> Self {
			unsafe { $intrinsic(self, $($operand),*) }
		})*
	};
}

/// Defines the methods that need 64-bit products, which x86 forms for the even lanes only.
/// `highs` interleaves the high halves of two vectors' 64-bit lanes. Loops of eight get unrolled.
macro_rules! wide_products {
    ($mul:ident $add:ident $shuffle:ident $highs:ident) => {
        #[inline(always)]
        fn times_high(self, factor: Self) -> Self {
            unsafe { $highs($mul(self, factor), $mul($shuffle(self, 0xF5), factor)) }
        }

        #[inline(always)]
        fn sliding_sum(window: &[u32], factors: &[u32]) -> (Self, Self) {
            let (mut even, mut odd) = (Self::splat(0), Self::splat(0));
            let mut terms = Self::load(&window[Self::LANES + 1..]);
            unsafe {
                for first in (0..Self::LANES).step_by(8) {
                    for i in first..first + 8 {
                        odd = $add(odd, $mul(terms, Self::splat(factors[i])));
                        terms = Self::load(&window[Self::LANES - i..]);
                        even = $add(even, $mul(terms, Self::splat(factors[i])));
                    }
                }
                (
                    $highs($shuffle(even, 0xA0), $shuffle(odd, 0xA0)),
                    $highs(even, odd),
                )
            }
        }
    };
}

pub mod avx2;
#[cfg(feature = "avx512")]
#[clippy::msrv = "1.89"]
pub mod avx512;
