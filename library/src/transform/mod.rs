//! Transforms to build on: forward, pointwise and inverse, and cyclic and middle products.
//!
//! They take any modulus, and are exact. For a whole product, [`convolve`](crate::convolution::convolve)
//! is simpler and faster.

pub(crate) mod basis;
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

pub use products::{cyclic_product, middle_product};
pub use spectrum::{Product, Spectrum};
