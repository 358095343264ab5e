//! Transforms to build on: forward, pointwise and inverse, and cyclic and middle products.
//!
//! They take any modulus, and are exact. For a whole product, [`convolve`](crate::convolution::convolve)
//! is simpler and faster.

pub(crate) mod butterflies;
pub(crate) mod modular;
pub(crate) mod ntt;
pub(crate) mod padded;
mod planes;
mod products;
mod spectrum;

pub use products::{cyclic_product, middle_product};
pub use spectrum::{Product, Spectrum};
