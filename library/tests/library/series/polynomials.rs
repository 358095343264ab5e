use super::cases::{agree, for_moduli, integrable_lengths, residues, unit};
use super::cases::{COMPOSITES, LENGTHS, PRIMES};
use super::naive;
use crate::support::Random;
use library::modint::ModInt;
use library::polynomial::{divide, evaluate, interpolate, product, taylor_shift};

#[test]
fn divisions() {
    fn check<const M: u32>(random: &mut Random) {
        for len in LENGTHS {
            for degree in [
                random.pick(&LENGTHS),
                random.below(len + 1),
                len.saturating_sub(1),
            ] {
                let zeros = vec![ModInt::<M>::from(0); random.below(3)];
                let f = [residues(random, len), zeros.clone()].concat();
                let g = [residues(random, degree), vec![unit(random)], zeros].concat();
                let (whole, remainder) = naive::divide(&f, &g);
                let multiple = naive::multiply(&whole, &g, len);
                agree::<M, _>(len, (whole.clone(), remainder), || divide(&f, &g));
                agree::<M, _>(len, (whole, vec![]), || divide(&multiple, &g));
            }
        }
    }
    for_moduli!(check, PRIMES, COMPOSITES[1..]);
}

#[test]
fn evaluations() {
    fn check<const M: u32>(random: &mut Random) {
        for count in LENGTHS {
            for len in [count, random.pick(&LENGTHS), 129] {
                let (f, points) = (residues::<M>(random, len), residues(random, count));
                agree::<M, _>(len, naive::evaluate(&f, &points), || evaluate(&f, &points));
            }
        }
    }
    for_moduli!(check, PRIMES, COMPOSITES);
}

#[test]
fn interpolations() {
    fn check<const M: u32>(random: &mut Random) {
        for len in integrable_lengths::<M>() {
            // Distinct, and one of them is 0.
            let (step, zero) = (unit::<M>(random), random.below(len.max(1)));
            let mut points: Vec<_> = (0..len).map(|i| step * i - step * zero).collect();
            (1..len).for_each(|i| points.swap(i, random.below(i + 1)));
            let f = residues(random, len);
            let values = naive::evaluate(&f, &points);
            agree::<M, _>(len, f, || interpolate(&points, &values));
        }
    }
    for_moduli!(check, PRIMES, COMPOSITES);
}

#[test]
fn taylor_shifts() {
    fn check<const M: u32>(random: &mut Random) {
        for len in integrable_lengths::<M>() {
            let (f, shift) = (residues::<M>(random, len), residues(random, 1)[0]);
            let expected = naive::compose(&f, &[shift, ModInt::from(1)], len);
            agree::<M, _>(len, expected, || taylor_shift(&f, shift));
        }
    }
    for_moduli!(check, PRIMES, COMPOSITES);
}

#[test]
fn products_of_many() {
    fn check<const M: u32>(random: &mut Random) {
        for count in LENGTHS.into_iter().filter(|&count| count <= 129) {
            let (bits, mut expected) = (random.pick(&[1, 1, 3, 6]), vec![ModInt::<M>::from(1)]);
            let mut factors = Vec::new();
            for _ in 0..count {
                let degree = random.of_any_size(bits) as usize;
                let factor = residues(random, degree + 1);
                expected = naive::multiply(&expected, &factor, expected.len() + degree);
                factors.push(factor);
            }
            agree::<M, _>(count, expected, || product(&factors));
            factors.insert(random.below(count + 1), Vec::new());
            assert_eq!(product(factors), []);
        }
    }
    for_moduli!(check, PRIMES, COMPOSITES);
}
