//! Signed integers of any size.
//!
//! A number is kept in *limbs* of nine decimal digits, so reading and printing take linear time.
//! In complexities, n is the number of digits.

mod conversions;
mod division;
mod limbs;
mod operators;
mod product;
mod value;

pub use value::BigInt;
