//! Grundy values of your own game. Both players must have the same moves, and every play must end.
//!
//! A position with the value `g` plays as a Nim heap of `g` stones. So it loses when `g` is 0, and
//! the value of several games played side by side is the XOR of theirs.

use std::{collections::HashMap, hash::Hash};

/// The smallest number that is not among the values. O(n).
///
/// ```
/// assert_eq!(library::games::grundy::mex([0, 3, 1, 0]), 2);
/// ```
pub fn mex(values: impl IntoIterator<Item = usize>) -> usize {
    let values: Vec<usize> = values.into_iter().collect();
    let mut seen = vec![false; values.len() + 1];
    for &value in &values {
        seen[value.min(values.len())] = true;
    }
    seen[..values.len()]
        .iter()
        .take_while(|&&seen| seen)
        .count()
}

/// Each move from a position, as the independent positions that it leaves.
type Moves<'a, P> = Box<dyn FnMut(P) -> Vec<Vec<P>> + 'a>;

/// A game whose positions have the type `P`, and the values that were found so far.
///
/// ```
/// use library::games::grundy::Game;
///
/// // A move takes one, three or four stones.
/// let mut game = Game::new(|n: u32| [1, 3, 4].into_iter().filter_map(move |k| n.checked_sub(k)));
/// assert_eq!(game.value(4), 2);
/// assert_eq!(game.value(7), 0);
/// assert_eq!(game.winning_move(&[7, 4]), Some((1, vec![0])));
/// ```
pub struct Game<'a, P> {
    moves: Moves<'a, P>,
    /// `None` while a position waits for those that it leads to.
    values: HashMap<P, Option<usize>>,
}

enum Step<P> {
    Visit(P),
    /// All that these moves leave has a value by now.
    Finish(P, Vec<Vec<P>>),
}

impl<'a, P: Clone + Eq + Hash> Game<'a, P> {
    /// The game in which `moves` lists the positions that one move can reach. O(1).
    pub fn new<I: IntoIterator<Item = P>>(mut moves: impl FnMut(P) -> I + 'a) -> Self {
        Self::splitting(move |position| moves(position).into_iter().map(|next| [next]))
    }

    /// The game in which a move may split a position. For each move, `moves` lists the independent
    /// positions that it leaves. O(1).
    ///
    /// ```
    /// use library::games::grundy::Game;
    ///
    /// // A move splits a heap into two of different sizes.
    /// let mut game = Game::splitting(|n: u32| (1..n.div_ceil(2)).map(move |a| [a, n - a]));
    /// assert_eq!(game.value(13), 3);
    /// ```
    pub fn splitting<I, Parts>(mut moves: impl FnMut(P) -> I + 'a) -> Self
    where
        I: IntoIterator<Item = Parts>,
        Parts: IntoIterator<Item = P>,
    {
        let listed = move |position| moves(position).into_iter().map(Vec::from_iter).collect();
        Self {
            moves: Box::new(listed),
            values: HashMap::new(),
        }
    }

    /// The Grundy value of a position: the player to move wins unless it is 0.
    ///
    /// Panics if moves can lead back to a position. Over all calls, it takes expected O(1) for each
    /// move of each position reached. It does not recurse, so a long game needs no large stack.
    #[track_caller]
    pub fn value(&mut self, position: P) -> usize {
        let mut steps = vec![Step::Visit(position.clone())];
        while let Some(step) = steps.pop() {
            self.advance(step, &mut steps);
        }
        self.known_sum(std::slice::from_ref(&position))
    }

    /// A winning move when these positions are played side by side, or `None` if every move loses.
    /// It gives the index of a position, and what the move leaves in its place.
    ///
    /// It panics and costs as [`value`](Self::value) does, and lists one position's moves again.
    #[track_caller]
    pub fn winning_move(&mut self, positions: &[P]) -> Option<(usize, Vec<P>)> {
        let mut values = Vec::new();
        for position in positions {
            values.push(self.value(position.clone()));
        }
        let sum = self.known_sum(positions);
        let index = values.iter().position(|&value| value ^ sum < value)?;
        let mut moves = (self.moves)(positions[index].clone()).into_iter();
        let parts = moves.find(|parts| self.known_sum(parts) == values[index] ^ sum)?;
        Some((index, parts))
    }

    #[track_caller]
    fn advance(&mut self, step: Step<P>, steps: &mut Vec<Step<P>>) {
        match step {
            Step::Visit(position) => match self.values.get(&position) {
                Some(Some(_)) => {}
                Some(None) => panic!("the game can go on for ever: a position leads to itself"),
                None => self.expand(position, steps),
            },
            Step::Finish(position, moves) => {
                let value = mex(moves.iter().map(|parts| self.known_sum(parts)));
                self.values.insert(position, Some(value));
            }
        }
    }

    /// Plans to finish a new position, after all that it leads to.
    fn expand(&mut self, position: P, steps: &mut Vec<Step<P>>) {
        self.values.insert(position.clone(), None);
        let moves = (self.moves)(position.clone());
        let visits: Vec<_> = moves.iter().flatten().cloned().map(Step::Visit).collect();
        steps.push(Step::Finish(position, moves));
        steps.extend(visits);
    }

    fn known_sum(&self, parts: &[P]) -> usize {
        let values = parts.iter().filter_map(|part| self.values[part]);
        values.fold(0, |sum, value| sum ^ value)
    }
}

/// The values of the positions `0..=limit`, in a game whose moves lead to smaller numbers. It is
/// much faster than a [`Game`].
///
/// `options(n, values)` gets the values of the positions below `n`, and lists the value that each
/// move from `n` leaves. O(1) for each of those.
///
/// ```
/// // A move splits a heap into two of different sizes.
/// let values = library::games::grundy::table(8, |n, values| {
///     (1..n.div_ceil(2)).map(|a| values[a] ^ values[n - a]).collect()
/// });
/// assert_eq!(values, [0, 0, 0, 1, 0, 2, 1, 0, 2]);
/// ```
pub fn table(limit: usize, mut options: impl FnMut(usize, &[usize]) -> Vec<usize>) -> Vec<usize> {
    let mut values = Vec::with_capacity(limit + 1);
    for n in 0..=limit {
        values.push(mex(options(n, &values)));
    }
    values
}
