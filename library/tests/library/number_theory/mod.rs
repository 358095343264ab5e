//! Primes, factors and roots, against trial division and search.

use crate::support::{assert_refused, Random};
use library::number_theory::{
    crt, divisors, factorize, gcd, inverse_mod, is_prime, pow_mod, prime_powers, primitive_root,
    sqrt_mod, Sieve,
};

const LARGEST_PRIME: u64 = u64::MAX - 58;

fn by_trial(mut n: u64) -> Vec<u64> {
    let (mut primes, mut divisor) = (Vec::new(), 2);
    while divisor * divisor <= n {
        if n % divisor == 0 {
            primes.push(divisor);
            n /= divisor;
        } else {
            divisor += 1;
        }
    }
    primes.extend((n > 1).then_some(n));
    primes
}

fn times(a: u64, b: u64, modulus: u64) -> u64 {
    (a as u128 * b as u128 % modulus as u128) as u64
}

fn prime_from(start: u64) -> u64 {
    (start..).find(|&n| by_trial(n).len() == 1).unwrap()
}

#[test]
fn small_numbers_agree_with_trial_division() {
    let sieve = Sieve::up_to(140_000);
    let mut primes = Vec::new();
    for n in 1..=140_000 {
        let factors = by_trial(n as u64);
        let prime = factors.len() == 1;
        assert_eq!(
            (is_prime(n as u64), sieve.is_prime(n)),
            (prime, prime),
            "{n}"
        );
        assert_eq!(factorize(n as u64), factors);
        assert!(sieve.factorize(n).into_iter().map(|p| p as u64).eq(factors));
        primes.extend(prime.then_some(n));
    }
    assert!(!is_prime(0) && !sieve.is_prime(0));
    for limit in (0..200).chain(65_534..65_540).chain([140_000]) {
        let expected = primes.iter().copied().take_while(|&prime| prime <= limit);
        assert!(Sieve::up_to(limit).primes().eq(expected), "{limit}");
    }
    assert_eq!(Sieve::up_to(10_000_000).primes().count(), 664_579);
}

#[test]
fn divisors_and_exponents_agree_with_search() {
    for n in 1..1000 {
        assert!(divisors(n).into_iter().eq((1..=n).filter(|d| n % d == 0)));
        let repeated = |(prime, exponent)| vec![prime; exponent as usize];
        assert!(prime_powers(n)
            .into_iter()
            .flat_map(repeated)
            .eq(by_trial(n)));
    }
    assert_eq!(divisors(897_612_484_786_617_600).len(), 103_680);
}

#[test]
fn strong_pseudoprimes_are_composite() {
    let products: [&[u64]; 8] = [
        &[151, 751, 28351],
        &[48781, 97561],
        &[6763, 10627, 29947],
        &[1303, 16927, 157_543],
        &[10_670_053, 32_010_157],
        &[149_491, 747_451, 34_233_211],
        &[4_294_967_291, 4_294_967_291],
        &[3, 5, 17, 257, 641, 65537, 6_700_417],
    ];
    for primes in products {
        assert!(!is_prime(primes.iter().product()));
        assert_eq!(factorize(primes.iter().product()), primes);
    }
    for prime in [299_210_837, (1 << 61) - 1, LARGEST_PRIME] {
        assert_eq!(factorize(prime), [prime]);
    }
    assert!(!(LARGEST_PRIME + 1..=u64::MAX).any(is_prime));
    for n in (1 << 32) - 200..(1 << 32) + 200 {
        assert_eq!(is_prime(n), by_trial(n).len() == 1, "{n}");
    }
}

#[test]
fn products_of_random_primes_come_apart() {
    let mut random = Random(21);
    for _ in 0..300 {
        let (mut product, mut primes) = (1u64, Vec::new());
        let mut prime = prime_from(random.of_any_size(31));
        while let Some(larger) = product.checked_mul(prime) {
            product = larger;
            primes.push(prime);
            if random.below(3) > 0 {
                prime = prime_from(random.of_any_size(31));
            }
        }
        primes.sort_unstable();
        assert_eq!(factorize(product), primes);
    }
}

#[test]
fn powers_and_inverses_agree_with_wide_products() {
    let mut random = Random(22);
    for _ in 0..5000 {
        let (value, modulus) = (random.of_any_size(64), random.of_any_size(64).max(1));
        let exponent = random.below(40) as u64;
        let power = (0..exponent).fold(1 % modulus, |power, _| times(power, value, modulus));
        assert_eq!(pow_mod(value, exponent, modulus), power);
        match inverse_mod(value, modulus) {
            Some(x) => assert!(x < modulus && times(x, value, modulus) == 1 % modulus),
            None => assert!(gcd(value, modulus) > 1),
        }
    }
    for (a, b) in (0..40).flat_map(|a| (1..40).map(move |b| (a, b))) {
        assert_eq!(Some(gcd(a, b)), (1..40).rfind(|d| a % d == 0 && b % d == 0));
        assert_eq!(inverse_mod(a, b), (0..b).find(|x| a * x % b == 1 % b));
    }
}

#[test]
fn roots_agree_with_search() {
    for prime in (2..300).filter(|&n| is_prime(n)) {
        for value in 0..prime + 3 {
            let root = (0..prime).find(|x| x * x % prime == value % prime);
            assert_eq!(sqrt_mod(value, prime), root, "{value} {prime}");
        }
        let generates = |&g: &u64| (1..prime - 1).all(|e| pow_mod(g, e, prime) != 1);
        assert_eq!(Some(primitive_root(prime)), (1..prime).find(generates));
    }
    let mut random = Random(23);
    for (prime, generator) in [
        (998_244_353, 3),
        (0xFFFF_FFFF_0000_0001, 7),
        (LARGEST_PRIME, 2),
    ] {
        assert_eq!(primitive_root(prime), generator);
        for _ in 0..50 {
            let root = 1 + random.next() % (prime / 2);
            let square = times(root, root, prime);
            assert_eq!(sqrt_mod(square, prime), Some(root));
            assert_eq!(sqrt_mod(times(square, generator, prime), prime), None);
        }
    }
}

#[test]
fn congruences_agree_with_search() {
    let mut random = Random(24);
    for _ in 0..1000 {
        let pair = |random: &mut Random| (random.of_any_size(64), 1 + random.below(12) as u64);
        let pairs: Vec<_> = (0..random.below(4)).map(|_| pair(&mut random)).collect();
        let period = (1..)
            .find(|x| pairs.iter().all(|(_, m)| x % m == 0))
            .unwrap();
        let solution = (0..period).find(|x| pairs.iter().all(|(r, m)| x % m == r % m));
        assert_eq!(crt(&pairs), solution.map(|x| (x, period)), "{pairs:?}");
    }
    let (x, moduli) = (u64::MAX - 2, [(1 << 32) - 1, (1 << 32) + 1, u64::MAX]);
    assert_eq!(crt(&moduli.map(|m| (x % m, m))), Some((x, u64::MAX)));
}

#[test]
fn misuse_is_named() {
    assert_refused("modulus is 0", || pow_mod(1, 1, 0));
    assert_refused("modulus is 0", || inverse_mod(1, 0));
    assert_refused("modulus is 0", || crt(&[(0, 0)]));
    assert_refused("does not fit 64 bits", || crt(&[(0, 2), (0, u64::MAX)]));
    assert_refused("0 has no prime", || divisors(0));
    assert_refused("15 is not prime", || sqrt_mod(4, 15));
    assert_refused("1 is not prime", || primitive_root(1));
    assert_refused("below 2^32", || Sieve::up_to(usize::MAX));
    assert_refused("12 is above the sieve's limit, 10", || {
        Sieve::up_to(10).is_prime(12)
    });
    assert_refused("0 has no smallest", || Sieve::up_to(10).factorize(0));
}
