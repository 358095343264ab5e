//! A polynomial from its values at 0, 1, ..., n - 1. By Lagrange's formula, `f(x)` is the sum of
//! `weight[i]` times the product of `x - j` over all `j` but `i`.

use crate::series::constraints::{assert_can_integrate, assert_prime};
use crate::series::elementwise::{invert, multiply};
use crate::series::terms::{resized, zeros};
use crate::{binomial::Factorials, modint::ModInt, transform::middle_product};

/// `f(point)`, for the polynomial of degree below n with `f(i) = samples[i]`.
///
/// Panics unless the modulus is a prime of at least n, or has only such factors. O(n) time and memory.
///
/// ```
/// use library::{modint::ModInt, polynomial::value_from_samples};
///
/// let squares = [0, 1, 4].map(ModInt::<101>::from);
/// assert_eq!(value_from_samples(&squares, 9.into()).value(), 81);
/// ```
#[track_caller]
pub fn value_from_samples<const M: u32>(samples: &[ModInt<M>], point: ModInt<M>) -> ModInt<M> {
    let (mut sum, mut product) = (ModInt::zero(), ModInt::one());
    for (i, weight) in weights(samples).into_iter().enumerate() {
        sum = sum * (point - i) + weight * product;
        product *= point - i;
    }
    sum
}

/// `f(start), f(start + 1), ...`: `len` values of the polynomial of degree below n with
/// `f(i) = samples[i]`.
///
/// Panics unless the modulus is a prime of at least n. O((n + len) log(n + len)).
///
/// ```
/// use library::{modint::ModInt, polynomial::shift_samples};
///
/// let squares = [0, 1, 4].map(ModInt::<101>::from);
/// assert_eq!(shift_samples(&squares, 5.into(), 2), [25, 36].map(ModInt::from));
/// ```
#[track_caller]
pub fn shift_samples<const M: u32>(
    samples: &[ModInt<M>],
    start: ModInt<M>,
    len: usize,
) -> Vec<ModInt<M>> {
    assert_prime::<M>("shift_samples");
    let (n, weights) = (samples.len(), weights(samples));
    if n == 0 || len == 0 {
        return zeros(len);
    }
    // Every `x - j`. A zero belongs only to points that are samples, so 1 may stand in for it.
    let mut gaps = zeros(n + len - 1);
    let mut next = start - (n - 1);
    for gap in &mut gaps {
        *gap = if next.is_zero() { ModInt::one() } else { next };
        next += ModInt::one();
    }
    let mut inverses = resized(&gaps, gaps.len());
    invert(&mut inverses).expect("no gap is 0");
    let mut values = middle_product(&inverses, &weights);
    let mut product: ModInt<M> = gaps[..n].iter().product();
    let steps = &mut gaps[n..];
    multiply(steps, &inverses);
    for (k, value) in values.iter_mut().enumerate() {
        let sample = samples.get((start + k).value() as usize);
        *value = sample.copied().unwrap_or(*value * product);
        product *= steps.get(k).copied().unwrap_or_default();
    }
    values
}

/// Each sample over the product of `i - j`, for all other `j`.
#[track_caller]
fn weights<const M: u32>(samples: &[ModInt<M>]) -> Vec<ModInt<M>> {
    assert_can_integrate::<M>(samples.len());
    let last = samples.len().saturating_sub(1);
    let table = Factorials::up_to(last);
    let weight = |(i, sample): (usize, &ModInt<M>)| {
        let size = sample * table.inverse_factorial(i) * table.inverse_factorial(last - i);
        if (last - i) % 2 == 0 {
            size
        } else {
            -size
        }
    };
    samples.iter().enumerate().map(weight).collect()
}
