//! The carry DP in both forms.

use crate::games::{coin_moves, placements, tuples, Search};
use crate::support::*;
use library::games::coins::{count_winning, count_winning_mtt};
use library::games::moore;

const P: u32 = 1_000_000_009;

#[test]
fn both_forms_give_the_reference_values() {
    for row in include_str!("coins.tsv").lines().skip(1) {
        let fields: Vec<u64> = row.split('\t').map(|x| x.parse().unwrap()).collect();
        let (n, m, expected) = (fields[0], fields[1] as usize, fields[2].into());
        assert_eq!(count_winning_mtt::<P>(n, m), expected, "{row}");
        if m <= 1024 {
            assert_eq!(count_winning::<P>(n, m), expected, "{row}");
        }
    }
}

#[test]
fn both_forms_agree_with_a_full_search() {
    let mut search = Search::new(coin_moves);
    for n in 0..=13 {
        let mut wins = [0u32; 16];
        for cells in placements(n) {
            wins[cells.len()] += search.first_wins(&cells) as u32;
        }
        for (m, &wins) in wins.iter().enumerate() {
            assert_eq!(count_winning::<P>(n, m), wins.into(), "{n} {m}");
            assert_eq!(count_winning_mtt::<P>(n, m), wins.into(), "{n} {m}");
            assert_eq!(count_winning::<17>(n, m), wins.into(), "{n} {m}");
            assert_eq!(count_winning_mtt::<17>(n, m), wins.into(), "{n} {m}");
        }
    }
}

#[test]
fn both_forms_agree_on_random_games() {
    let mut random = Random(3);
    on_every_path(|set| {
        for _ in 0..50 {
            let prime = random.pick(&[307, 65537, 998_244_353, P, (1 << 31) - 1]);
            let (n, m, k) = (random.of_any_size(64), random.below(306), random.below(9));
            let heaps = random.below(m + 1);
            with_modulus(prime, || {
                assert_eq!(
                    count_winning::<0>(n, m),
                    count_winning_mtt(n, m),
                    "{n} {m} {prime} {set:?}"
                );
                let losing = moore::count_losing::<0>(n, heaps, m - heaps, k);
                assert_eq!(losing, moore::count_losing_mtt(n, heaps, m - heaps, k));
            });
        }
    });
}

#[test]
fn a_million_piles_agree_with_closed_forms() {
    // With two empty cells, a start loses if both are in free gaps, or in two counted gaps.
    let (m, counted, free) = (1_000_000, 500_000u64, 500_001u64);
    let losing = free * (free + 1) / 2;
    let all = (counted + free) * (counted + free + 1) / 2;
    let both_counted = counted * (counted - 1) / 2;
    assert_eq!(
        count_winning_mtt::<P>(m as u64 + 2, m),
        (all - losing - both_counted).into()
    );
    // With no heap in the game every deal loses, and there are C(stones + m - 1, m - 1).
    let stones = 5_000_003;
    let deals = library::binomial::binomial::<P>(stones + m as u64 - 1, m as u64 - 1);
    assert_eq!(moore::count_losing_mtt(stones, 0, m, 1), deals);
}

#[test]
fn moores_counts_agree_with_enumeration() {
    for (heaps, free) in (0..=4).flat_map(|heaps| (0..=5 - heaps).map(move |free| (heaps, free))) {
        for k in [0, 1, 2, 3, usize::MAX] {
            let mut losing = [0u32; 36];
            for piles in tuples((heaps + free) as u32, 8) {
                let stones = piles.iter().sum::<u64>() as usize;
                losing[stones] += !moore::first_wins(&piles[..heaps], k) as u32;
            }
            for (stones, &count) in (0..8).zip(&losing) {
                assert_eq!(
                    moore::count_losing::<P>(stones, heaps, free, k),
                    count.into()
                );
                assert_eq!(
                    moore::count_losing_mtt::<P>(stones, heaps, free, k),
                    count.into()
                );
            }
        }
    }
}
