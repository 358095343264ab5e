//! Products in two dimensions, by Kronecker's substitution: rows are laid end to end, with room between.

use super::convolve;
use crate::{modint::ModInt, series::terms::zeros};

/// `c[k][l]` is the sum of `a[i][j] * b[k - i][l - j]`.
///
/// It takes any modulus and any sizes. Short rows are filled with zeros. The result is empty if either
/// operand has no entry. O(n log n) for a result of n entries.
///
/// ```
/// use library::{convolution::convolve_2d, modint::ModInt};
///
/// let one = ModInt::<101>::one();
/// assert_eq!(convolve_2d(&[[one, one]], &[[one], [one]]), [[one; 2]; 2]);
/// ```
pub fn convolve_2d<const M: u32>(
    a: &[impl AsRef<[ModInt<M>]>],
    b: &[impl AsRef<[ModInt<M>]>],
) -> Vec<Vec<ModInt<M>>> {
    let widths = [widest(a), widest(b)];
    if widths.contains(&0) {
        return Vec::new();
    }
    let width = widths[0] + widths[1] - 1;
    let product = convolve(&joined(a, widths[0], width), &joined(b, widths[1], width));
    product.chunks(width).map(<[_]>::to_vec).collect()
}

fn widest<T>(rows: &[impl AsRef<[T]>]) -> usize {
    rows.iter().map(|row| row.as_ref().len()).max().unwrap_or(0)
}

fn joined<const M: u32>(
    rows: &[impl AsRef<[ModInt<M>]>],
    width: usize,
    stride: usize,
) -> Vec<ModInt<M>> {
    let mut line = zeros((rows.len() - 1) * stride + width);
    for (place, row) in line.chunks_mut(stride).zip(rows) {
        place[..row.as_ref().len()].copy_from_slice(row.as_ref());
    }
    line
}
