//! Polynomials, modulo any prime.
//!
//! A polynomial is a slice of coefficients, the constant first. An empty slice is zero.
//! [`Polynomial`] adds operators. The product of two slices is [`convolve`](crate::convolution::convolve).

mod division;
mod evaluation;
mod interpolation;
mod leaves;
mod product;
mod samples;
mod taylor_shift;
mod tree;
mod value;

pub use division::divide;
pub use evaluation::evaluate;
pub use interpolation::interpolate;
pub use product::product;
pub use samples::{shift_samples, value_from_samples};
pub use taylor_shift::taylor_shift;
pub use value::Polynomial;
