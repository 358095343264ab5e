//! The shortest recurrence of a sequence, by Berlekamp and Massey's method.
//!
//! A recurrence is kept as its denominator `1 - c[0] x - c[1] x^2 - ...`. When it fails at a term, a
//! multiple of an older one, which failed earlier, cancels the error.

use crate::modint::ModInt;
use crate::series::constraints::assert_prime;
use crate::series::elementwise::{add_scaled, product_term};

/// The coefficients of a shortest recurrence that gives all these terms.
///
/// To find a recurrence of order d, give at least 2d terms. Panics unless the modulus is prime.
/// O(n d) for n terms.
///
/// ```
/// use library::{modint::ModInt, recurrence::berlekamp_massey};
///
/// let pell = [0, 1, 2, 5, 12, 29].map(ModInt::<1_000_000_007>::from);
/// assert_eq!(berlekamp_massey(&pell), [2, 1].map(ModInt::from));
/// ```
#[track_caller]
pub fn berlekamp_massey<const M: u32>(terms: &[ModInt<M>]) -> Vec<ModInt<M>> {
    assert_prime::<M>("Berlekamp-Massey");
    let one = ModInt::<M>::from(1);
    let mut current = vec![one];
    // The last denominator of a lower order, the inverse of its error, and how many terms ago it failed.
    let (mut older, mut older_inverse, mut age) = (vec![one], one, 1);
    for index in 0..terms.len() {
        let error = product_term(&current, terms, index);
        if error.value() != 0 {
            let len = current.len().max(age + older.len());
            let outgrown = (len > current.len()).then(|| current.clone());
            current.resize(len, ModInt::default());
            add_scaled(&mut current[age..], &older, -error * older_inverse);
            if let Some(outgrown) = outgrown {
                (older, older_inverse, age) = (outgrown, error.inv(), 0);
            }
        }
        age += 1;
    }
    current[1..].iter().map(|&term| -term).collect()
}
