//! Linear recurrences with constant coefficients.
//!
//! The coefficients `c` of order d stand for `a[i] = c[0] a[i - 1] + ... + c[d - 1] a[i - d]`.

mod berlekamp_massey;
mod bostan_mori;

pub use berlekamp_massey::berlekamp_massey;
pub use bostan_mori::{kth_term, quotient_term};
