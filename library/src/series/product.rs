//! The product of two series.

use super::terms::prefix;
use crate::{convolution::convolve, modint::ModInt};

/// The first `len` terms of `f g`.
///
/// It takes any modulus, and never panics. O(n log n).
///
/// ```
/// use library::{modint::ModInt, series::multiply};
///
/// let f = [1, 2, 3].map(ModInt::<101>::from);
/// assert_eq!(multiply(&f, &f, 3), [1, 4, 10].map(ModInt::from));
/// ```
pub fn multiply<const M: u32>(f: &[ModInt<M>], g: &[ModInt<M>], len: usize) -> Vec<ModInt<M>> {
    let mut product = convolve(prefix(f, len), prefix(g, len));
    product.resize(len, ModInt::default());
    product
}
