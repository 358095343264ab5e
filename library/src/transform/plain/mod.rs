//! The short kernels, for a bundle with no room for the vector ones.

pub mod arithmetic;
pub mod coefficients;
mod leaves;
pub mod levels;
pub mod plane;
