//! The choice of vector instructions. It is made at run time, because judges compile for the
//! oldest processors. Only tests and benchmarks need to overrule it.

mod compiled;
mod cpu;
mod instruction_set;
#[cfg(not(feature = "vector-kernels"))]
mod octet;
#[cfg(feature = "vector-kernels")]
pub(crate) mod vectors;

pub use instruction_set::InstructionSet;

pub(crate) use compiled::vectorized;
pub(crate) use cpu::{kernel, Cpu};
#[cfg(not(feature = "vector-kernels"))]
pub(crate) use octet::{Alu, Octet};
