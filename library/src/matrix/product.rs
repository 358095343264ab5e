//! The product of matrices that are slices of entries, row after row. Elimination is built on it too.

use crate::modint::ModInt;
use std::ops::Range;

/// Up to so many products of entries, vectors cost more to set up than they save.
const MAX_DIRECT: usize = 100;

/// Adds `a b` to `sums`, in these columns only. `b` and `sums` have rows of `width` entries.
pub fn add_product<const M: u32>(
    sums: &mut [ModInt<M>],
    a: &[ModInt<M>],
    b: &[ModInt<M>],
    width: usize,
    columns: Range<usize>,
) {
    if a.is_empty() || columns.is_empty() {
        return;
    }
    let is_small = a.len() * columns.len() <= MAX_DIRECT;
    #[cfg(feature = "vector-kernels")]
    if !is_small {
        let (a, b, modulus) = (
            ModInt::as_values(a),
            ModInt::as_values(b),
            ModInt::<M>::modulus(),
        );
        return super::block::add_product(
            ModInt::as_values_mut(sums),
            [a, b],
            width,
            columns,
            modulus,
        );
    }
    for (sums, factors) in sums.chunks_mut(width).zip(a.chunks(b.len() / width)) {
        for (&factor, row) in factors.iter().zip(b.chunks(width)) {
            let (sums, row) = (&mut sums[columns.clone()], &row[columns.start..]);
            if is_small {
                sums.iter_mut()
                    .zip(row)
                    .for_each(|(sum, term)| *sum += term * factor);
            } else {
                crate::series::elementwise::add_scaled(sums, row, factor);
            }
        }
    }
}
