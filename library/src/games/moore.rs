//! Moore's Nim-k: a move takes stones from at least one and at most `k` heaps. A position loses
//! when, in every binary digit, the number of heaps with that bit set is a multiple of `k + 1`.
//! Nim is the case `k = 1`.

use super::{carry, nim::Move};
use crate::{convolution::convolve_mtt, inverses::inverses, modint::ModInt};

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

/// A winning turn, as what it takes from each of at most `k` heaps, in the order of the heaps.
/// It is `None` if every turn loses. It takes any heaps and `k`. O(64 n).
///
/// ```
/// let turn = library::games::moore::winning_turn(&[5, 5], 2).unwrap();
/// assert!(turn.len() == 2 && turn.iter().all(|taken| taken.stones == 5));
/// ```
pub fn winning_turn(heaps: &[u64], k: usize) -> Option<Vec<Move>> {
    let period = k.saturating_add(1);
    let mut sizes = heaps.to_vec();
    for bit in (0..64).rev().map(|place| 1u64 << place) {
        // A heap that has lost a higher bit is open: it may have any lower bits, and has none yet.
        let (open, closed): (Vec<_>, Vec<_>) = (0..heaps.len()).partition(|&i| sizes[i] < heaps[i]);
        let ones: Vec<usize> = closed.into_iter().filter(|&i| heaps[i] & bit > 0).collect();
        let excess = ones.len() % period;
        let missing = (period - excess) % period;
        if missing <= open.len() {
            open[..missing].iter().for_each(|&i| sizes[i] |= bit);
        } else {
            // Here excess + open <= k, so these heaps may be opened too.
            ones[..excess]
                .iter()
                .for_each(|&i| sizes[i] &= !(bit | (bit - 1)));
        }
    }
    let taken = |heap: usize| {
        let stones = heaps[heap] - sizes[heap];
        (stones > 0).then_some(Move { heap, stones })
    };
    let turn: Vec<Move> = (0..heaps.len()).filter_map(taken).collect();
    (!turn.is_empty()).then_some(turn)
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
#[track_caller]
pub fn count_losing<const M: u32>(stones: u64, heaps: usize, free: usize, k: usize) -> ModInt<M> {
    let ways = carry::plain_product(&choices(heaps, k), &choices(free, 0));
    carry::count(stones, |carries| carry::plain_product(carries, &ways))
}

/// [`count_losing`] in O(m log m log stones), by MTT. The modulus must be a prime above
/// `m = heaps + free`.
///
/// ```
/// assert_eq!(library::games::moore::count_losing_mtt::<101>(6, 2, 3, 2).value(), 28);
/// ```
#[track_caller]
pub fn count_losing_mtt<const M: u32>(
    stones: u64,
    heaps: usize,
    free: usize,
    k: usize,
) -> ModInt<M> {
    let ways = convolve_mtt(&choices(heaps, k), &choices(free, 0));
    carry::count(stones, carry::mtt_multiplier(&ways))
}

/// Entry `i` counts the ways to set one bit in `i` of the piles, if `k + 1` divides `i`.
#[track_caller]
fn choices<const M: u32>(piles: usize, k: usize) -> Vec<ModInt<M>> {
    let inverses = inverses::<M>(piles / 2);
    let mut row = vec![ModInt::from(1); piles + 1];
    for i in 1..=piles / 2 {
        row[i] = row[i - 1] * (inverses[i] * (piles - i + 1));
        row[piles - i] = row[i];
    }
    for period in row.chunks_mut(k.saturating_add(1)) {
        period[1..].fill(ModInt::default());
    }
    row
}
