//! Products that join indices by gcd or lcm. Entry `i` belongs to the number `i`.

use super::bitwise::by_transform;
use crate::modint::ModInt;
use crate::transform::{divisor_sums, inverse_divisor_sums, inverse_multiple_sums, multiple_sums};

/// `c[k]` is the sum of `a[i] * b[j]` where `gcd(i, j) == k`, for `i` and `j` from 1. Entry 0 of the
/// operands is ignored, and that of the result is 0.
///
/// It takes any modulus and any lengths. The result is as long as the longer operand. O(n log log n).
///
/// ```
/// use library::{convolution::convolve_gcd, modint::ModInt};
///
/// let a = [0, 1, 1, 1].map(ModInt::<101>::from);
/// assert_eq!(convolve_gcd(&a, &a), [0, 7, 1, 1].map(ModInt::from));
/// ```
pub fn convolve_gcd<const M: u32>(a: &[ModInt<M>], b: &[ModInt<M>]) -> Vec<ModInt<M>> {
    let len = a.len().max(b.len());
    from_one(by_transform(
        [a, b],
        len,
        multiple_sums,
        inverse_multiple_sums,
    ))
}

/// As [`convolve_gcd`], where `lcm(i, j) == k`. Multiples past the result's end are left out.
///
/// ```
/// use library::{convolution::convolve_lcm, modint::ModInt};
///
/// let a = [0, 1, 1, 1].map(ModInt::<101>::from);
/// assert_eq!(convolve_lcm(&a, &a), [0, 1, 3, 3].map(ModInt::from));
/// ```
pub fn convolve_lcm<const M: u32>(a: &[ModInt<M>], b: &[ModInt<M>]) -> Vec<ModInt<M>> {
    let len = a.len().max(b.len());
    from_one(by_transform(
        [a, b],
        len,
        divisor_sums,
        inverse_divisor_sums,
    ))
}

fn from_one<const M: u32>(mut product: Vec<ModInt<M>>) -> Vec<ModInt<M>> {
    if let Some(first) = product.first_mut() {
        *first = ModInt::zero();
    }
    product
}
