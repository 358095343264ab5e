//! Counting: binomials to any modulus, inverses, Stirling numbers and partitions.

mod binomials;

pub use crate::inverses::inverses;
pub use binomials::Binomials;
