//! Ladder (staircase) Nim: a move shifts any positive number of stones one stair down.
//! Stair 0 is the ground, where stones stay.

use super::nim::{self, Move};

/// Whether the player to move wins, for any stairs. O(n).
///
/// ```
/// assert!(library::games::ladder::first_wins(&[0, 2, 1]));
/// assert!(!library::games::ladder::first_wins(&[1, 1, 1, 1]));
/// ```
pub fn first_wins(stairs: &[u64]) -> bool {
    nim::first_wins(&odd_stairs(stairs))
}

/// A winning move, from stair `heap` to stair `heap - 1`, or `None` if every move loses. O(n).
///
/// ```
/// let best = library::games::ladder::winning_move(&[9, 1, 9, 5]).unwrap();
/// assert_eq!((best.heap, best.stones), (3, 4));
/// ```
pub fn winning_move(stairs: &[u64]) -> Option<Move> {
    let Move { heap, stones } = nim::winning_move(&odd_stairs(stairs))?;
    let heap = 2 * heap + 1;
    Some(Move { heap, stones })
}

/// Only these count: stones that leave an even stair are passed on at once by the opponent.
fn odd_stairs(stairs: &[u64]) -> Vec<u64> {
    stairs.iter().skip(1).step_by(2).copied().collect()
}
