//! One far term of a quotient of polynomials, by Bostan and Mori's method.
//!
//! In `f(x) g(-x) / (g(x) g(-x))`, the denominator has only even powers. So term k comes from the half
//! of the numerator that has the parity of k, and writing x for x^2 halves k.

use crate::series::constraints::expect_inverse;
use crate::series::elementwise::{product_term, subtract};
use crate::series::quotient;
use crate::series::terms::{reflect, resized, size_for, term, MIN_SIZE};
use crate::{modint::ModInt, transform::Spectrum};

/// Up to so many coefficients, the schoolbook product is faster than transforms.
const MAX_DIRECT: usize = MIN_SIZE / 2;

/// Term `k`, counted from 0, of the sequence that starts with `initial` and goes on by the recurrence.
///
/// It takes any modulus. Panics if there are fewer initial terms than coefficients.
/// O(d log d log k) for d coefficients.
///
/// ```
/// use library::{modint::ModInt, recurrence::kth_term};
///
/// let (initial, coefficients) = ([0, 1].map(ModInt::<1_000_000_007>::from), [1.into(); 2]);
/// assert_eq!(kth_term(&initial, &coefficients, 10u64.pow(18)).value(), 209_783_453);
/// ```
#[track_caller]
pub fn kth_term<const M: u32>(
    initial: &[ModInt<M>],
    coefficients: &[ModInt<M>],
    k: u64,
) -> ModInt<M> {
    let (len, order) = (initial.len(), coefficients.len());
    assert!(
        len >= order,
        "a recurrence of order {order} needs as many initial terms, found {len}"
    );
    if k < len as u64 {
        return initial[k as usize];
    }
    let mut denominator = resized(&[ModInt::from(1)], order + 1);
    subtract(&mut denominator[1..], coefficients);
    let (skipped, mut numerator) = (len - order, resized(&[], order));
    Spectrum::new(&denominator, size_for(2 * order)).multiply_into(
        &initial[skipped..],
        0,
        &mut numerator,
    );
    quotient_term(&numerator, &denominator, k - skipped as u64)
}

/// The coefficient of `x^k` in the series `f / g`.
///
/// Panics if `g[0]` has no inverse, which modulo a prime means that it is 0. O(n log n log k) for
/// n coefficients in the longer of the two.
///
/// ```
/// use library::{modint::ModInt, recurrence::quotient_term};
///
/// let (f, g) = ([ModInt::<1_000_000_007>::from(1)], [1, -2, 1].map(ModInt::from));
/// assert_eq!(quotient_term(&f, &g, 999_999_999).value(), 1_000_000_000);
/// ```
#[track_caller]
pub fn quotient_term<const M: u32>(f: &[ModInt<M>], g: &[ModInt<M>], mut k: u64) -> ModInt<M> {
    expect_inverse(term(g, 0), "the divisor's constant term");
    let len = f.len().max(g.len());
    let (mut f, mut g) = (resized(f, len), resized(g, len));
    if len <= MAX_DIRECT {
        while k >= len as u64 {
            halve_directly(&mut f, &mut g, (k % 2) as usize);
            k /= 2;
        }
    } else if k >= len as u64 {
        let [mut numerator, mut denominator] =
            [&f, &g].map(|it| Spectrum::new(it, size_for(2 * len)));
        while k >= len as u64 {
            let half = numerator.times_reflected(&denominator, (k % 2) as usize);
            numerator = half.into_doubled(&mut f);
            let even = denominator.times_reflected(&denominator, 0);
            denominator = even.into_doubled(&mut g);
            k /= 2;
        }
    }
    quotient(&f, &g, k as usize + 1)[k as usize]
}

/// One step without transforms.
fn halve_directly<const M: u32>(f: &mut Vec<ModInt<M>>, g: &mut Vec<ModInt<M>>, parity: usize) {
    let mut reflected = g.clone();
    reflect(&mut reflected);
    for (factor, parity) in [(f, parity), (g, 0)] {
        let half = (0..factor.len()).map(|i| product_term(factor, &reflected, 2 * i + parity));
        *factor = half.collect();
    }
}
