//! The only way to the vector types, which are private so that no code can use ones that the
//! processor lacks.

use super::instruction_set::InstructionSet;
use super::lanes::{FloatLanes, IntLanes, WithLanes};
use super::portable;

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy, PartialEq)]
pub struct Cpu(InstructionSet);

impl Cpu {
    pub fn active() -> Self {
        Self(InstructionSet::active())
    }

    /// How many `u32` its vectors hold.
    pub fn lanes(self) -> usize {
        match self.0 {
            InstructionSet::Avx512 => 16,
            _ => 8,
        }
    }

    pub fn run<W: WithLanes>(self, work: W) -> W::Output {
        match self.0 {
            // SAFETY: the set came from `InstructionSet::active`, which has detected it.
            #[cfg(all(target_arch = "x86_64", feature = "avx2"))]
            InstructionSet::Avx2 => unsafe { super::x86::avx2::run(work) },
            // SAFETY: as above.
            #[cfg(all(target_arch = "x86_64", feature = "avx512"))]
            InstructionSet::Avx512 => unsafe { super::x86::avx512::run(work) },
            _ => work.run::<portable::Ints, portable::Floats>(),
        }
    }
}

/// A pointer to a generic function, whose `Ints` or `Floats` are the vectors of a [`Cpu`]:
/// `kernel!(cpu, double::<Ints>, fn(&mut [u32]))`.
macro_rules! kernel {
    ($cpu:expr, $function:expr, $pointer:ty) => {{
        use $crate::simd::{FloatLanes, IntLanes, WithLanes};
        struct Choice;
        impl WithLanes for Choice {
            type Output = $pointer;
            fn run<Ints: IntLanes, Floats: FloatLanes>(self) -> $pointer {
                $function
            }
        }
        $cpu.run(Choice)
    }};
}
pub(crate) use kernel;

/// Runs plain Rust that the compiler may vectorize for the active set. The closure must be
/// `#[inline(always)]`.
pub fn vectorized<T>(body: impl FnOnce() -> T) -> T {
    struct Body<F>(F);
    impl<T, F: FnOnce() -> T> WithLanes for Body<F> {
        type Output = T;
        fn run<Ints: IntLanes, Floats: FloatLanes>(self) -> T {
            Ints::compiled(self.0)
        }
    }
    Cpu::active().run(Body(body))
}
