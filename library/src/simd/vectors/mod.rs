//! Vector types, and the only way to them.
//!
//! Each x86 set's types are private to its file, and leave it only through its two `unsafe fn`s.
//! So wherever one of their methods is called, the processor has the instructions.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(all(target_arch = "x86_64", feature = "avx512"))]
#[clippy::msrv = "1.89"]
mod avx512;
mod lanes;
mod portable;
#[cfg(target_arch = "x86_64")]
mod register;
mod twin;

pub use lanes::{FloatLanes, IntLanes, Lanes, ModularLanes, WithFloats, WithInts};
pub use twin::Twin;

use super::cpu::Cpu;
#[cfg(target_arch = "x86_64")]
use super::instruction_set::InstructionSet;

pub fn with_ints<W: WithInts>(cpu: Cpu) -> W::Output {
    match cpu.set() {
        // SAFETY: the processor has the set of any `Cpu`.
        #[cfg(target_arch = "x86_64")]
        InstructionSet::Avx2 => unsafe { avx2::with_ints::<W>() },
        // SAFETY: the processor has the set of any `Cpu`.
        #[cfg(all(target_arch = "x86_64", feature = "avx512"))]
        InstructionSet::Avx512 => unsafe { avx512::with_ints::<W>() },
        _ => W::with::<portable::Ints>(),
    }
}

pub fn with_floats<W: WithFloats>(cpu: Cpu) -> W::Output {
    match cpu.set() {
        // SAFETY: the processor has the set of any `Cpu`.
        #[cfg(target_arch = "x86_64")]
        InstructionSet::Avx2 => unsafe { avx2::with_floats::<W>() },
        // SAFETY: the processor has the set of any `Cpu`.
        #[cfg(all(target_arch = "x86_64", feature = "avx512"))]
        InstructionSet::Avx512 => unsafe { avx512::with_floats::<W>() },
        _ => W::with::<portable::Floats>(),
    }
}
