//! Cyclic and middle products.

use super::spectrum::Spectrum;
use crate::memory::zeroed;
use crate::modint::ModInt;

/// The product modulo `x^len - 1`: `c[k]` is the sum of `a[i] * b[j]` where `(i + j) % len == k`.
///
/// Panics unless `1 <= len`, or if a transform of `2 * len` is too long for [`Spectrum::new`].
/// O(n + m + len log len). A power of two costs half as much as the lengths just below it.
///
/// ```
/// use library::{modint::ModInt, transform::cyclic_product};
///
/// let (a, b) = ([1, 2, 3].map(ModInt::<101>::from), [0, 1].map(ModInt::from));
/// assert_eq!(cyclic_product(&a, &b, 3), [3, 1, 2].map(ModInt::from));
/// ```
#[track_caller]
pub fn cyclic_product<const M: u32>(
    a: &[ModInt<M>],
    b: &[ModInt<M>],
    len: usize,
) -> Vec<ModInt<M>> {
    assert!(len > 0, "a cyclic product needs a length of at least 1");
    // Wrapping at a multiple of `len` does no harm. At any other size, nothing may wrap.
    let size = match len.is_power_of_two() {
        true => size_for(len),
        false => size_for(len.saturating_mul(2)),
    };
    let spectrum = Spectrum::new(&wrapped(a, len), size);
    let mut product = ModInt::from_values(zeroed(size));
    spectrum.multiply_into(&wrapped(b, len), 0, &mut product);
    let mut product = wrapped(&product, len);
    product.resize(len, ModInt::default());
    product
}

/// The `n - m + 1` coefficients of the product to which all of `short` contributes: `c[k]` is the sum
/// of `long[k + m - 1 - j] * short[j]`. It needs transforms of only `n` coefficients, not `n + m`.
///
/// Panics unless `1 <= m <= n`, or if `n` is too long for [`Spectrum::new`]. O(n log n).
///
/// ```
/// use library::{modint::ModInt, transform::middle_product};
///
/// let (long, short) = ([1, 2, 3, 4].map(ModInt::<101>::from), [10, 1].map(ModInt::from));
/// assert_eq!(middle_product(&long, &short), [21, 32, 43].map(ModInt::from));
/// ```
#[track_caller]
pub fn middle_product<const M: u32>(long: &[ModInt<M>], short: &[ModInt<M>]) -> Vec<ModInt<M>> {
    let (n, m) = (long.len(), short.len());
    assert!(
        (1..=n).contains(&m),
        "a middle product needs a second operand of 1 to {n} coefficients, not {m}"
    );
    let mut middle = ModInt::from_values(zeroed(n - m + 1));
    Spectrum::new(short, size_for(n)).multiply_into(long, m - 1, &mut middle);
    middle
}

/// The smallest size of a transform that holds `len` coefficients, or one that is refused.
fn size_for(len: usize) -> usize {
    len.max(64).checked_next_power_of_two().unwrap_or(len)
}

/// The polynomial modulo `x^len - 1`.
fn wrapped<const M: u32>(values: &[ModInt<M>], len: usize) -> Vec<ModInt<M>> {
    let mut parts = values.chunks(len);
    let mut sums = parts.next().unwrap_or_default().to_vec();
    for part in parts {
        for (sum, &term) in sums.iter_mut().zip(part) {
            *sum += term;
        }
    }
    sums
}
