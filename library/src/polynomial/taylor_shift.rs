//! The Taylor shift, by one product: `k! [x^k] f(x + c)` is the sum of `(k + j)! f[k + j] c^j / j!`.

use crate::series::constraints::assert_can_integrate;
use crate::series::elementwise::{self, scale};
use crate::series::multiply;
use crate::series::terms::{resized, zeros};
use crate::{binomial::Factorials, modint::ModInt};

/// `f(x + shift)`, with as many coefficients as `f`.
///
/// Panics unless the modulus is a prime of at least `f.len()`, or has only such factors. O(n log n).
///
/// ```
/// use library::{modint::ModInt, polynomial::taylor_shift};
///
/// let square = [0, 0, 1].map(ModInt::<101>::from);
/// assert_eq!(taylor_shift(&square, 3.into()), [9, 6, 1].map(ModInt::from));
/// ```
#[track_caller]
pub fn taylor_shift<const M: u32>(f: &[ModInt<M>], shift: ModInt<M>) -> Vec<ModInt<M>> {
    let len = f.len();
    assert_can_integrate::<M>(len);
    let table = Factorials::<M>::up_to(len.saturating_sub(1));
    let mut scaled = resized(f, len);
    let mut inverse_factorials = zeros(len);
    for i in 0..len {
        scaled[i] *= table.factorial(i);
        inverse_factorials[i] = table.inverse_factorial(i);
    }
    scaled.reverse();
    let mut exponential = powers(shift, len);
    elementwise::multiply(&mut exponential, &inverse_factorials);
    let mut shifted = multiply(&scaled, &exponential, len);
    shifted.reverse();
    elementwise::multiply(&mut shifted, &inverse_factorials);
    shifted
}

/// The first `len` powers of `base`. Doubling the table lets its products run side by side.
fn powers<const M: u32>(base: ModInt<M>, len: usize) -> Vec<ModInt<M>> {
    let mut powers = resized(&[ModInt::from(1)], len);
    let mut known = 1;
    while known < len {
        let end = len.min(2 * known);
        powers.copy_within(..end - known, known);
        scale(&mut powers[known..end], base.pow(known as u64));
        known = end;
    }
    powers
}
