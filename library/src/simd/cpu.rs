//! The instruction set that a transform keeps from start to end.

use super::instruction_set::InstructionSet;

/// A set that this processor is known to have.
#[derive(Clone, Copy, PartialEq)]
pub struct Cpu(InstructionSet);

impl Cpu {
    pub fn active() -> Self {
        Self(InstructionSet::active())
    }

    #[cfg(feature = "vector-kernels")]
    pub fn set(self) -> InstructionSet {
        self.0
    }

    /// How many coefficients a leaf of an NTT has.
    pub fn lanes(self) -> usize {
        #[cfg(feature = "vector-kernels")]
        if self.0 == InstructionSet::Avx512 {
            return 16;
        }
        8
    }
}

/// A pointer to a generic function, whose `Ints` are the vectors of a [`Cpu`]:
/// `kernel!(cpu, double::<Ints>, fn(&mut [u32]))`.
#[cfg(feature = "vector-kernels")]
macro_rules! kernel {
    ($cpu:expr, $function:expr, $pointer:ty) => {{
        use $crate::simd::vectors::{with_ints, IntLanes, WithInts};
        struct Pointer;
        impl WithInts for Pointer {
            type Output = $pointer;
            fn with<Ints: IntLanes>() -> $pointer {
                $function
            }
        }
        with_ints::<Pointer>($cpu)
    }};
}

/// The plain function of the same name, which is not generic.
#[cfg(not(feature = "vector-kernels"))]
macro_rules! kernel {
    ($cpu:expr, $($path:ident)::+ ::<Ints>, $pointer:ty) => {
        $($path)::+ as $pointer
    };
}

pub(crate) use kernel;
