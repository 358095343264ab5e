//! Derivatives and integrals.

use super::constraints::assert_can_integrate;
use super::elementwise::{invert, multiply, multiply_by_indices};
use super::terms::{resized, shifted};
use crate::modint::ModInt;

/// `f'`, which has one term fewer than `f`, or none.
///
/// It takes any modulus, and never panics. O(n).
///
/// ```
/// use library::{modint::ModInt, series::derivative};
///
/// assert_eq!(derivative(&[7, 1, 5].map(ModInt::<101>::from)), [1, 10].map(ModInt::from));
/// ```
pub fn derivative<const M: u32>(f: &[ModInt<M>]) -> Vec<ModInt<M>> {
    let mut terms = x_derivative(f, f.len());
    terms.drain(..f.len().min(1));
    terms
}

/// The integral of `f` that starts with 0. It has one term more than `f`.
///
/// Panics unless the modulus is a prime above `f.len()`, or has only such factors. O(n).
///
/// ```
/// use library::{modint::ModInt, series::integral};
///
/// assert_eq!(integral(&[1, 10].map(ModInt::<101>::from)), [0, 1, 5].map(ModInt::from));
/// ```
#[track_caller]
pub fn integral<const M: u32>(f: &[ModInt<M>]) -> Vec<ModInt<M>> {
    assert_can_integrate::<M>(f.len() + 1);
    let mut terms = shifted(f.to_vec(), 1);
    divide_by_indices(&mut terms[1..], 1);
    terms
}

/// The first `len` terms of `x f'`. Unlike `f'`, it keeps each coefficient in its place.
pub fn x_derivative<const M: u32>(f: &[ModInt<M>], len: usize) -> Vec<ModInt<M>> {
    let mut terms = resized(f, len);
    multiply_by_indices(&mut terms, 0);
    terms
}

/// `terms[i] /= first + i`. The caller has checked that these have inverses. Blocks that stay in the
/// cache are several times faster than a table of all the inverses.
pub fn divide_by_indices<const M: u32>(terms: &mut [ModInt<M>], first: usize) {
    const BLOCK: usize = 4096;
    for (block, start) in terms.chunks_mut(BLOCK).zip((first..).step_by(BLOCK)) {
        let mut indices = vec![ModInt::from(1); block.len()];
        multiply_by_indices(&mut indices, start);
        invert(&mut indices).expect("the modulus was checked");
        multiply(block, &indices);
    }
}
