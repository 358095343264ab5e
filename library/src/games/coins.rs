//! The coin game: coins lie in distinct cells of a strip, numbered from 1. A move slides one coin
//! left, any distance, without leaving the strip or passing a coin.
//!
//! The gaps between the coins, from the right, are the stairs of [ladder Nim](super::ladder).

use super::{ladder, moore};
use crate::{binomial::binomial, modint::ModInt};

/// Whether the player to move wins. Panics unless the cells, in any order, are distinct and
/// positive. O(m log m) for m coins.
///
/// ```
/// assert!(library::games::coins::first_wins(&[1, 5, 6, 7, 9, 12, 14, 17]));
/// ```
#[track_caller]
pub fn first_wins(cells: &[u64]) -> bool {
    winning_move(cells).is_some()
}

/// A winning move as cells `(from, to)`, or `None` if every move loses. Panics unless the cells,
/// in any order, are distinct and positive. O(m log m) for m coins.
///
/// ```
/// assert_eq!(library::games::coins::winning_move(&[7, 2]), Some((7, 3)));
/// ```
#[track_caller]
pub fn winning_move(cells: &[u64]) -> Option<(u64, u64)> {
    let mut cells = [cells, &[0]].concat();
    cells.sort_unstable_by(|a, b| b.cmp(a));
    let mut stairs = vec![0];
    for pair in cells.windows(2) {
        assert!(pair[0] > pair[1], "cells must be distinct and positive");
        stairs.push(pair[0] - pair[1] - 1);
    }
    let best = ladder::winning_move(&stairs)?;
    let from = cells[best.heap - 1];
    Some((from, from - best.stones))
}

/// How many placements of `m` coins in `n` cells the first player wins; 0 if `m > n`.
///
/// The modulus must be a prime above `m + 1`. O(m^2 log n), in little code.
///
/// ```
/// assert_eq!(library::games::coins::count_winning::<1_000_000_009>(10, 3).value(), 100);
/// ```
#[track_caller]
pub fn count_winning<const M: u32>(n: u64, m: usize) -> ModInt<M> {
    let Some(empty) = n.checked_sub(m as u64) else {
        return ModInt::default();
    };
    binomial(n, m as u64) - moore::count_losing(empty, m.div_ceil(2), m / 2 + 1, 1)
}

/// [`count_winning`] in O(m log m log n), by MTT. The modulus must be a prime above `m + 1`.
///
/// ```
/// let count = library::games::coins::count_winning_mtt::<1_000_000_009>(10u64.pow(18), 8000);
/// assert_eq!(count.value(), 609_465_348);
/// ```
#[track_caller]
pub fn count_winning_mtt<const M: u32>(n: u64, m: usize) -> ModInt<M> {
    let Some(empty) = n.checked_sub(m as u64) else {
        return ModInt::default();
    };
    binomial(n, m as u64) - moore::count_losing_mtt(empty, m.div_ceil(2), m / 2 + 1, 1)
}
