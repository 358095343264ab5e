use super::cases::{agree, for_moduli, integrable_lengths, residues, series, unit};
use super::cases::{all_sequences, COMPOSITES, LENGTHS, PRIMES};
use super::naive;
use crate::support::{with_modulus, Random};
use library::modint::ModInt;
use library::series::{compose, compositional_inverse, derivative, exp, integral, inverse};
use library::series::{log, multiply, power, quotient, sqrt, OnlineConvolution};

/// The longest series for a naive version that takes many products.
const SHORT: usize = 153;

#[test]
fn products_inverses_and_quotients() {
    fn check<const M: u32>(random: &mut Random) {
        for len in LENGTHS {
            let start = [unit::<M>(random)];
            let (f, g) = (series(random, &[], len), series(random, &start, len));
            agree::<M, _>(len, naive::multiply(&f, &g, len), || multiply(&f, &g, len));
            agree::<M, _>(len, naive::quotient(&f, &g, len), || quotient(&f, &g, len));
            let expected = naive::quotient(&[ModInt::from(1)], &g, len);
            agree::<M, _>(len, expected, || inverse(&g, len));
        }
    }
    for_moduli!(check, PRIMES, COMPOSITES);
}

#[test]
fn derivatives_and_integrals() {
    fn check<const M: u32>(random: &mut Random) {
        for len in LENGTHS {
            let f = residues::<M>(random, len);
            agree::<M, _>(len, (1..len).map(|i| f[i] * i).collect(), || derivative(&f));
        }
        for len in integrable_lengths::<M>().skip(1) {
            let mut f = residues::<M>(random, len);
            f[0] = ModInt::from(0);
            agree::<M, _>(len, f.clone(), || integral(&derivative(&f)));
        }
    }
    for_moduli!(check, PRIMES, COMPOSITES);
}

#[test]
fn exponentials_and_logarithms() {
    fn check<const M: u32>(random: &mut Random) {
        for len in integrable_lengths::<M>() {
            let f = series::<M>(random, &[ModInt::from(0)], len);
            agree::<M, _>(len, naive::exp(&f, len), || exp(&f, len));
            let g = series::<M>(random, &[ModInt::from(1)], len);
            let expected = log(&g, len);
            assert_eq!(naive::exp(&expected, len), naive::resized(&g, len));
            assert!(expected.iter().take(1).all(|first| first.value() == 0));
            agree::<M, _>(len, expected, || log(&g, len));
        }
    }
    for_moduli!(check, PRIMES, COMPOSITES);
}

#[test]
fn powers() {
    fn check<const M: u32>(random: &mut Random) {
        let modulus = ModInt::<M>::modulus() as u64;
        for len in LENGTHS.into_iter().filter(|&len| len <= SHORT) {
            let huge = random.pick(&[modulus - 1, modulus, modulus + 1, 1 << 63, u64::MAX]);
            for (exponent, zeros) in [
                (0, random.pick(&[0, 1, len])),
                (random.below(16) as u64, random.below(5)),
                (16 + random.below(9) as u64, random.below(4)),
                (huge, 0),
                (huge, random.pick(&[1, 2, len])),
            ] {
                let f = series::<M>(random, &vec![ModInt::from(0); zeros], len);
                let expected = naive::power(&f, exponent, len);
                agree::<M, _>(len, expected, || power(&f, exponent, len));
            }
        }
    }
    for_moduli!(check, PRIMES, COMPOSITES);
}

#[test]
fn square_roots() {
    fn check<const M: u32>(random: &mut Random) {
        for len in LENGTHS {
            for zeros in [0, 1 + random.below(len / 2 + 1)] {
                let first = unit::<M>(random);
                let mut start = vec![ModInt::<M>::from(0); zeros];
                start.push(ModInt::from(first.value().min((-first).value())));
                let root = series(random, &start, len);
                let f = naive::multiply(&root, &root, len);
                let found = sqrt(&f, len).unwrap();
                assert_eq!(
                    (found.len(), naive::multiply(&found, &found, len)),
                    (len, f.clone())
                );
                if zeros == 0 && ModInt::<M>::modulus() > 2 {
                    assert_eq!(found, naive::resized(&root, len));
                }
                agree::<M, _>(len, Some(found), || sqrt(&f, len));
            }
        }
    }
    for_moduli!(check, PRIMES);
}

#[test]
fn a_root_is_found_exactly_when_there_is_one() {
    for (modulus, len) in [(2, 7), (5, 4)] {
        with_modulus(modulus, || {
            let all = all_sequences(len);
            let squares: Vec<_> = all.iter().map(|g| naive::multiply(g, g, len)).collect();
            for f in &all {
                assert_eq!(sqrt(f, len).is_some(), squares.contains(f), "{f:?}");
            }
        });
    }
}

#[test]
fn compositions() {
    fn check<const M: u32>(random: &mut Random) {
        for len in LENGTHS.into_iter().filter(|&len| len <= 129) {
            let start = vec![ModInt::<M>::from(0); random.pick(&[1, 1, 1, 2, 9])];
            let (f, g) = (series(random, &[], len), series(random, &start, len));
            agree::<M, _>(len, naive::compose(&f, &g, len), || compose(&f, &g, len));
        }
    }
    for_moduli!(check, PRIMES, COMPOSITES);
}

#[test]
fn compositional_inverses() {
    fn check<const M: u32>(random: &mut Random) {
        for len in integrable_lengths::<M>().filter(|&len| len <= 129) {
            let start = [ModInt::from(0), unit::<M>(random)];
            let f = series(random, &start, len);
            let (g, x) = (compositional_inverse(&f, len), [0, 1].map(ModInt::from));
            assert_eq!(naive::compose(&g, &f, len), naive::resized(&x, len));
            assert_eq!(g.len(), len);
            agree::<M, _>(len, g, || compositional_inverse(&f, len));
        }
    }
    for_moduli!(check, PRIMES, COMPOSITES);
}

#[test]
fn online_products() {
    fn check<const M: u32>(random: &mut Random) {
        let len = 1100;
        let (f, g) = (residues::<M>(random, len), residues(random, len));
        agree::<M, _>(len, naive::multiply(&f, &g, len), || {
            let mut product = OnlineConvolution::new();
            (0..len).map(|i| product.push(f[i], g[i])).collect()
        });
    }
    for_moduli!(check, PRIMES, COMPOSITES);
}

/// Past what a naive version can reach, the routines must undo each other.
#[test]
fn long_series_keep_their_identities() {
    fn check<const M: u32>(random: &mut Random) {
        let len = 20_000 + random.below(20_000);
        let mut f: Vec<ModInt<M>> = (0..len).map(|_| random.next().into()).collect();
        f[0] = ModInt::from(1);
        agree::<M, _>(len, f.clone(), || exp(&log(&f, len), len));
        let square = multiply(&f, &f, len);
        agree::<M, _>(len, Some(f.clone()), || sqrt(&square, len));
        agree::<M, _>(len, f.clone(), || multiply(&square, &inverse(&f, len), len));

        let (f, len) = ([&[ModInt::from(0)], &f[..]].concat(), 3000);
        let x = naive::resized(&[0, 1].map(ModInt::from), len);
        agree::<M, _>(len, x, || compose(&f, &compositional_inverse(&f, len), len));
    }
    for_moduli!(check, [65_537, (1 << 31) - 1]);
}
