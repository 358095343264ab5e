//! What the vector types of all x86 sets have in common.

/// Calls intrinsics from a method of a vector type.
macro_rules! intrinsic {
    ($call:expr) => {
        // SAFETY: the vector type is in use, so the processor has its instructions.
        unsafe { $call }
    };
}

/// Defines a private vector type around a register, with `Lanes` and its operators. The file must
/// import its set's function as `compiled`.
macro_rules! vector {
    ($Name:ident($Register:ty), $Lane:ty, $splat:ident, $($Operator:ident::$method:ident = $call:ident),*) => {
        #[derive(Clone, Copy)]
        #[repr(transparent)]
        struct $Name($Register);

        // SAFETY: a register has no padding, and any bits are a valid one.
        unsafe impl crate::memory::Plain for $Name {}

        // SAFETY: a register is a whole number of lanes.
        unsafe impl Lanes for $Name {
            type Lane = $Lane;

            #[inline(always)]
            fn splat(value: $Lane) -> Self {
                Self(intrinsic!($splat(value as _)))
            }

            #[inline(always)]
            fn compiled<T>(body: impl FnOnce() -> T) -> T {
                intrinsic!(compiled(body))
            }
        }

        $(impl std::ops::$Operator for $Name {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(intrinsic!($call(self.0, other.0)))
            }
        })*
    };
}

pub(super) use {intrinsic, vector};
