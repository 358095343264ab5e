//! A polynomial's values at many points.

use super::tree::Tree;
use crate::modint::ModInt;
use crate::series::elementwise::horner_step;
use crate::series::terms::zeros;

/// Up to so many coefficients or points, Horner's rule in vectors is faster than a tree.
const MAX_DIRECT: usize = 128;

/// The value of `f` at each point. Points may repeat.
///
/// It takes any modulus, and never panics. For n coefficients and m points, it costs
/// O(n log n + m log^2 min(n, m)).
///
/// ```
/// use library::{modint::ModInt, polynomial::evaluate};
///
/// let (f, points) = ([1, 0, 1].map(ModInt::<101>::from), [0, 3, -1].map(ModInt::from));
/// assert_eq!(evaluate(&f, &points), [1, 10, 2].map(ModInt::from));
/// ```
pub fn evaluate<const M: u32>(f: &[ModInt<M>], points: &[ModInt<M>]) -> Vec<ModInt<M>> {
    let mut values = zeros(points.len());
    if f.len().min(points.len()) <= MAX_DIRECT {
        for &term in f.iter().rev() {
            horner_step(&mut values, points, points.iter().map(|_| term));
        }
        return values;
    }
    let group = f.len().next_power_of_two();
    for (values, points) in values.chunks_mut(group).zip(points.chunks(group)) {
        values.copy_from_slice(&Tree::new(points).evaluate(f)[..points.len()]);
    }
    values
}
