//! Grundy values, against a search of the whole game.

use crate::games::{tuples, Search};
use crate::support::{assert_refused, Random};
use library::games::grundy::{mex, table, Game};

/// Kayles: a move knocks down one pin or two neighbours, which may split the row.
fn kayles(pins: u64) -> impl Iterator<Item = [u64; 2]> {
    let splits = move |taken| (taken..=pins).map(move |end| [end - taken, pins - end]);
    [1, 2].into_iter().flat_map(splits)
}

/// Nonempty rows in ascending order, with the one at `index` replaced.
fn replaced(rows: &[u64], index: usize, parts: &[u64]) -> Vec<u64> {
    let mut rows = [&rows[..index], parts, &rows[index + 1..]].concat();
    rows.retain(|&pins| pins > 0);
    rows.sort_unstable();
    rows
}

#[test]
fn mex_agrees_with_search() {
    for values in (0..5).flat_map(|len| tuples(len, 5)) {
        let missing = (0..).find(|value| !values.contains(value)).unwrap();
        assert_eq!(mex(values.iter().map(|&x| x as usize)), missing as usize);
    }
    assert_eq!(mex([usize::MAX, 0]), 1);
}

#[test]
fn sums_of_a_splitting_game_agree_with_search() {
    let mut search = Search::new(|rows| {
        let moves = |i: usize| kayles(rows[i]).map(move |parts| replaced(rows, i, &parts));
        (0..rows.len()).flat_map(moves).collect()
    });
    let mut game = Game::splitting(kayles);
    for rows in tuples(3, 7) {
        let sum = rows.iter().fold(0, |sum, &pins| sum ^ game.value(pins));
        assert_eq!(sum != 0, search.first_wins(&rows), "{rows:?}");
        let next = game
            .winning_move(&rows)
            .map(|(i, parts)| replaced(&rows, i, &parts));
        search.confirm(&rows, sum != 0, next);
    }
    let values = table(100, |pins, values| {
        let sum = |[a, b]: [u64; 2]| values[a as usize] ^ values[b as usize];
        kayles(pins as u64).map(sum).collect()
    });
    assert!((0..=100).all(|pins| values[pins] == game.value(pins as u64)));
}

#[test]
fn random_graphs_agree_with_the_definition() {
    let mut random = Random(51);
    for _ in 0..100 {
        let edges = |from| (0..from).filter(|_| random.below(4) == 0).collect();
        let graph: Vec<Vec<usize>> = (0..20).map(edges).collect();
        let mut game = Game::new(|from: usize| graph[from].iter().copied());
        for from in (0..20).rev() {
            let next: Vec<usize> = graph[from].iter().map(|&to| game.value(to)).collect();
            assert_eq!(Some(game.value(from)), (0..).find(|g| !next.contains(g)));
        }
    }
}

#[test]
fn a_long_game_needs_no_stack_and_an_endless_one_is_refused() {
    assert_eq!(Game::new(|n: u32| n.checked_sub(1)).value(50_001), 1);
    assert_refused("leads to itself", || {
        Game::new(|n: u32| [(n + 1) % 5]).value(0)
    });
}
