//! The carry DP: counts tuples of numbers with a given sum, one binary digit at a time.

use crate::{convolution::Prepared, modint::ModInt};

/// The number of tuples that sum to `total`. `times_ways` multiplies by the polynomial whose
/// coefficient `k` counts the ways to have `k` ones in one digit.
///
/// `carries[j]` counts the choices of the lower digits that agree with `total` and carry `j`.
pub fn count<const M: u32>(
    mut total: u64,
    times_ways: impl Fn(&[ModInt<M>]) -> Vec<ModInt<M>>,
) -> ModInt<M> {
    let mut carries = vec![1.into()];
    while total > 0 {
        let sums = times_ways(&carries).into_iter().zip(0..=total);
        let agreeing = sums.skip(total as usize % 2).step_by(2);
        carries = agreeing.map(|(count, _)| count).collect();
        total /= 2;
    }
    carries.first().copied().unwrap_or_default()
}

/// The schoolbook product, which keeps the vector kernels out of a bundle.
pub fn plain_product<const M: u32>(a: &[ModInt<M>], b: &[ModInt<M>]) -> Vec<ModInt<M>> {
    let mut product = vec![0.into(); a.len() + b.len() - 1];
    for (i, &x) in a.iter().enumerate() {
        for (sum, y) in product[i..].iter_mut().zip(b) {
            *sum += x * y;
        }
    }
    product
}

/// Multiplies by `ways`, which is transformed once for all digits.
pub fn mtt_multiplier<const M: u32>(
    ways: &[ModInt<M>],
) -> impl Fn(&[ModInt<M>]) -> Vec<ModInt<M>> + '_ {
    let ways = Prepared::for_mtt(ways, ways.len());
    move |carries| ways.convolve(carries)
}
