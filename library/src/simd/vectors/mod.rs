//! Vector types, and the only way to them.
//!
//! Each x86 set's types are private to its file, and leave it only through its `unsafe fn choose`.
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

pub use lanes::{FloatLanes, IntLanes, Lanes, ModularLanes, WithLanes};
pub use twin::Twin;

use super::cpu::Cpu;

pub fn choose<W: WithLanes>(cpu: Cpu) -> W::Output {
    match cpu.set() {
        // SAFETY: the processor has the set of any `Cpu`.
        #[cfg(target_arch = "x86_64")]
        super::instruction_set::InstructionSet::Avx2 => unsafe { avx2::choose::<W>() },
        // SAFETY: the processor has the set of any `Cpu`.
        #[cfg(all(target_arch = "x86_64", feature = "avx512"))]
        super::instruction_set::InstructionSet::Avx512 => unsafe { avx512::choose::<W>() },
        _ => W::with::<portable::Ints, portable::Floats>(),
    }
}
