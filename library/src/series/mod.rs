//! Formal power series, modulo any prime.
//!
//! A series is a slice of coefficients, the constant first, with zeros after its end. Each function
//! takes the number of terms that you want, and returns exactly that many. [`Series`] remembers that
//! number, so that a formula can be typed as it is written.
//!
//! In complexities, n is the number of terms.

mod bivariate;
mod calculus;
mod composition;
mod compositional_inverse;
pub(crate) mod constraints;
pub(crate) mod elementwise;
mod exp;
mod inverse;
mod log;
mod newton;
mod online;
pub(crate) mod operators;
mod power;
mod product;
mod quotient;
mod sqrt;
pub(crate) mod terms;
mod value;

pub use calculus::{derivative, integral};
pub use composition::compose;
pub use compositional_inverse::compositional_inverse;
pub use exp::exp;
pub use inverse::inverse;
pub use log::log;
pub use online::OnlineConvolution;
pub use power::power;
pub use product::multiply;
pub use quotient::quotient;
pub use sqrt::sqrt;
pub use value::Series;
