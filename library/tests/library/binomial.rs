use crate::support::*;
use library::binomial::{binomial, Factorials};
use library::modint::ModInt;

#[test]
fn both_forms_give_pascals_triangle() {
    let table = Factorials::<61>::up_to(60);
    let mut row = [0u64; 63];
    row[0] = 1;
    for n in 0..=60 {
        for (k, &expected) in row.iter().enumerate() {
            assert_eq!(table.choose(n, k), expected.into());
            assert_eq!(binomial::<61>(n as u64, k as u64), expected.into());
            assert_eq!(
                table.permutations(n, k),
                (1..=k).product::<ModInt<61>>() * expected
            );
        }
        assert_eq!(table.factorial(n) * table.inverse_factorial(n), 1.into());
        (1..63).rev().for_each(|k| row[k] += row[k - 1]);
    }
}

#[test]
fn huge_n_agrees_with_wide_integers() {
    let mut random = Random(2);
    for _ in 0..200 {
        let n = random.of_any_size(60) + 2;
        let pairs = (n as u128 * (n as u128 - 1) / 2).into();
        assert_eq!(binomial::<1_000_000_007>(n, 2), pairs);
        assert_eq!(binomial(n, n - 2), pairs);
    }
}

#[test]
fn a_modulus_with_small_factors_is_refused() {
    assert_refused("no inverse", || Factorials::<7>::up_to(7));
    assert_refused("3! has no inverse modulo 15", || binomial::<15>(100, 3));
}

#[test]
fn an_entry_past_the_table_is_refused() {
    let table = Factorials::<101>::up_to(5);
    assert_refused("6 is above the table's limit, 5", || table.choose(6, 1));
    assert_refused("6 is above", || table.permutations(6, 1));
    assert_refused("6 is above", || table.inverse_factorial(6));
}
