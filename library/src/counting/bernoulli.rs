//! Bernoulli numbers. With `y = x^2`, those of even index are the terms of
//! `(x / 2) coth(x / 2) = (sum of y^k / (4^k (2k)!)) / (sum of y^k / (4^k (2k + 1)!))`.

use crate::{binomial::Factorials, modint::ModInt, series::quotient};

/// The Bernoulli numbers B(0) to B(n), with B(1) = -1/2.
///
/// Panics unless every prime factor of the modulus is above `n + 1`. O(n log n).
///
/// ```
/// let numbers = library::counting::bernoulli::<101>(4);
/// assert_eq!([numbers[1] * 2, numbers[2] * 6, numbers[4] * 30], [-1, 1, -1].map(Into::into));
/// ```
#[track_caller]
pub fn bernoulli<const M: u32>(n: usize) -> Vec<ModInt<M>> {
    let table = Factorials::up_to(n + 1);
    let mut numbers = vec![ModInt::one(); n + 1];
    if n == 0 {
        return numbers;
    }
    let [cosh, sinh] = [0, 1].map(|parity| {
        let indices = (parity..=n + 1).step_by(2);
        Vec::from_iter(indices.map(|i| table.inverse_factorial(i)))
    });
    let (half, mut scale) = (table.inverse_factorial(2), ModInt::one());
    numbers.fill(ModInt::zero());
    numbers[1] = -half;
    for (k, term) in quotient(&cosh, &sinh, n / 2 + 1).iter().enumerate() {
        numbers[2 * k] = term * table.factorial(2 * k) * scale;
        scale *= half * half;
    }
    numbers
}
