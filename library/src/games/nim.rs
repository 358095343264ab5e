//! Nim: a move takes any positive number of stones from one heap.

/// A move in Nim or [ladder Nim](super::ladder): `stones` leave the heap at index `heap`.
///
/// ```
/// use library::games::nim::{winning_move, Move};
///
/// assert_eq!(winning_move(&[0, 9]), Some(Move { heap: 1, stones: 9 }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The index of the heap, from 0.
    pub heap: usize,
    /// How many stones leave it: at least one.
    pub stones: u64,
}

/// Whether the player to move wins, for any heaps. O(n).
///
/// ```
/// assert!(!library::games::nim::first_wins(&[1, 2, 3]));
/// ```
pub fn first_wins(heaps: &[u64]) -> bool {
    nim_sum(heaps) != 0
}

/// The winning move on the lowest heap that has one, or `None` if every move loses. O(n).
///
/// ```
/// let best = library::games::nim::winning_move(&[3, 4, 5]).unwrap();
/// assert_eq!((best.heap, best.stones), (0, 2));
/// ```
pub fn winning_move(heaps: &[u64]) -> Option<Move> {
    let sum = nim_sum(heaps);
    let heap = heaps.iter().position(|&size| size ^ sum < size)?;
    let stones = heaps[heap] - (heaps[heap] ^ sum);
    Some(Move { heap, stones })
}

fn nim_sum(heaps: &[u64]) -> u64 {
    heaps.iter().fold(0, |sum, size| sum ^ size)
}
