//! Moore's Nim-k: a move takes stones from at least one and at most `k` heaps. A position loses
//! when, in every binary digit, the number of heaps with that bit set is a multiple of `k + 1`.
//! Nim is the case `k = 1`.

use super::carry;
use crate::{binomial::*, convolution::convolve_mtt, modint::ModInt};

/// Whether the player to move wins, for any heaps and `k`. O(64 n).
///
/// ```
/// assert!(library::games::moore::first_wins(&[5, 5], 2));
/// assert!(!library::games::moore::first_wins(&[5, 5, 5], 2));
/// ```
pub fn first_wins(heaps: &[u64], k: usize) -> bool {
    let ones = |bit: u32| heaps.iter().filter(|&size| size >> bit & 1 == 1).count();
    (0..64).any(|bit| ones(bit) % k.saturating_add(1) != 0)
}

/// How many ways to deal `stones` into `heaps` heaps and `free` more piles, which take no part in
/// the game, lose for the player to move. Heaps and piles are ordered, and may be empty.
///
/// With `m = heaps + free`, the modulus must be a prime above `m`. O(m^2 log stones).
///
/// ```
/// // The orders of (0, 3, 3) and (1, 2, 3).
/// assert_eq!(library::games::moore::count_losing::<101>(6, 3, 0, 1).value(), 9);
/// ```
pub fn count_losing<const M: u32>(stones: u64, heaps: usize, free: usize, k: usize) -> ModInt<M> {
    let row = |piles, k| choices(piles, k, |i| binomial(piles as u64, i as u64));
    let ways = carry::plain_product(&row(heaps, k), &row(free, 0));
    carry::count(stones, |carries| carry::plain_product(carries, &ways))
}

/// [`count_losing`] in O(m log m log stones), by MTT. The modulus must be a prime above
/// `m = heaps + free`.
///
/// ```
/// assert_eq!(library::games::moore::count_losing_mtt::<101>(6, 2, 3, 2).value(), 28);
/// ```
pub fn count_losing_mtt<const M: u32>(
    stones: u64,
    heaps: usize,
    free: usize,
    k: usize,
) -> ModInt<M> {
    let table = Factorials::up_to(heaps.max(free));
    let row = |piles, k| choices(piles, k, |i| table.choose(piles, i));
    let ways = convolve_mtt(&row(heaps, k), &row(free, 0));
    carry::count(stones, carry::mtt_multiplier(&ways))
}

/// Entry `i` counts the ways to set one bit in `i` of the piles, if `k + 1` divides `i`.
fn choices<T: Default>(piles: usize, k: usize, choose: impl Fn(usize) -> T) -> Vec<T> {
    (0..=piles)
        .map(|i| {
            if i % (k.min(piles) + 1) == 0 {
                choose(i)
            } else {
                T::default()
            }
        })
        .collect()
}
