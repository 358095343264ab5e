//! Counting: binomials to any modulus, inverses, Stirling and Bernoulli numbers, sums of powers
//! and partitions.

mod bernoulli;
mod binomials;
mod partitions;
mod power_sum;
mod stirling_first;
mod stirling_second;

pub use crate::inverses::inverses;
pub use bernoulli::bernoulli;
pub use binomials::Binomials;
pub use partitions::partitions;
pub use power_sum::power_sum;
pub use stirling_first::stirling_first_row;
pub use stirling_second::stirling_second_row;
