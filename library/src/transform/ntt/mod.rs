//! Number-theoretic transforms: one if the modulus has the roots of unity, else one for each of
//! a few primes that do.
//!
//! The values modulo one prime are a *plane*. Its halves, modulo `x^(size/2) - 1` and
//! `x^(size/2) + 1`, are transformed apart, and meet only when the coefficients are read.

mod basis;
mod coefficients;
mod field;
mod leaves;
pub mod plane;
pub mod primes;
mod ring;

pub use basis::Basis;
pub use coefficients::{into_coefficients, read_coefficients};
pub use field::Field;
pub use ring::Ring;
