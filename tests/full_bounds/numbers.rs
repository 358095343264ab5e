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
