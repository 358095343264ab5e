//! Tables and rows, against their recurrences.

use crate::support::{assert_refused, with_modulus, Random};
use library::counting::{inverses, Binomials};
use library::{binomial::binomial, modint::ModInt};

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
