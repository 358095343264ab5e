//! The fast kernels, written once for the vectors of every instruction set.

pub mod arithmetic;
pub mod butterflies;
pub mod coefficients;
mod leaves;
pub mod order;
pub mod padded;
pub mod plane;
mod ring;
