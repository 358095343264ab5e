//! Sums of μ and φ, by a sieve to about n^(2/3) and Dirichlet's hyperbola above it.

use super::multiplicative::mobius_table;
use super::quotients::{assert_exact, quotient, quotient_blocks, root};

/// Past 128 MiB, more time is better than more memory.
const MAX_SIEVED: usize = 1 << 25;

/// μ(1) + ... + μ(n). Panics unless `n <= 10^15`. O(n^(2/3)) time and memory.
///
/// ```
/// assert_eq!(library::number_theory::mobius_sum(1_000_000), 212);
/// ```
#[track_caller]
pub fn mobius_sum(n: u64) -> i64 {
    Mertens::for_quotients_of(n).at(n)
}

/// φ(1) + ... + φ(n). Panics unless `n <= 10^15`. O(n^(2/3)) time and memory.
///
/// ```
/// assert_eq!(library::number_theory::totient_sum(10), 32);
/// ```
#[track_caller]
pub fn totient_sum(n: u64) -> u128 {
    // It is the sum of μ(d) * (1 + 2 + ... + n / d).
    let mertens = Mertens::for_quotients_of(n);
    let terms = quotient_blocks(n).map(|(block, top)| {
        let weight = mertens.at(*block.end()) - mertens.at(block.start() - 1);
        weight as i128 * (top as i128 * (top as i128 + 1) / 2)
    });
    terms.sum::<i128>() as u128
}

/// The sums of μ up to each quotient of `n`.
struct Mertens {
    n: u64,
    /// By the quotient, for all numbers up to at least the root of `n`.
    small: Vec<i32>,
    /// By the divisor, for the larger quotients.
    large: Vec<i64>,
}

impl Mertens {
    #[track_caller]
    fn for_quotients_of(n: u64) -> Self {
        assert_exact(n);
        let balanced = (n as f64).powf(2.0 / 3.0) as usize / 4;
        let mut small = mobius_table(balanced.min(MAX_SIEVED).max(root(n)));
        for i in 1..small.len() {
            small[i] += small[i - 1];
        }
        let count = (n / small.len() as u64) as usize;
        let mut large = vec![0; count + 1];
        for i in (1..=count).rev() {
            // The sum of μ(a) over all pairs with a b <= x is 1. In each, a or b is at most the root.
            let x = n / i as u64;
            let side = root(x);
            let mut sum = x as i64 - side as i64 * small[side] as i64;
            for k in 2..=side {
                let top = quotient(x, k);
                sum += (small[k] - small[k - 1]) as i64 * top as i64;
                sum += small
                    .get(top as usize)
                    .map_or_else(|| large[i * k], |&it| it.into());
            }
            large[i] = 1 - sum;
        }
        Self { n, small, large }
    }

    fn at(&self, top: u64) -> i64 {
        match top < self.small.len() as u64 {
            true => self.small[top as usize].into(),
            false => self.large[(self.n / top) as usize],
        }
    }
}
