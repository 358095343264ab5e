//! Products that join indices bit by bit. Each is a transform, a product of entries, and the inverse.

use crate::modint::ModInt;
use crate::series::{elementwise::multiply, terms::resized};
use crate::transform::{inverse_subset_sums, inverse_superset_sums, inverse_walsh_hadamard};
use crate::transform::{subset_sums, superset_sums, walsh_hadamard};
use std::num::Wrapping;

/// `c[k]` is the sum of `a[i] * b[j]` where `i ^ j == k`.
///
/// It takes any modulus and any lengths. The result's length is the least power of two that holds both
/// operands, or 0 if either is empty. O(n log n).
///
/// ```
/// use library::{convolution::convolve_xor, modint::ModInt};
///
/// let (a, b) = ([1, 2].map(ModInt::<101>::from), [3, 4].map(ModInt::from));
/// assert_eq!(convolve_xor(&a, &b), [11, 10].map(ModInt::from));
/// ```
pub fn convolve_xor<const M: u32>(a: &[ModInt<M>], b: &[ModInt<M>]) -> Vec<ModInt<M>> {
    match ModInt::<M>::modulus() % 2 {
        1 => by_transform(
            [a, b],
            padded_len(a, b),
            walsh_hadamard,
            inverse_walsh_hadamard,
        ),
        _ => xor_over_integers(a, b),
    }
}

/// As [`convolve_xor`], where `i & j == k`.
///
/// ```
/// use library::{convolution::convolve_and, modint::ModInt};
///
/// let (a, b) = ([1, 2].map(ModInt::<101>::from), [3, 4].map(ModInt::from));
/// assert_eq!(convolve_and(&a, &b), [13, 8].map(ModInt::from));
/// ```
pub fn convolve_and<const M: u32>(a: &[ModInt<M>], b: &[ModInt<M>]) -> Vec<ModInt<M>> {
    by_transform(
        [a, b],
        padded_len(a, b),
        superset_sums,
        inverse_superset_sums,
    )
}

/// As [`convolve_xor`], where `i | j == k`.
///
/// ```
/// use library::{convolution::convolve_or, modint::ModInt};
///
/// let (a, b) = ([1, 2].map(ModInt::<101>::from), [3, 4].map(ModInt::from));
/// assert_eq!(convolve_or(&a, &b), [3, 18].map(ModInt::from));
/// ```
pub fn convolve_or<const M: u32>(a: &[ModInt<M>], b: &[ModInt<M>]) -> Vec<ModInt<M>> {
    by_transform([a, b], padded_len(a, b), subset_sums, inverse_subset_sums)
}

pub fn padded_len<T>(a: &[T], b: &[T]) -> usize {
    match a.is_empty() || b.is_empty() {
        true => 0,
        false => a.len().max(b.len()).next_power_of_two(),
    }
}

pub fn by_transform<const M: u32>(
    operands: [&[ModInt<M>]; 2],
    len: usize,
    forward: fn(&mut [ModInt<M>]),
    inverse: fn(&mut [ModInt<M>]),
) -> Vec<ModInt<M>> {
    let [mut a, mut b] = operands.map(|values| resized(values, len));
    if len > 0 {
        forward(&mut a);
        forward(&mut b);
        multiply(&mut a, &b);
        inverse(&mut a);
    }
    a
}

/// An even modulus cannot divide by the length. The exact result times the length is below 2^128.
fn xor_over_integers<const M: u32>(a: &[ModInt<M>], b: &[ModInt<M>]) -> Vec<ModInt<M>> {
    let len = padded_len(a, b);
    if len == 0 {
        return Vec::new();
    }
    let [mut a, b] = [a, b].map(|values| {
        let mut wide = Vec::from_iter(values.iter().map(|x| Wrapping(x.value() as u128)));
        wide.resize(len, Wrapping(0));
        walsh_hadamard(&mut wide);
        wide
    });
    a.iter_mut().zip(b).for_each(|(x, y)| *x *= y);
    walsh_hadamard(&mut a);
    a.iter().map(|x| (x.0 >> len.ilog2()).into()).collect()
}
