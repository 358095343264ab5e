//! Euclid's relatives, multiplicative functions, and sums that skip most of their terms.

use crate::support::*;
use library::number_theory::*;

#[test]
fn common_divisors_and_multiples_take_extremes() {
    let edges = [i64::MIN, i64::MIN + 1, i64::MAX, 1 << 62, 600_851_475_143];
    let numbers: Vec<i64> = (-20..=20).chain(edges).collect();
    for (&a, &b) in numbers
        .iter()
        .flat_map(|a| numbers.iter().map(move |b| (a, b)))
    {
        let sizes = [a, b].map(i64::unsigned_abs);
        let common = gcd(sizes[0], sizes[1]);
        let multiple = sizes[0] as u128 * sizes[1] as u128 / common.max(1) as u128;
        assert_eq!(
            outcome(|| lcm(sizes[0], sizes[1])).ok(),
            multiple.try_into().ok()
        );
        if common == 1 << 63 {
            assert_refused("is 2^63", || extended_gcd(a, b));
            continue;
        }
        let (g, x, y) = extended_gcd(a, b);
        assert_eq!(
            [g as i128, a as i128 * x as i128 + b as i128 * y as i128],
            [common as i128; 2]
        );
        assert!(
            a == 0
                || b == 0
                || x.unsigned_abs() <= sizes[1] / common && y.unsigned_abs() <= sizes[0] / common
        );
    }
    assert_refused("does not fit 64 bits", || lcm(1 << 63, 3));
}

#[test]
fn tables_and_their_sums_follow_the_definitions() {
    let limit = 1500;
    let (sieve, totients, mobius) = (
        Sieve::up_to(limit),
        totient_table(limit),
        mobius_table(limit),
    );
    let counts = multiplicative_table(limit, |_, exponent| exponent as usize + 1);
    for n in 1..=limit {
        let divisors: Vec<_> = (1..=n).filter(|it| n % it == 0).collect();
        assert_eq!(
            (counts[n], sieve.divisors(n)),
            (divisors.len(), divisors.clone())
        );
        assert_eq!(divisors.iter().map(|&it| totients[it]).sum::<usize>(), n);
        assert_eq!(
            divisors.iter().map(|&it| mobius[it]).sum::<i32>(),
            (n == 1).into()
        );
        assert_eq!(totient(n as u64), totients[n] as u64);
    }
    assert_eq!((totient_table(0), mobius_table(1)), (vec![0], vec![0, 1]));

    let limit = 300_000;
    let (sieve, totients, mobius) = (
        Sieve::up_to(limit),
        totient_table(limit),
        mobius_table(limit),
    );
    let mut sums = (0, 0, 0);
    for n in 0..=limit {
        sums = (
            sums.0 + totients[n] as u128,
            sums.1 + mobius[n] as i64,
            sums.2 + sieve.is_prime(n) as u64,
        );
        if n < 1500 || n % 9973 == 0 {
            assert_eq!(
                (
                    totient_sum(n as u64),
                    mobius_sum(n as u64),
                    count_primes(n as u64)
                ),
                sums
            );
        }
    }
    assert_refused("up to 10^15", || count_primes(u64::MAX));
    assert_refused("up to 10^15", || totient_sum(u64::MAX));
}

#[test]
fn quotient_blocks_cover_every_divisor() {
    for n in 0..200 {
        let pairs =
            quotient_blocks(n).flat_map(|(block, quotient)| block.map(move |i| (i, quotient)));
        assert!(pairs.eq((1..=n).map(|i| (i, n / i))));
        assert!(quotient_blocks(n).count().pow(2) <= 4 * n as usize);
    }
    assert_eq!(
        quotient_blocks(u64::MAX).nth(1),
        Some((2..=2, u64::MAX / 2))
    );
}

#[test]
fn floor_sums_are_sums_of_floors() {
    let random = &mut Random(1);
    for bits in [3, 8, 63].repeat(1000) {
        let [m, a, b] = [(); 3].map(|()| random.of_any_size(bits) as i64 * random.pick(&[1, -1]));
        let (n, m) = (random.below(30) as i64, m.abs().max(1));
        let floors = (0..n as i128).map(|i| (a as i128 * i + b as i128).div_euclid(m.into()));
        assert_eq!(floor_sum(n, m, a, b), floors.sum());
    }
    // Over a whole period of coprime numbers, it is (a - 1) (m - 1) / 2.
    let m = i64::MAX;
    assert_eq!(
        floor_sum(m, m, m - 1, 0),
        (m as i128 - 2) * (m as i128 - 1) / 2
    );
    assert_refused("does not fit 128 bits", || floor_sum(m, 1, m, 0));
    assert_refused("m > 0", || floor_sum(1, 0, 1, 1));
}

#[test]
fn discrete_logarithms_are_the_least() {
    for modulus in (1..40).chain([64, 72]) {
        for (base, value) in (0..(modulus + 1) * modulus).map(|it| (it / modulus, it % modulus)) {
            let least = (0..modulus).find(|&k| pow_mod(base, k, modulus) == value);
            assert_eq!(discrete_log(base, value + modulus, modulus), least);
        }
    }
    assert_eq!(discrete_log(6, 0, 1 << 63), Some(63));
    assert_refused("the modulus is 0", || discrete_log(1, 1, 0));
}
