use super::cases::{agree, all_sequences, for_moduli, residues, unit, COMPOSITES, LENGTHS, PRIMES};
use super::naive;
use crate::support::{with_modulus, Random};
use library::modint::ModInt;
use library::recurrence::{berlekamp_massey, kth_term, quotient_term};

#[test]
fn near_terms() {
    fn check<const M: u32>(random: &mut Random) {
        for order in LENGTHS.into_iter().filter(|&order| order <= 257) {
            let given = order + random.pick(&[0, 0, 3]);
            let (initial, rule) = (residues::<M>(random, given), residues(random, order));
            let terms = naive::sequence(&initial, &rule, 1000);
            for k in [
                0,
                order.saturating_sub(1),
                given,
                given + 1,
                random.below(1000),
            ] {
                agree::<M, _>(order, terms[k], || kth_term(&initial, &rule, k as u64));
            }
        }
    }
    for_moduli!(check, PRIMES, COMPOSITES);
}

#[test]
fn far_terms() {
    fn check<const M: u32>(random: &mut Random) {
        for order in [0, 1, 2, 31, 32, 63, 64, 65] {
            let (initial, rule) = (residues::<M>(random, order), residues(random, order));
            let k = random.next() | random.pick(&[0, 0, u64::MAX]);
            let expected = naive::kth_term(&initial, &rule, k);
            agree::<M, _>(order, expected, || kth_term(&initial, &rule, k));
        }
    }
    for_moduli!(check, PRIMES, COMPOSITES[1..]);
}

#[test]
fn terms_of_quotients() {
    fn check<const M: u32>(random: &mut Random) {
        for len in LENGTHS {
            let (degree, k) = (random.pick(&LENGTHS[..16]), random.below(2000));
            let f = residues::<M>(random, len);
            let g = [vec![unit(random)], residues(random, degree)].concat();
            let expected = naive::quotient(&f, &g, k + 1)[k];
            agree::<M, _>(len, expected, || quotient_term(&f, &g, k as u64));
        }
    }
    for_moduli!(check, PRIMES, COMPOSITES);
}

#[test]
fn a_found_recurrence_gives_the_terms_and_is_no_longer_than_their_own() {
    fn check<const M: u32>(random: &mut Random) {
        for len in LENGTHS {
            let order = random.below(len + 1);
            let (mut initial, rule) = (residues::<M>(random, order), residues(random, order));
            initial[..random.pick(&[0, 0, order / 2])].fill(ModInt::from(0));
            let terms = naive::sequence(&initial, &rule, len);
            let found = berlekamp_massey(&terms);
            assert!(found.len() <= order);
            assert_eq!(naive::sequence(&terms[..found.len()], &found, len), terms);
            agree::<M, _>(len, found, || berlekamp_massey(&terms));
        }
    }
    for_moduli!(check, PRIMES);
}

#[test]
fn no_recurrence_is_shorter_than_the_found_one() {
    with_modulus(3, || {
        for terms in all_sequences(6) {
            let fits = |rule: &Vec<_>| naive::sequence(&terms[..rule.len()], rule, 6) == terms;
            let shortest = (0..).find(|&order| all_sequences(order).iter().any(fits));
            let found = berlekamp_massey(&terms);
            assert_eq!(Some(found.len()), shortest, "{terms:?}");
            assert!(fits(&found));
        }
    });
}
