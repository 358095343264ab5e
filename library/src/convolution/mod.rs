//! Exact products of polynomials: `c[k]` is the sum of `a[i] * b[k - i]`. Other products join
//! the indices in other ways: by XOR, AND, OR, gcd or lcm.

mod bitwise;
pub(crate) mod blocks;
mod choice;
mod divisors;
mod exact;
mod grid;
mod job;
mod mtt;
mod naive;
pub(crate) mod ntt;
mod prepared;
mod subset;

pub use bitwise::{convolve_and, convolve_or, convolve_xor};
pub use divisors::{convolve_gcd, convolve_lcm};
pub use exact::convolve_exact;
pub use grid::convolve_2d;
pub use prepared::Prepared;
pub use subset::convolve_subset;

use crate::modint::ModInt;
use choice::method_for;
use job::Method;

/// The product, of length `n + m - 1`, by the fastest method; empty if either operand is.
///
/// It takes any lengths and any modulus. O((n + m) log min(n, m)).
///
/// ```
/// use library::{convolution::convolve, modint::ModInt};
///
/// let (a, b) = ([1, 2].map(ModInt::<10>::from), [3, 4, 5].map(ModInt::from));
/// assert_eq!(convolve(&a, &b), [3, 0, 3, 0].map(ModInt::from));
/// ```
pub fn convolve<const M: u32>(a: &[ModInt<M>], b: &[ModInt<M>]) -> Vec<ModInt<M>> {
    convolve_by(a, b, method_for::<M>())
}

/// The product of `a` with itself, which saves a third of the transforms.
///
/// It takes any length and any modulus. O(n log n).
///
/// ```
/// use library::{convolution::square, modint::ModInt};
///
/// assert_eq!(square(&[1, 3].map(ModInt::<7>::from)), [1, 6, 2].map(ModInt::from));
/// ```
pub fn square<const M: u32>(a: &[ModInt<M>]) -> Vec<ModInt<M>> {
    convolve(a, a)
}

/// [`convolve`] by MTT: floating-point FFTs of each residue's two digits.
///
/// It takes any lengths and any modulus. Rounding is proven harmless for short operands: up to 8,500
/// coefficients modulo 10^9 + 7. Past that, the result is checked at a random point, and computed again
/// in a safer way if it is wrong. O((n + m) log min(n, m)).
///
/// ```
/// use library::{convolution::convolve_mtt, modint::ModInt};
///
/// let minus_ones = [ModInt::<1_000_000_007>::from(-1); 100];
/// assert_eq!(convolve_mtt(&minus_ones, &minus_ones)[99].value(), 100);
/// ```
pub fn convolve_mtt<const M: u32>(a: &[ModInt<M>], b: &[ModInt<M>]) -> Vec<ModInt<M>> {
    convolve_by(a, b, mtt::product)
}

/// [`convolve`] by NTT, in integers alone: one transform if the modulus has the roots of unity, else
/// up to three. It takes any lengths and any modulus. O((n + m) log min(n, m)).
///
/// ```
/// use library::{convolution::convolve_ntt, modint::ModInt};
///
/// let twos = [ModInt::<{ 1 << 31 }>::from(2); 100];
/// assert_eq!(convolve_ntt(&twos, &twos)[99].value(), 400);
/// ```
pub fn convolve_ntt<const M: u32>(a: &[ModInt<M>], b: &[ModInt<M>]) -> Vec<ModInt<M>> {
    convolve_by(a, b, ntt::product)
}

fn convolve_by<const M: u32>(a: &[ModInt<M>], b: &[ModInt<M>], method: Method) -> Vec<ModInt<M>> {
    let (a, b) = (ModInt::as_values(a), ModInt::as_values(b));
    ModInt::from_values(blocks::product(a, b, ModInt::<M>::modulus(), method))
}
