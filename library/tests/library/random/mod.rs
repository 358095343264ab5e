//! Random values stay in their bounds, and every result is about as likely.

use crate::support::assert_refused;
use library::random::Random;
use std::{collections::BTreeMap, fmt::Debug};

/// Checks that `draw` gives exactly `outcomes` results, each within five deviations of its share.
#[track_caller]
fn assert_uniform<T: Ord + Debug>(outcomes: usize, mut draw: impl FnMut(&mut Random) -> T) {
    let (mut random, mut counts) = (Random::new(31), BTreeMap::new());
    for _ in 0..400 * outcomes {
        *counts.entry(draw(&mut random)).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), outcomes);
    assert!(
        counts.values().all(|n| (300..500).contains(n)),
        "{counts:?}"
    );
}

/// The edges in a standard order, once they are known to join `first..first + len`.
fn checked_tree(mut edges: Vec<(usize, usize)>, first: usize, len: usize) -> Vec<(usize, usize)> {
    let mut component: Vec<usize> = (0..len).collect();
    for (a, b) in &mut edges {
        let (from, to) = (component[*a - first], component[*b - first]);
        assert_ne!(from, to);
        component
            .iter_mut()
            .filter(|c| **c == from)
            .for_each(|c| *c = to);
        (*a, *b) = (*a.min(b), *a.max(b));
    }
    assert_eq!(edges.len(), len - 1);
    edges.sort_unstable();
    edges
}

#[test]
fn a_seed_gives_splitmix64() {
    let mut random = Random::new(0);
    assert_eq!(random.bits(), 0xE220_A839_7B1D_CDAF);
    assert_eq!(random.bits(), 0x6E78_9E6A_A1B9_65F4);
}

#[test]
fn single_values_are_uniform() {
    assert_uniform(5, |random| {
        [(); 5][(random.range(-2..3) + 2) as usize..].len()
    });
    assert_uniform(1, |random| {
        assert_eq!(random.range(i64::MIN..=i64::MIN), i64::MIN)
    });
    assert_uniform(256, |random| random.range(i8::MIN..=i8::MAX));
    assert_uniform(4, |random| random.range(0..=u64::MAX) >> 62);
    assert_uniform(4, |random| random.range(i64::MIN..=i64::MAX) >> 62);
    // Without rejection, one of these remainders would be twice as likely.
    assert_uniform(3, |random| random.range(0..3u64 << 62) % 3);
    assert_uniform(10, |random| (random.float() * 10.0).floor() as i32);
    assert_uniform(2, |random| random.chance(0.5));
    assert_uniform(1, |random| {
        assert!(random.chance(1.0) && !random.chance(0.0))
    });
    assert_uniform(3, |random| random.pick(b"abc"));
}

#[test]
fn sequences_are_uniform() {
    assert_uniform(9, |random| random.vec(2, 1..=3));
    assert_uniform(24, |random| random.permutation(0..4));
    assert_uniform(60, |random| random.distinct(3, -2..3));
    assert_uniform(24, |random| random.distinct(4, 1..=4u8));
    let mut values = Random::new(1).distinct(1000, 0..=u64::MAX);
    values.sort_unstable();
    assert!(values.windows(2).all(|pair| pair[0] < pair[1]));
    let mut all = Random::new(1).distinct(100, 5..105);
    all.sort_unstable();
    assert!(all.into_iter().eq(5..105));
}

#[test]
fn every_labelled_tree_is_as_likely() {
    for (len, trees) in [(1, 1), (2, 1), (3, 3), (4, 16), (5, 125)] {
        assert_uniform(trees, |random| checked_tree(random.tree(1..=len), 1, len));
    }
    assert_uniform(12, |random| checked_tree(random.deep_tree(0..4, 1), 0, 4));
    for reach in [2, 10, usize::MAX] {
        checked_tree(Random::new(1).deep_tree(7..107, reach), 7, 100);
    }
}

#[test]
fn misuse_is_named() {
    let (mut random, zero) = (Random::new(1), 0);
    assert_refused("range 0..0 is empty", || random.range(0..zero));
    assert_refused("range 1..=0 is empty", || random.tree(1..=zero));
    assert_refused("4 distinct values from a range of 3", || {
        random.distinct(4, 0..3)
    });
    assert_refused("nothing to pick", || random.pick(b""));
    assert_refused("found NaN", || random.chance(f64::NAN));
    assert_refused("reach is 0", || random.deep_tree(0..3, 0));
    assert_refused("SEED SIZE", || Random::from_arguments().1);
}
