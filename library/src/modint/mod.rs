//! Integers modulo any number from 1 to 2^31, prime or not.

mod conversions;
mod operators;
mod residue;

pub use residue::{set_modulus, DynModInt, ModInt};
