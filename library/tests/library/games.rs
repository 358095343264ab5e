//! Winners and winning moves, against a search of the whole game.

use crate::support::*;
use library::games::{coins, ladder, misere, moore, nim};
use std::collections::HashMap;

type Position = Vec<u64>;

pub struct Search<F> {
    moves: F,
    known: HashMap<Position, bool>,
}

impl<F: Fn(&[u64]) -> Vec<Position>> Search<F> {
    pub fn new(moves: F) -> Self {
        Self {
            moves,
            known: HashMap::new(),
        }
    }

    pub fn first_wins(&mut self, position: &[u64]) -> bool {
        if !self.known.contains_key(position) {
            let wins = (self.moves)(position)
                .iter()
                .any(|next| !self.first_wins(next));
            self.known.insert(position.to_vec(), wins);
        }
        self.known[position]
    }

    /// Checks a claimed winner, and that the position after the claimed move is legal and lost.
    pub fn confirm(&mut self, position: &[u64], wins: bool, next: Option<Position>) {
        assert_eq!(wins, self.first_wins(position), "{position:?}");
        assert_eq!(wins, next.is_some(), "{position:?}");
        if let Some(next) = next {
            assert!((self.moves)(position).contains(&next), "{position:?}");
            assert!(!self.first_wins(&next), "{position:?}");
        }
    }
}

pub fn tuples(len: u32, bound: u64) -> impl Iterator<Item = Position> {
    (0..bound.pow(len)).map(move |code| (0..len).map(|i| code / bound.pow(i) % bound).collect())
}

pub fn placements(cells: u64) -> impl Iterator<Item = Position> {
    (0..1 << cells).map(move |set| {
        (1..=cells)
            .filter(|cell| set >> (cell - 1) & 1 == 1)
            .collect()
    })
}

fn with(position: &[u64], index: usize, value: u64) -> Position {
    [&position[..index], &[value], &position[index + 1..]].concat()
}

fn after(heaps: &[u64], turn: &[nim::Move]) -> Position {
    let take = |heaps: Position, m: &nim::Move| with(&heaps, m.heap, heaps[m.heap] - m.stones);
    turn.iter().fold(heaps.to_vec(), take)
}

pub fn moore_moves(heaps: &[u64], k: usize) -> Vec<Position> {
    let largest = heaps.iter().copied().max().unwrap_or(0);
    let legal = |next: &Position| {
        let changed = next
            .iter()
            .zip(heaps)
            .filter(|(new, old)| new != old)
            .count();
        next.iter().zip(heaps).all(|(new, old)| new <= old) && (1..=k).contains(&changed)
    };
    tuples(heaps.len() as u32, largest + 1)
        .filter(legal)
        .collect()
}

fn step_down(stairs: &[u64], from: usize, stones: u64) -> Position {
    with(
        &with(stairs, from, stairs[from] - stones),
        from - 1,
        stairs[from - 1] + stones,
    )
}

pub fn coin_moves(cells: &[u64]) -> Vec<Position> {
    let slides = |i: usize| {
        let first_free = if i == 0 { 1 } else { cells[i - 1] + 1 };
        (first_free..cells[i]).map(move |to| with(cells, i, to))
    };
    (0..cells.len()).flat_map(slides).collect()
}

#[test]
fn nim_agrees_with_search() {
    let mut search = Search::new(|heaps| moore_moves(heaps, 1));
    for heaps in (0..4).flat_map(|len| tuples(len, 8)) {
        let next = nim::winning_move(&heaps).map(|m| after(&heaps, &[m]));
        search.confirm(&heaps, nim::first_wins(&heaps), next);
    }
}

#[test]
fn misere_nim_agrees_with_search() {
    // Misère Nim is Nim in which the last stone may not be taken.
    let mut search = Search::new(|heaps| {
        let mut moves = moore_moves(heaps, 1);
        moves.retain(|next| next.iter().any(|&size| size > 0));
        moves
    });
    for heaps in (0..5).flat_map(|len| tuples(len, 5)) {
        let next = misere::winning_move(&heaps).map(|m| after(&heaps, &[m]));
        if heaps.iter().all(|&size| size == 0) {
            assert!(misere::first_wins(&heaps) && next.is_none());
        } else {
            search.confirm(&heaps, misere::first_wins(&heaps), next);
        }
    }
}

#[test]
fn ladder_nim_agrees_with_search() {
    let mut search = Search::new(|stairs| {
        let steps = |from| (1..=stairs[from]).map(move |stones| step_down(stairs, from, stones));
        (1..stairs.len()).flat_map(steps).collect()
    });
    for stairs in (0..6).flat_map(|len| tuples(len, 4)) {
        let next = ladder::winning_move(&stairs).map(|m| step_down(&stairs, m.heap, m.stones));
        search.confirm(&stairs, ladder::first_wins(&stairs), next);
    }
}

#[test]
fn the_coin_game_agrees_with_search() {
    let mut search = Search::new(coin_moves);
    for cells in placements(12) {
        let reversed: Position = cells.iter().rev().copied().collect();
        let next = coins::winning_move(&reversed)
            .map(|(from, to)| with(&cells, cells.binary_search(&from).unwrap(), to));
        search.confirm(&cells, coins::first_wins(&cells), next);
    }
    assert_refused("distinct and positive", || coins::first_wins(&[3, 3]));
    assert_refused("distinct and positive", || coins::first_wins(&[0]));
}

#[test]
fn moores_nim_agrees_with_search() {
    for k in [0, 1, 2, 3, usize::MAX] {
        let mut search = Search::new(|heaps| moore_moves(heaps, k));
        for heaps in tuples(4, 5) {
            let next = moore::winning_turn(&heaps, k).map(|turn| after(&heaps, &turn));
            search.confirm(&heaps, moore::first_wins(&heaps, k), next);
        }
    }
}

#[test]
fn a_winning_turn_on_huge_heaps_is_legal_and_leaves_a_loss() {
    let mut random = Random(7);
    for _ in 0..500 {
        let heaps: Position = (0..random.below(12))
            .map(|_| random.of_any_size(64))
            .collect();
        let k = random.below(6);
        let turn = moore::winning_turn(&heaps, k).unwrap_or_default();
        assert!(turn.len() <= k && !moore::first_wins(&after(&heaps, &turn), k));
        assert_eq!(turn.is_empty(), !moore::first_wins(&heaps, k));
    }
}
