//! Problems on 64-bit integers.

use super::case::Case;
use super::field::Field;

const LIMIT: u64 = 10u64.pow(18);

/// In each four queries, three make Pascal's rule, and the last is C(n, 2). The modulus has seven
/// primes, which is the most. Almost every coefficient is a multiple of them, unless n has many
/// highest digits in their bases, so n is one less than a multiple of their high powers.
pub fn binomials(mut field: Field) -> Case {
    let modulus = 2 * 3 * 5 * 7 * 11 * 13 * 17;
    let mut queries = vec![[200_000, modulus]];
    for prime in [2, 3, 5, 7, 11, 13, 17u64].into_iter().cycle().take(50_000) {
        let step = prime.pow(LIMIT.ilog(prime));
        let n = (1 + field.bits() % (LIMIT / step)) * step - 1;
        let k = ((field.bits() << 16) ^ field.bits()) % n;
        queries.extend([[n, k], [n, k + 1], [n + 1, k + 1], [n - k + 1, 2]]);
    }
    let lines: Vec<_> = queries.iter().map(|query| &query[..]).collect();
    let tops: Vec<_> = queries
        .iter()
        .skip(4)
        .step_by(4)
        .map(|query| query[0] as u128)
        .collect();
    Case::new(&lines, move |output| {
        let fits = |(four, n): (&[u64], &u128)| {
            let pairs = n * (n - 1) / 2 % modulus as u128;
            (four[0] + four[1]) % modulus == four[2] && four[3] as u128 == pairs
        };
        let nonzero = output.iter().step_by(4).filter(|&&it| it != 0).count();
        output.len() == 200_000 && nonzero == 50_000 && output.chunks(4).zip(&tops).all(fits)
    })
}

/// Products of two primes near 10^9, which are the hardest to split.
pub fn factors(_: Field) -> Case {
    let is_prime = |&n: &u64| (2..31_623).all(|divisor| n % divisor != 0);
    let primes: Vec<_> = (0..1_000_000_000).rev().filter(is_prime).take(20).collect();
    let pair = |i: usize| [primes[9 + i / 10], primes[i % 10]];
    let numbers: Vec<_> = (0..100).map(|i| [pair(i)[0] * pair(i)[1]]).collect();
    let expected: Vec<_> = (0..100).flat_map(|i| [2, pair(i)[0], pair(i)[1]]).collect();
    let lines: Vec<_> = [[100]]
        .iter()
        .chain(&numbers)
        .map(|line| &line[..])
        .collect();
    Case::new(&lines, move |output| output == expected)
}

/// The count is OEIS A006880's.
pub fn prime_count(_: Field) -> Case {
    Case::new(&[&[10u64.pow(11)]], |count| count == [4_118_054_813])
}

/// The sum is OEIS A064018's.
pub fn totient_sum(field: Field) -> Case {
    let sum = (30_396_355_092_886_216_366 % field.prime as u128) as u64;
    Case::new(&[&[10u64.pow(10)]], move |output| output == [sum])
}

/// 3 generates all nonzero residues, so no smaller exponent does. Its square misses half of them.
pub fn logarithms(mut field: Field) -> Case {
    let exponents: Vec<_> = (0..100).map(|_| field.bits() % (field.prime - 1)).collect();
    let (mut input, mut expected) = ("100\n".to_owned(), String::new());
    for (exponent, step) in exponents.into_iter().zip([1, 1, 2].into_iter().cycle()) {
        input += &format!(
            "{} {} {}\n",
            field.pow(3, step),
            field.pow(3, exponent),
            field.prime
        );
        expected += &match exponent % step {
            0 => format!("{}\n", exponent / step),
            _ => "-1\n".into(),
        };
    }
    Case::of_text(input, move |output| output == expected)
}

/// Each four products are of `a` or `b` with `c` or `d`. They add up to the next one, which is of `a ^ b`
/// with `c ^ d`. A hundred are also computed directly.
pub fn nim_products(mut field: Field) -> Case {
    let mut word = || field.bits() << 32 ^ field.bits();
    let (mut pairs, mut a, mut c) = (Vec::new(), word(), word());
    while pairs.len() < 1_000_000 {
        let (b, d) = (word(), word());
        pairs.extend([[a, c], [a, d], [b, c], [b, d]]);
        (a, c) = (a ^ b, c ^ d);
    }
    let chosen: Vec<_> = pairs
        .iter()
        .step_by(10_000)
        .map(|&[a, b]| nim_product(a, b, 64))
        .collect();
    let lines = std::iter::once(&[1_000_000][..]).chain(pairs.iter().map(|pair| &pair[..]));
    Case::new(&Vec::from_iter(lines), move |products| {
        let mut fives = products.windows(5).step_by(4);
        products.len() == 1_000_000
            && fives.all(|five| five.iter().fold(0, |sum, it| sum ^ it) == 0)
            && products.iter().step_by(10_000).eq(&chosen)
    })
}

fn nim_product(a: u64, b: u64, bits: u32) -> u64 {
    if a < 2 || b < 2 {
        return a * b;
    }
    let half = bits / 2;
    let [[a1, a0], [b1, b0]] = [a, b].map(|x| [x >> half, x % (1 << half)]);
    let times = |x, y| nim_product(x, y, half);
    let high = times(a1, b1);
    (high ^ times(a1, b0) ^ times(a0, b1)) << half ^ times(a0, b0) ^ times(high, 1 << (half - 1))
}
