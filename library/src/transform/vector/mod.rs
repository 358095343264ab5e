//! The fast kernels, written once for the vectors of every instruction set.

pub mod arithmetic;
pub mod butterflies;
pub mod coefficients;
mod leaves;
pub mod order;
#[cfg(feature = "tuning")]
mod origin;
pub mod padded;
pub mod plane;
mod ring;
