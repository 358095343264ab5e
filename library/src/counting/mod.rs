//! Counting: binomials to any modulus, inverses, Stirling numbers and partitions.

mod binomials;
mod partitions;
mod stirling_first;
mod stirling_second;

pub use crate::inverses::inverses;
pub use binomials::Binomials;
pub use partitions::partitions;
pub use stirling_first::stirling_first_row;
pub use stirling_second::stirling_second_row;
