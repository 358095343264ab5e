//! Misère Nim: the moves are those of [Nim](super::nim), but whoever takes the last stone loses.
//! It is played as Nim until at most one heap has two or more stones.

use super::nim::{self, Move};

/// Whether the player to move wins, for any heaps. With no stones left, that player has won. O(n).
///
/// ```
/// assert!(library::games::misere::first_wins(&[1, 1]));
/// assert!(!library::games::misere::first_wins(&[2, 2]));
/// ```
pub fn first_wins(heaps: &[u64]) -> bool {
    nim::first_wins(heaps) != heaps.iter().all(|&size| size <= 1)
}

/// A winning move, or `None` if every move loses or no stones are left. O(n).
///
/// ```
/// let best = library::games::misere::winning_move(&[1, 5]).unwrap();
/// assert_eq!((best.heap, best.stones), (1, 5));
/// ```
pub fn winning_move(heaps: &[u64]) -> Option<Move> {
    let (heap, &largest) = heaps.iter().enumerate().max_by_key(|&(_, size)| size)?;
    if heaps.iter().filter(|&&size| size > 1).count() > 1 {
        return nim::winning_move(heaps);
    }
    // The largest heap keeps one stone or none, so that an odd number of single stones is left.
    let others = heaps
        .iter()
        .filter(|&&size| size > 0)
        .count()
        .checked_sub(1)?;
    let stones = largest - u64::from(others % 2 == 0);
    (stones > 0).then_some(Move { heap, stones })
}
