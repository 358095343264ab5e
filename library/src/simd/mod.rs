//! The choice of vector instructions. It is made at run time, because judges compile for the
//! oldest processors. Only tests and benchmarks need to overrule it.

mod cpu;
mod instruction_set;
mod lanes;
mod portable;
#[cfg(all(target_arch = "x86_64", feature = "avx2"))]
mod x86;

pub use instruction_set::InstructionSet;

pub(crate) use cpu::{kernel, vectorized, Cpu};
pub(crate) use lanes::{FloatLanes, IntLanes, Lanes, WithLanes};
#[cfg(test)]
pub(crate) use portable::Floats as PortableFloats;
