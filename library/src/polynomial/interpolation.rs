//! The polynomial through given points, by Lagrange's formula.
//!
//! With P the product of `x - point`, it is the sum of `value / P'(point) * P / (x - point)`.

use super::tree::Tree;
use crate::modint::ModInt;
use crate::series::derivative;
use crate::series::elementwise::{invert, multiply};
use crate::series::terms::reversed;

/// The n coefficients of the polynomial of degree below n that has these n values at these points.
///
/// Panics if the two lengths differ, or if a point repeats. If the modulus is not prime, every
/// difference of two points must have an inverse. O(n log^2 n) time and O(n log n) memory.
///
/// ```
/// use library::{modint::ModInt, polynomial::interpolate};
///
/// let (points, values) = ([0, 3, -1].map(ModInt::<101>::from), [1, 10, 2].map(ModInt::from));
/// assert_eq!(interpolate(&points, &values), [1, 0, 1].map(ModInt::from));
/// ```
#[track_caller]
pub fn interpolate<const M: u32>(points: &[ModInt<M>], values: &[ModInt<M>]) -> Vec<ModInt<M>> {
    let len = points.len();
    assert!(
        len == values.len(),
        "expected a value for each of {len} points, found {}",
        values.len()
    );
    if len == 0 {
        return Vec::new();
    }
    let tree = Tree::new(points);
    let mut weights = tree.evaluate(&derivative(&reversed(&tree.product[..=len])));
    weights.truncate(len);
    assert!(
        invert(&mut weights).is_some(),
        "two points are equal modulo {}, or modulo a factor of it",
        ModInt::<M>::modulus()
    );
    multiply(&mut weights, values);
    reversed(&tree.add_fractions(&weights)[..len])
}
