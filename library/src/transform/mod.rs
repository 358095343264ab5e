//! Transforms to build on: forward, pointwise and inverse, and cyclic and middle products.
//! Also sums over subsets and over divisors, with their inverses.
//!
//! They take any modulus, and are exact. For a whole product, [`convolve`](crate::convolution::convolve)
//! is simpler and faster.

pub(crate) mod basis;
mod bitwise;
mod divisors;
pub(crate) mod field;
pub(crate) mod modular;
#[cfg(not(feature = "vector-kernels"))]
pub(crate) mod plain;
mod planes;
pub(crate) mod primes;
mod products;
mod spectrum;
#[cfg(feature = "vector-kernels")]
pub(crate) mod vector;

pub use bitwise::{inverse_subset_sums, inverse_superset_sums, inverse_walsh_hadamard};
pub use bitwise::{subset_sums, superset_sums, walsh_hadamard};
pub use divisors::{divisor_sums, inverse_divisor_sums, inverse_multiple_sums, multiple_sums};
pub use products::{cyclic_product, middle_product};
pub use spectrum::{Product, Spectrum};
