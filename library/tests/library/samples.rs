//! Polynomials from consecutive samples, sums of powers, and Bernoulli numbers.

use crate::support::*;
use library::counting::{bernoulli, power_sum};
use library::modint::{DynModInt as Mint, ModInt};
use library::polynomial::{shift_samples, value_from_samples, Polynomial};
use library::{binomial::binomial, series::Series};

const PRIMES: [u32; 5] = [2, 7, 101, 998_244_353, (1 << 31) - 1];

#[test]
fn samples_give_the_values_anywhere() {
    let random = &mut Random(1);
    for prime in PRIMES {
        with_modulus(prime, || {
            for n in [0, 1, 2, 7, 70]
                .into_iter()
                .filter(|&n| n <= prime as usize)
            {
                let f = Polynomial::<0>::from(residues(n, random));
                let samples: Vec<_> = (0..n).map(|i| f.at(i)).collect();
                for start in [0, 1, -3, n as i64, random.next() as i64].map(Mint::from) {
                    assert_eq!(value_from_samples(&samples, start), f.at(start));
                    for len in [0, 1, 5, 150] {
                        let expected: Vec<_> = (0..len).map(|i| f.at(start + i)).collect();
                        on_every_path(|_| {
                            assert_eq!(shift_samples(&samples, start, len), expected)
                        });
                    }
                }
            }
        });
    }
    let ones = [ModInt::<35>::one(); 6];
    assert_eq!(value_from_samples(&ones[..5], 9.into()), ones[0]);
    assert_refused("too small for 6 terms", || {
        value_from_samples(&ones, ones[0])
    });
    assert_refused("needs a prime modulus", || shift_samples(&ones, ones[0], 1));
}

#[test]
fn sums_of_powers_take_any_modulus() {
    with_each_modulus(|_| {
        for exponent in [0, 1, 2, 5, 6, 11, 30] {
            let mut sum = Mint::zero();
            for n in 0..70 {
                assert_eq!(power_sum(n, exponent), sum, "{n} {exponent}");
                sum += Mint::from(n + 1).pow(exponent);
            }
            let last = power_sum::<0>(u64::MAX, exponent) - power_sum(u64::MAX - 1, exponent);
            assert_eq!(last, Mint::from(u64::MAX).pow(exponent));
        }
    });
    assert_eq!(power_sum::<7>(3, u64::MAX).value(), 1);
}

#[test]
fn bernoulli_numbers_follow_their_recurrence() {
    for prime in PRIMES {
        with_modulus(prime, || {
            let mut numbers = vec![Mint::one()];
            for n in 0..=99.min(prime as u64 - 2) {
                if n > 0 {
                    let terms = (0..).zip(&numbers).map(|(k, it)| it * binomial(n + 1, k));
                    numbers.push(-terms.sum::<Mint>() / (n + 1));
                }
                assert_eq!(bernoulli(n as usize), numbers);
            }
        });
    }
    assert_refused("7! has no inverse", || bernoulli::<7>(6));
}

#[test]
fn powers_and_shifts_are_products() {
    let random = &mut Random(2);
    with_each_modulus(|_| {
        for len in [0, 1, 2, 9] {
            let f = Polynomial::<0>::from(residues(len, random));
            let g = Series::<0>::from(residues(len, random));
            for k in 0..12 {
                assert_eq!(f.pow(k as u64), vec![&f; k].into_iter().product());
                let x_power = Polynomial::x().pow(k as u64);
                assert_eq!(&f << k, &f * &x_power);
                assert_eq!(&f >> k, Polynomial::new(f.iter().skip(k)));
                assert_eq!(&g << k, &g * Series::new(x_power.iter(), len));
                assert_eq!(
                    &g >> k,
                    Series::new(g.iter().skip(k), len.saturating_sub(k))
                );
            }
        }
    });
    assert_eq!(
        Polynomial::<7>::new([6]).pow(u64::MAX),
        Polynomial::new([6])
    );
    assert_refused("is too large", || Polynomial::<7>::x().pow(u64::MAX));
}
