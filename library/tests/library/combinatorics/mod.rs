//! Tables and rows, against their recurrences.

use crate::support::{assert_refused, with_modulus, Random};
use library::binomial::binomial;
use library::counting::{inverses, partitions, stirling_first_row, stirling_second_row, Binomials};
use library::modint::{DynModInt, ModInt};

#[test]
fn a_table_holds_the_inverses() {
    let cases = [
        (1, 9),
        (2, 1),
        (3, 2),
        (101 * 103, 100),
        (65537, 65536),
        ((1 << 31) - 1, 9999),
    ];
    for (modulus, limit) in cases {
        with_modulus(modulus, || {
            let table = inverses::<0>(limit);
            assert_eq!((table.len(), table[0].value()), (limit + 1, 0));
            assert!((1..=limit).all(|i| table[i] == ModInt::new(i).inv()));
        });
    }
    assert_eq!(inverses::<7>(0), [0.into()]);
    assert_refused("7 has no inverse modulo 77", || inverses::<77>(9));
    assert_refused("2 has no inverse modulo 4", || inverses::<4>(2));
}

#[test]
fn stirling_rows_follow_their_recurrences() {
    for modulus in [1, 1031, 1031 * 1033, 998_244_353, 1_000_000_007] {
        with_modulus(modulus, || {
            let (mut first, mut second) = (vec![DynModInt::new(1)], vec![DynModInt::new(1)]);
            for n in 0..=1025usize {
                if n < 70 || (n - 1..=n + 1).any(usize::is_power_of_two) {
                    assert_eq!(stirling_first_row(n), first, "{n} {modulus}");
                    assert_eq!(stirling_second_row(n), second, "{n} {modulus}");
                }
                first = next_row(&first, |_| n);
                second = next_row(&second, |k| k);
            }
        });
    }
    assert_refused("modul", || stirling_first_row::<7>(14));
    assert_refused("7! has no inverse", || stirling_second_row::<7>(7));
}

/// A new item stands alone, or joins one of `k` parts in `ways(k)` ways.
fn next_row(row: &[DynModInt], ways: impl Fn(usize) -> usize) -> Vec<DynModInt> {
    let mut next = [&[DynModInt::default()], row].concat();
    for (k, &count) in row.iter().enumerate() {
        next[k] += ways(k) * count;
    }
    next
}

#[test]
fn partitions_agree_with_a_knapsack() {
    for modulus in [1, 2, 1000, 998_244_353, 1_000_000_007, 1 << 31] {
        with_modulus(modulus, || {
            let mut counts = vec![DynModInt::default(); 1100];
            counts[0] += 1;
            for part in 1..counts.len() {
                for n in part..counts.len() {
                    let without = counts[n - part];
                    counts[n] += without;
                }
            }
            for limit in (0..70).chain([255, 256, 1023, 1024, 1099]) {
                assert_eq!(partitions(limit), counts[..=limit], "{limit} {modulus}");
            }
        });
    }
}

#[test]
fn binomials_give_pascals_triangle_to_any_modulus() {
    for modulus in (1..=130).chain([1 << 19, 531_441, 510_510, 999_983, 1_000_000, 1_000_000_000]) {
        let binomials = Binomials::modulo(modulus);
        let mut row = [0; 142];
        row[0] = 1 % modulus;
        for n in 0..140 {
            for (k, &expected) in (0..).zip(&row) {
                assert_eq!(binomials.choose(n, k), expected, "{n} {k} {modulus}");
            }
            (1..142)
                .rev()
                .for_each(|k| row[k] = (row[k] + row[k - 1]) % modulus);
        }
    }
}

#[test]
fn huge_binomials_keep_pascals_rule() {
    let mut random = Random(41);
    for modulus in [4, 9, 1 << 19, 531_441, 720_720, 1_000_000] {
        let binomials = Binomials::modulo(modulus);
        for _ in 0..2000 {
            let n = random.of_any_size(64).max(1);
            let k = random.of_any_size(64) % n;
            let sum = binomials.choose(n - 1, k) + binomials.choose(n - 1, k + 1);
            assert_eq!(
                binomials.choose(n, k + 1),
                sum % modulus,
                "{n} {k} {modulus}"
            );
            let pairs = n as u128 * (n as u128 - 1) / 2 % modulus as u128;
            assert_eq!(binomials.choose(n, 2) as u128, pairs);
        }
    }
    let binomials = Binomials::modulo(999_983);
    for k in 0..200 {
        let n = u64::MAX - k;
        assert_eq!(binomials.choose(n, k), binomial::<999_983>(n, k).value());
    }
    assert_refused("modulus is 0", || Binomials::modulo(0));
    assert_refused("prime power 998244353", || Binomials::modulo(998_244_353));
}
